/** The page's findings are the command line's. */

import { readFileSync, writeFileSync } from "node:fs";

import { inRepository } from "../tools/paths";
import { built, liege } from "../tools/programs";
import { corlud, corpus, expect, type Reader, SEASON, test } from "./support";

const saves = (...names: string[]): string[] => names.map((it) => inRepository(`tests/saves/${it}`));

/** Opens the files, and compares what is shown with what `liege` prints for `args`. */
async function compare(reader: Reader, files: string[], args: string[], lang = "en"): Promise<string[]> {
  reader.gather(files);
  const printed = liege(reader.folder, ...args, "--format", "json", "--lang", lang);
  const { findings } = JSON.parse(printed) as { findings: { rule: string; severity: string; message: string }[] };
  await reader.open(files);
  const shown = await reader.page.locator(".finding").evaluateAll((cards) =>
    cards.flatMap((card) => {
      const [rule, severity] = [card.querySelector(".origin code")?.textContent, card.classList[1]];
      const lines = card.querySelectorAll(".message, .folded p");
      return [...lines].map((line) => ({ rule, severity, text: line.textContent }));
    }),
  );
  expect(shown).toHaveLength(findings.length);
  for (const { rule, severity, message } of findings) {
    const at = shown.findIndex(
      (it) => it.rule === rule && it.severity === severity && it.text.endsWith(message.replaceAll("`", "")),
    );
    expect(at, `${rule}: ${message}`).toBeGreaterThanOrEqual(0);
    shown.splice(at, 1);
  }
  return findings.map((it) => it.rule);
}

test("a season of Corlud, whatever the order in which its logs are picked", async ({ reader }) => {
  const rules = await compare(reader, [corlud(), ...SEASON.toReversed()], ["validate", ...reader.gather(SEASON)]);
  expect(rules.filter((it) => it !== "game/hidden")).toEqual([]);
});

test("cheats in a log", async ({ reader }) => {
  const files = [built("tests/modules/duel"), ...saves("duel/dice.vlog")];
  expect(await compare(reader, files, ["validate", "dice.vlog"])).toContain("game/undone-roll");
});

test("logs that do not join", async ({ reader }) => {
  const files = [built("tests/modules/scripted"), ...saves("relay/1.vlog", "relay/2-tampered.vlog")];
  expect(await compare(reader, files, ["validate", "1.vlog", "2-tampered.vlog"])).toContain("game/broken-log");
});

test("another's module, with house rules", async ({ reader }) => {
  writeFileSync(reader.own("house.rules.toml"), readFileSync(inRepository("tests/modules/ragnarok.rules.toml")));
  const files = [corpus("ragnarok-1.2.vmod"), corpus("ragnarok-start.vsav"), reader.own("house.rules.toml")];
  const args = ["validate", "ragnarok-start.vsav", "--module", "ragnarok-1.2.vmod", "--rules", "house.rules.toml"];
  expect(await compare(reader, files, args)).not.toContain("game/no-rules");
});

test("another's log", async ({ reader }) => {
  const files = [corpus("ccn-4.2.0a60.vmod"), corpus("ccn-tutorial.vlog")];
  expect(await compare(reader, files, ["validate", "ccn-tutorial.vlog", "--module", "ccn-4.2.0a60.vmod"])).toContain(
    "game/no-rules",
  );
});

test("a module alone, with its gallery", async ({ reader, page }) => {
  expect(await compare(reader, [corpus("faulty/missing-image.vmod")], ["check", "missing-image.vmod"])).toContain(
    "vassal/missing-image",
  );
  await reader.choose([corlud()]);
  await page.getByRole("searchbox").fill("SPEARMEN human");
  await expect(page.locator("#gallery li:visible")).toHaveText(["Human Spearmen"]);
  const canvas = page.locator("#gallery canvas:visible").first();
  await expect(canvas).toHaveAttribute("aria-busy", "false");
  expect(
    await canvas.evaluate((it: HTMLCanvasElement) => it.getContext("2d")?.getImageData(20, 20, 1, 1).data[3]),
  ).toBe(255);
});

test.describe("in Spanish", () => {
  test.use({ locale: "es-MX" });
  test("an illegal position", async ({ reader }) => {
    const rules = await compare(reader, [corlud(), ...saves("illegal.vsav")], ["validate", "illegal.vsav"], "es");
    expect(rules.some((it) => it.startsWith("corlud/"))).toBe(true);
  });
});

test("a finding leads to its step, explains itself, and is waived by the text that is copied", async ({
  reader,
  page,
}) => {
  await reader.open([built("tests/modules/duel"), ...saves("duel/pieces.vlog")]);
  await reader.tab("Findings");
  const [warnings, card] = [await page.locator(".finding.warning").count(), page.locator(".finding.warning").first()];
  const step = await card.locator("dl div", { hasText: /^step/ }).locator("dd").textContent();
  await card.getByText("Show on the map").click();
  await expect(reader.step).toContainText(`pieces.vlog · step ${step ?? ""} ·`);
  await card.getByText("About this rule").click();
  await expect(card).toContainText("Example:");

  await card.getByText("Let it pass", { exact: true }).click();
  await card.getByRole("button").click();
  writeFileSync(reader.own("waivers.toml"), await page.evaluate(() => navigator.clipboard.readText()));
  await reader.choose([reader.own("waivers.toml")]);
  await expect(page.locator(".verdict")).toContainText("1 waived");
  await expect(page.locator(".finding.warning")).toHaveCount(warnings - 1);
});

test("a module with no rules gets no clean verdict, and a wrong module is named", async ({ reader, page }) => {
  await reader.open([corpus("tour.vlog"), corlud()]);
  await expect(page.locator("#offers")).toContainText("Corlud at War is another game.");
  await reader.choose([corpus("tour-1.3.vmod")]);
  await expect(page.locator(".verdict")).toHaveText("This module has no rules to check.");
  await expect(page.locator("#digest")).toContainText(/Albatros.*: came, and left from/);
});

/** Getting files in and out: dropping, remembering, building, upgrading, and files that are no good. */

import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { gzipSync, strToU8, zipSync } from "fflate";

import { inRepository, SITE } from "../tools/paths";
import { built, liege } from "../tools/programs";
import { corlud, expect, Reader, SEASON, test } from "./support";

const RELAY = inRepository("tests/saves/relay/1.vlog");
const scripted = (): string => built("tests/modules/scripted");

test("the referee's download is under 2 MB, as a server compresses it", () => {
  const sizes = ["index.html", "page.js", "page.css", "referee.js"].map(
    (it) => gzipSync(readFileSync(join(SITE, it))).length,
  );
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(2_000_000);
});

test("a log asks for its module, which is then remembered until it is forgotten", async ({ reader, page }) => {
  await reader.open([SEASON[0]!]);
  await expect(page.locator("#offers")).toContainText(
    /turn1.vlog was played with Corlud at War [\d.]+\. Drop that module/,
  );
  await reader.choose(reader.gather([corlud()]).map((it) => reader.own(it)));
  await expect(page.locator(".file b")).toHaveText(["turn1.vlog"]);
  // In another tab, since leaving this one would cut the storing short.
  const nextVisit = new Reader(await page.context().newPage(), reader.folder);
  const remembered = () => nextVisit.visit().then(() => nextVisit.page.locator("#remembered").textContent());
  await expect.poll(remembered).toContain("Corlud at War");
  rmSync(reader.own("corlud.vmod"));
  await reader.visit();
  await reader.choose([SEASON[1]!]);
  await expect(page.locator(".file b")).toHaveText(["turn2.vlog"]);

  await reader.press("Files");
  const chooser = page.waitForEvent("filechooser");
  await reader.press("Add files");
  await (await chooser).setFiles(SEASON[0]!);
  await expect(page.locator(".file b")).toHaveText(["turn2.vlog", "turn1.vlog"]);
  await reader.choose([RELAY]);
  await expect(page.locator("#offers")).toContainText("1.vlog was played with");

  await reader.visit();
  await reader.press("Forget it");
  await expect.poll(remembered).toBe("");
});

test("files and folders can be dragged in", async ({ reader, page, context }) => {
  await reader.visit();
  const browser = await context.newCDPSession(page);
  const drag = async (files: string[]): Promise<void> => {
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", {
        type,
        x: 300,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  };
  await drag([inRepository("tests/modules/scripted")]);
  await expect(page.locator("#offers")).toContainText("The module is built");
  await drag([RELAY]);
  await expect(page.locator(".file b")).toHaveText(["1.vlog"]);
});

for (const game of readdirSync(inRepository("module-src"))) {
  test(`the folder of ${game} builds to the command line's bytes`, async ({ reader }) => {
    await reader.open({ folder: inRepository(`module-src/${game}`) });
    expect((await reader.download(`${game}.vmod`)).equals(readFileSync(built(`module-src/${game}`)))).toBe(true);
  });
}

test("a zipped folder builds too, with its new record of ids, and a mistake is shown at its line", async ({
  reader,
  page,
}) => {
  liege(reader.folder, "init", "clash");
  const names = ["module.toml", "units.csv", "combat.csv", "help/playing.md"];
  const files = Object.fromEntries(names.map((it) => [`clash/${it}`, readFileSync(reader.own(`clash/${it}`))]));
  writeFileSync(reader.own("source.zip"), zipSync({ ...files, "__MACOSX/clash/._module.toml": strToU8("x") }));
  liege(reader.folder, "build", "clash");
  await reader.open([reader.own("source.zip")]);
  expect((await reader.download("clash.vmod")).equals(readFileSync(reader.own("dist/clash.vmod")))).toBe(true);
  expect(String(await reader.download("ids.lock"))).toBe(readFileSync(reader.own("clash/ids.lock"), "utf8"));

  writeFileSync(reader.own("clash/module.toml"), `nmae = "x"\n${String(files["clash/module.toml"])}`);
  await reader.choose({ folder: reader.own("clash") });
  await expect(page.locator(".finding.error .origin")).toContainText("clash/module.toml:1");
  await expect(page.locator(".finding.error mark")).toHaveText("nmae");
  await expect(page.locator("#offers")).toBeEmpty();
});

test("an old game with a new module offers the command line's upgraded save", async ({ reader, page }) => {
  const [old, log] = ["clash.vmod", "turn.vlog"].map((it) => inRepository(`tests/formats/1/${it}`));
  cpSync(inRepository("tests/formats/1/clash"), reader.own("clash"), { recursive: true });
  const source = readFileSync(reader.own("clash/module.toml"), "utf8");
  writeFileSync(reader.own("clash/module.toml"), source.replace(/^version = .*/m, 'version = "9.0.0"'));
  liege(reader.folder, "build", "clash");
  const fresh = reader.own("dist/clash.vmod");

  for (const [drops, from] of [
    [[[fresh, log!]], []],
    [
      [[old!, log!], [fresh]],
      ["--from", old!],
    ],
  ] as [string[][], string[]][]) {
    const changes = liege(reader.folder, "upgrade", log!, "--module", fresh, ...from, "--out", "new.vsav");
    await reader.visit();
    for (const files of drops) await reader.choose(files);
    await expect(page.locator("#offers")).toContainText("version 9.0.0");
    await reader.press("Upgrade it");
    expect(await page.locator("dialog pre").textContent()).toBe(changes);
    expect((await reader.download("upgraded.vsav")).equals(readFileSync(reader.own("new.vsav")))).toBe(true);
  }
});

test("a file that is no good gets a message, and the open game stays", async ({ reader, page }) => {
  await reader.open([scripted(), RELAY]);
  const log = readFileSync(RELAY);
  const cases: [string, Uint8Array | string, string][] = [
    ["photo.png", "\x89PNG", "photo.png is not a Vassal module"],
    ["empty.vlog", "", "empty.vlog is empty"],
    ["page.vlog", "<html>Sign in</html>", "page.vlog is not a Vassal module, save or log, in spite of its name"],
    ["cut.vlog", log.subarray(0, 3000), "cut.vlog is damaged or incomplete"],
    [
      "flipped.vlog",
      log.map((byte, at) => (at > 500 && at < 900 ? ~byte : byte)),
      "flipped.vlog is damaged or incomplete",
    ],
    ["cut.vmod", readFileSync(scripted()).subarray(0, 9000), "cut.vmod is damaged or incomplete"],
    ["notes.zip", zipSync({ "notes.txt": strToU8("a") }), "notes.zip holds no Vassal module"],
    ["huge.vmod", "PK", "opens at most 1024 MB at once. The largest file is huge.vmod"],
  ];
  for (const [name, bytes, message] of cases) {
    writeFileSync(reader.own(name), bytes);
    if (name === "huge.vmod") truncateSync(reader.own(name), 3 * 2 ** 30);
    await reader.choose([reader.own(name)]);
    await expect(reader.error).toContainText(message);
    await expect(page.locator(".file b")).toHaveText(["1.vlog"]);
  }
  await reader.choose([RELAY, SEASON[0]!, scripted(), corlud()]);
  await expect(reader.error).toContainText("are from games of different modules");

  // As a mail program may rename it, and as a player may zip it.
  writeFileSync(reader.own("turn.zip"), log);
  writeFileSync(reader.own("game.zip"), zipSync({ "a/b.vlog": log, "a/read me.txt": strToU8("hi") }));
  for (const [name, shown] of [
    ["turn.zip", "turn.zip"],
    ["game.zip", "b.vlog"],
  ] as const) {
    await reader.choose([reader.own(name)]);
    await expect(page.locator(".file b")).toHaveText([shown]);
    await expect(reader.error).toBeEmpty();
  }
});

test("a long job shows its progress, and can be cancelled", async ({ reader, page }) => {
  await reader.open([scripted(), RELAY]);
  await page.locator("#folder-input").setInputFiles(inRepository("module-src/corlud"));
  await expect(page.getByRole("progressbar", { name: "Building the module…" })).toHaveAttribute("value", /^0\./);
  await reader.press("Cancel");
  await reader.settle();
  await expect(reader.error).toBeEmpty();
  await page.keyboard.press("Home");
  await expect(reader.step).toHaveText("1.vlog");
});

/** The digest and the replay, as a player uses them. */

import { AxeBuilder } from "@axe-core/playwright";

import { inRepository } from "../tools/paths";
import { built, liege } from "../tools/programs";
import { corlud, expect, type Reader, SEASON, test } from "./support";

/** Where the last stack in a place is on the screen. */
async function stackIn(reader: Reader, place: string): Promise<[number, number]> {
  const { piles } = await reader.scene();
  const stacks = piles.filter((it) => it.title === place && it.kind === "stack" && it.to === undefined);
  const [, x, y] = stacks.sort((a, b) => b.counters.length - a.counters.length)[0]!.counters.at(-1)!;
  return reader.onScreen(x, y);
}

test("the sample opens on its digest, whose text is the command line's", async ({ reader, page }) => {
  await reader.visit();
  await reader.press("Try a sample game");
  await expect(page.locator(".waiting")).toContainText("Waiting for Blue: set your taxes");
  await expect(page.locator("#digest")).toContainText("Tikkith passes from Neutral to Red");
  await reader.press("Copy as text");
  reader.gather([corlud()]);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    liege(reader.folder, "digest", ...reader.gather(SEASON.slice(0, 3))),
  );
  expect(reader.requests.filter((it) => it.endsWith("builder.js"))).toEqual([]);
});

test("buttons, keys, the slider and the list of turns move through the game", async ({ reader, page }) => {
  await reader.open([corlud(), ...SEASON]);
  await page.keyboard.press("Home");
  await expect(reader.step).toHaveText("turn1.vlog");
  const start = await reader.picture();
  await reader.press("Next step");
  await expect(reader.step).toContainText("step 1 · Ana (Red) · Done");
  await expect(reader.step).toContainText("for its event");
  await page.keyboard.press("ArrowRight");
  await expect(reader.step).toContainText("step 2");
  const turn = page.getByRole("combobox", { name: "Turn" });
  await page.keyboard.press("PageDown");
  await expect(turn).toHaveValue("Year 1, Spring, Armies");
  await expect(reader.step).toContainText("marches from Valmarca to Tikkith");
  expect((await reader.picture()).equals(start)).toBe(false);
  await reader.press("Previous turn");
  await expect(turn).toHaveValue("Year 1, Spring, Orders");
  await turn.selectOption("Year 1, Summer, Orders");
  await expect(reader.step).toContainText("turn4.vlog");
  await page.getByRole("slider").fill("0");
  await page.getByRole("combobox", { name: "Map" }).selectOption("Corlud");
  expect((await reader.picture()).equals(start)).toBe(true);

  await reader.press("Play");
  await expect(reader.step).toContainText("step 3");
  await reader.press("Pause");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeFocused();
});

test("a headline leads to its step, whose marches are arrows", async ({ reader, page }) => {
  await reader.open([corlud(), SEASON[1]!]);
  await page.getByRole("link", { name: "Human Spearmen (Red) marches from Valmarca to Tikkith." }).click();
  await expect(reader.step).toContainText("Ben (Blue) · Done");
  const { frames } = await reader.scene();
  expect(frames[Number(await page.getByRole("slider").inputValue())]?.arrows.length).toBeGreaterThan(0);
  const arrowPixels = await reader.settle().then(() =>
    reader.map.evaluate((it: HTMLCanvasElement) => {
      const pixels = new Uint32Array(it.getContext("2d")!.getImageData(0, 0, it.width, it.height).data.buffer);
      return pixels.filter((pixel) => pixel === 0xff3cd2ff).length;
    }),
  );
  expect(arrowPixels).toBeGreaterThan(100);
});

test("a stack opens, and the mouse pans and zooms", async ({ reader, page }) => {
  await reader.open([corlud(), ...SEASON]);
  const [whole, [x, y]] = [await reader.picture(), await stackIn(reader, "Tikkith")];
  // The map stays still under the pointer as it zooms, and follows it in a drag.
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -800);
  await page.mouse.down();
  await page.mouse.move(x + 150, y - 90, { steps: 3 });
  await page.mouse.up();
  const inspector = page.getByRole("region", { name: "Pieces here" });
  await expect(inspector).toBeHidden();
  await page.mouse.click(x + 150, y - 90);
  await expect(inspector.getByRole("heading")).toHaveText("Tikkith");
  await inspector.getByText("Human Spearmen (Red)").click();
  await expect(inspector.locator("[open]")).toContainText(/Experience\d+/);
  await page.keyboard.press("Escape");
  await expect(inspector).toBeHidden();
  expect((await reader.picture()).equals(whole)).toBe(false);
  await page.keyboard.press("0");
  expect((await reader.picture()).equals(whole)).toBe(true);
});

test("an undone roll is in the digest, and marked in the chat", async ({ reader, page }) => {
  await reader.open([built("tests/modules/duel"), inRepository("tests/saves/duel/dice.vlog")]);
  await page.locator(".topic.undone a").first().click();
  await expect(reader.step.locator("mark")).toHaveText("undone");
  await page.keyboard.press("ArrowRight");
  await expect(reader.step.locator("mark")).toHaveText("undo");
});

test("secrets are withheld until a side's view is chosen and confirmed", async ({ reader, page }) => {
  const [module, log] = ["intrigue.vmod", "one.vlog"].map((it) => inRepository(`tests/formats/1/intrigue/${it}`));
  const tells = async (secret: RegExp): Promise<boolean> => secret.test(await page.content());
  const choice = page.getByRole("combobox", { name: "Whose view" });
  await reader.open([module!, log!]);
  expect(await tells(/poison|pikemen|eclipse|famine/i)).toBe(false);
  await choice.selectOption("Red");
  await reader.press("Cancel");
  await expect(choice).toHaveValue("Onlooker");
  await choice.selectOption("Red");
  await reader.press("Show them");
  await expect.poll(() => tells(/pikemen/i)).toBe(true);
  expect(await tells(/open-sesame/)).toBe(false);
  await reader.choose([log!]);
  await expect(choice).toHaveValue("Onlooker");
  expect(await tells(/pikemen/i)).toBe(false);
});

test("the language changes the page and the game's own words, and is remembered", async ({ reader, page }) => {
  await reader.open([corlud(), ...SEASON]);
  await reader.press("En español");
  await expect(page.locator("#digest")).toContainText("Tikkith pasa de Neutral a Rojo");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Abre cualquier partida de Vassal");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every part passes the checks for accessibility, in ${colorScheme}`, async ({ reader, page }) => {
    const check = async (): Promise<void> => {
      const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
      expect(
        violations.map((it) => `${it.id}: ${it.nodes[0]?.html ?? ""} ${it.nodes[0]?.failureSummary ?? ""}`),
      ).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await reader.visit();
    await check();
    await reader.choose([corlud(), ...SEASON, inRepository("tests/saves/illegal.vsav")]);
    for (const part of ["Digest", "Findings", "Books", "Dice", "Pieces"]) {
      await reader.tab(part);
      await check();
    }
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
  test("the digest comes first, and fingers pinch and tap the map", async ({ reader, page, context }) => {
    await reader.open([corlud(), ...SEASON]);
    await expect(reader.map).toBeHidden();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.locator(".file[open] .topic[open] a").first().tap();
    await expect(reader.map).toBeVisible();
    await page.getByRole("slider").focus();
    await page.keyboard.press("End");
    await reader.press("Show the whole map");

    const [whole, [x, y], screen] = [
      await reader.picture(),
      await stackIn(reader, "Tikkith"),
      await context.newCDPSession(page),
    ];
    for (const [type, spread] of [
      ["touchStart", 10],
      ["touchMove", 20],
      ["touchMove", 60],
    ] as const) {
      await screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [
          { x, y: y - spread },
          { x, y: y + spread },
        ],
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect((await reader.picture()).equals(whole)).toBe(false);
    await page.touchscreen.tap(x, y);
    await expect(page.getByRole("region", { name: "Pieces here" })).toContainText("Human Spearmen");
  });
});

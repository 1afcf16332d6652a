/** The page's maps look as they do in Vassal. */

import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";

import sharp, { type Sharp } from "sharp";

import { TARGET, Vassal } from "../tools/programs";
import { corlud, corpus, expect, type Reader, SEASON, test } from "./support";

/** A pixel differs if a channel does by more than this, once both pictures are blurred. */
const TOLERANCE = 32;
/** The most pixels that may differ, as a share of those that the pieces cover. */
const MAX_SHARE = 0.03;
const PICTURES = join(TARGET, "tmp/screenshots/maps");

/** Compares the main map of a game's last position, and leaves both pictures in `PICTURES`. */
async function compare(reader: Reader, module: string, game: string): Promise<void> {
  const [{ page }, save, photo] = [reader, reader.own("end.vsav"), reader.own("vassal.png")];
  const vassal = new Vassal(module);
  try {
    await vassal.ask("load", game);
    while (await vassal.ask("step"));
    await vassal.ask("save", save);
    // A save has no arrows, and Vassal too shows it with nothing selected.
    await vassal.ask("load", save);
    await reader.open([module, save]);
    const index = await page.locator("[name=map]").evaluate((it: HTMLSelectElement) => it.selectedIndex);
    const { id, box } = (await reader.scene()).maps[index]!;
    await vassal.ask("photograph", id, photo);
    if (await page.getByLabel("Owners").isVisible()) await page.getByLabel("Owners").uncheck();
    // Only a narrow window has this tab, and a small map needs one.
    await page.setViewportSize({ width: 800, height: 800 });
    await reader.tab("Replay");
    // At the map's own size, so that no scaling blurs the comparison.
    for (let tries = 0; tries < 3; tries += 1) {
      const [window, stage] = [page.viewportSize()!, (await reader.map.boundingBox())!];
      await page.setViewportSize({
        width: Math.round(window.width + box[2] - stage.width),
        height: Math.round(window.height + box[3] - stage.height),
      });
    }

    const { width: across, height: down } = await sharp(photo).metadata();
    const [left, top] = [Math.max(box[0], 0), Math.max(box[1], 0)];
    const [right, bottom] = [Math.min(box[0] + box[2], across), Math.min(box[1] + box[3], down)];
    const [[x, y], [endX, endY]] = [await reader.onScreen(left, top), await reader.onScreen(right, bottom)];
    const clip = { x: Math.round(x), y: Math.round(y), width: Math.round(endX - x), height: Math.round(endY - y) };
    await reader.settle();
    const shoot = async (hidden: string): Promise<Sharp> =>
      sharp(await page.screenshot({ clip, style: `.stage > :not(canvas)${hidden} { visibility: hidden }` }));
    const [ours, bare] = [await shoot(""), await shoot(", canvas.pieces")];
    const theirs = sharp(photo)
      .extract({ left, top, width: right - left, height: bottom - top })
      .resize(clip.width, clip.height, { fit: "fill" });
    mkdirSync(PICTURES, { recursive: true });
    for (const [whose, picture] of Object.entries({ page: ours, vassal: theirs })) {
      await picture.clone().toFile(join(PICTURES, `${basename(module, ".vmod")} ${whose}.png`));
    }

    const [wrong, covered] = [await differing(ours, theirs), await differing(bare, theirs)];
    console.log(`${basename(module)}: ${String(wrong)} pixels differ, against ${String(covered)} with no pieces`);
    expect(covered).toBeGreaterThan(5000);
    expect(wrong / covered).toBeLessThan(MAX_SHARE);
  } finally {
    vassal.close();
  }
}

async function differing(...pictures: [Sharp, Sharp]): Promise<number> {
  const [one, other] = await Promise.all(pictures.map((it) => it.clone().removeAlpha().blur(2).raw().toBuffer()));
  let count = 0;
  for (let at = 0; at < one!.length; at += 3) {
    if ([0, 1, 2].some((channel) => Math.abs(one![at + channel]! - other![at + channel]!) > TOLERANCE)) count += 1;
  }
  return count;
}

test("Corlud", ({ reader }) => compare(reader, corlud(), SEASON[3]!));

test("Ragnarok", ({ reader }) => compare(reader, corpus("ragnarok-1.2.vmod"), corpus("ragnarok-start.vsav")));

test("C&C Napoleonics", async ({ reader }) => {
  test.skip(!process.env.VASSAL_HOME, "the module needs Vassal 3.7: set VASSAL_HOME");
  await compare(reader, corpus("ccn-4.2.0a60.vmod"), corpus("ccn-rolica1.vsav"));
});

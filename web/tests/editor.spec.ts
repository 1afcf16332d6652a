/** The gallery's map editor, used with the mouse. */

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { inRepository } from "../tools/paths";
import { liege } from "../tools/programs";
import { expect, type Reader, test } from "./support";

type Point = [number, number];

const TUTORIAL = readFileSync(inRepository("docs/designers/scans-tutorial.md"), "utf8");
const [SOURCE = "", PAINTED = ""] = [...TUTORIAL.matchAll(/```toml\n([^`]*)/g)].map((it) => it[1]);

/** The middle of a hex of the tutorial's map, or of the side between two. */
function middle(name: string): Point {
  const centres = name.split("/").map((hex): Point => {
    const [column, row] = [Number(hex.slice(0, 2)) - 1, Number(hex.slice(2)) - 1];
    return [151 + 95 * column, 232 + 110 * row + 55 * (column % 2)];
  });
  return [0, 1].map((axis) => centres.reduce((sum, it) => sum + it[axis]!, 0) / centres.length) as Point;
}

/** Opens the editor on a module with the tutorial's picture. Gives where a point of that is on the screen. */
async function edit(reader: Reader, source: string): Promise<(at: Point) => Point> {
  cpSync(inRepository("docs/designers/ridge/map.jpg"), reader.own("map.jpg"));
  writeFileSync(reader.own("module.toml"), source);
  liege(reader.folder, "preview", ".", "--out", "gallery.html");
  await reader.page.goto(pathToFileURL(reader.own("gallery.html")).href);
  await reader.page.getByRole("button", { name: "Kestrel Ridge" }).click();
  const picture = reader.page.locator("dialog img");
  await expect(picture).toHaveAttribute("style", /matrix/);
  const [shown, width] = [(await picture.boundingBox())!, Number(await picture.getAttribute("width"))];
  return ([x, y]) => [shown.x + (x * shown.width) / width, shown.y + (y * shown.width) / width];
}

async function save(reader: Reader, name: string): Promise<string> {
  const saved = reader.page.waitForEvent("download");
  await reader.press(`Save ${name}`);
  await (await saved).saveAs(reader.own(name));
  return readFileSync(reader.own(name), "utf8");
}

test("painting as the tutorial says gives its file, which opens as it was saved", async ({ reader, page }) => {
  const onScreen = await edit(reader, SOURCE);
  const listed = (key: string): string[] => new RegExp(`${key} = \\["(.*)"`).exec(PAINTED)![1]!.split(" ");
  const click = async (names: string[]): Promise<void> => {
    for (const name of names) await page.mouse.click(...onScreen(middle(name)));
  };
  for (const terrain of ["woods", "town"]) {
    await reader.press(terrain);
    await click(listed(terrain));
  }
  await expect(page.locator("dialog output")).toHaveText(/^\[110[01], 67[12]\] · 1105 · town$/);
  await click(["0101", "0102"]);
  await reader.press("Undo");
  await page.keyboard.down("Shift");
  await click(["0101"]);
  await page.keyboard.up("Shift");

  await reader.press("road");
  for (const [at, hex] of listed("road").entries()) {
    await page.mouse.move(...onScreen(middle(hex)));
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
  await page.getByRole("textbox", { name: "Hexsides" }).fill("ridge");
  await page.keyboard.press("Enter");
  await click(listed("ridge"));
  await page.screenshot({ path: reader.own("map-editor.png") });
  expect(await save(reader, "field.toml")).toBe(PAINTED);

  await edit(reader, SOURCE.replace("include = []", 'include = ["field.toml"]'));
  expect(await save(reader, "field.toml")).toBe(PAINTED);
});

test("areas that are outlined side by side are neighbours", async ({ reader, page }) => {
  const head =
    'format = 1\nname = "Areas"\nversion = "1.0.0"\n[maps.land]\nname = "Kestrel Ridge"\nimage = "map.jpg"\n';
  const onScreen = await edit(reader, head);
  await reader.press("Outline an area");
  for (const [name, corners] of [
    ["Oak Vale", "100,200 600,200 600,900 100,900 100,200"],
    ["Birchley, East", "604,203 1200,200 1200,900 597,902 604,203"],
  ] as const) {
    await page.getByRole("textbox", { name: "Its name" }).fill(name);
    for (const corner of corners.split(" "))
      await page.mouse.click(...onScreen(corner.split(",").map(Number) as Point));
  }
  await save(reader, "land.csv");
  const table = await page.locator("dialog pre").textContent();
  const rest = `
[kinds.unit]
rows = [{ id = "scout" }]
[scenarios.start]
pieces = [{ piece = "scout", at = "oak-vale" }]
[rules.alone]
each = "unit"
holds = "count(a in this.neighbours) == 0"
message = "Beside {first(a in this.neighbours)}."`;
  writeFileSync(reader.own("module.toml"), `${head}areas = "areas"\n${table ?? ""}${rest}`);
  expect(liege(reader.folder, "check", ".")).toContain("Beside birchley-east.");
});

/** The page as a test uses it. Any test fails if the page throws, breaks its policy or reaches for the network. */

import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

import type { Scene } from "../src/viewer/scene";
import { inRepository, SITE } from "../tools/paths";
import { built } from "../tools/programs";

export { expect };
export const PAGE = pathToFileURL(join(SITE, "index.html")).href;
export const SEASON = [1, 2, 3, 4].map((it) => inRepository(`tests/saves/season/turn${String(it)}.vlog`));
export const corlud = (): string => built("module-src/corlud");

/** A file of other people's. The test is reported as skipped if they are not there. */
export function corpus(name: string): string {
  const folder = process.env.LIEGE_CORPUS ?? "";
  base.skip(folder === "", "needs LIEGE_CORPUS");
  return join(folder, name);
}

export class Reader {
  /** The address of everything that the page has asked for. */
  readonly requests: string[] = [];

  constructor(
    readonly page: Page,
    /** A folder of the test's own. */
    readonly folder: string,
  ) {}

  async visit(address = PAGE): Promise<void> {
    await this.page.goto(address);
    await expect(this.page.locator("#welcome")).toBeVisible();
  }

  /** Picks files, or one folder, and waits until the page has done with them. */
  async choose(files: string[] | { folder: string }): Promise<void> {
    const [input, paths] = Array.isArray(files) ? ["#file-input", files] : ["#folder-input", files.folder];
    await this.page.locator(input).setInputFiles(paths);
    await this.settle();
  }

  async open(files: string[] | { folder: string }): Promise<void> {
    await this.visit();
    await this.choose(files);
    await expect(this.error).toBeEmpty();
  }

  async settle(): Promise<void> {
    await expect(this.page.locator("#progress")).toBeHidden({ timeout: 150_000 });
    await expect(this.page.locator("canvas[aria-busy=true]:visible")).toHaveCount(0);
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("navigation").getByRole("link", { name }).click();
  }

  /** Presses a button that saves a file, and returns its bytes. */
  async download(name: string): Promise<Buffer> {
    const saved = this.page.waitForEvent("download");
    await this.press(`Download ${name}`);
    return readFileSync(await (await saved).path());
  }

  /** Copies files into the test's folder, and returns their names there. */
  gather(files: string[]): string[] {
    for (const file of files) copyFileSync(file, this.own(basename(file)));
    return files.map((file) => basename(file));
  }

  own(name: string): string {
    return join(this.folder, name);
  }

  async scene(): Promise<Scene> {
    return JSON.parse((await this.page.locator(".scene").textContent()) ?? "") as Scene;
  }

  /** Where a point of the current map is on the screen, while the whole of it is in view. */
  async onScreen(x: number, y: number): Promise<[number, number]> {
    const index = await this.page.locator("[name=map]").evaluate((it: HTMLSelectElement) => it.selectedIndex);
    const [[left, top, width, height], stage] = [
      (await this.scene()).maps[index]!.box,
      (await this.map.boundingBox())!,
    ];
    const scale = Math.min(stage.width / width, stage.height / height, 1.5);
    return [
      stage.x + stage.width / 2 + (x - left - width / 2) * scale,
      stage.y + stage.height / 2 + (y - top - height / 2) * scale,
    ];
  }

  /** A picture of the map, once it is drawn. */
  async picture(): Promise<Buffer> {
    await this.settle();
    return this.map.screenshot({
      style: ".stage > :not(canvas) { visibility: hidden } * { outline: none !important }",
    });
  }

  get map(): Locator {
    return this.page.locator("canvas.pieces");
  }

  get step(): Locator {
    return this.page.locator(".chat [aria-current]");
  }

  get error(): Locator {
    return this.page.getByRole("alert");
  }
}

export const test = base.extend<{ reader: Reader }>({
  reader: async ({ page, context }, use, info) => {
    mkdirSync(info.outputDir, { recursive: true });
    const [reader, faults] = [new Reader(page, info.outputDir), [] as string[]];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    context.on("request", (request) => reader.requests.push(request.url()));
    await use(reader);
    expect(faults).toEqual([]);
    expect(reader.requests.filter((it) => !/^(file|blob|data):|^http:\/\/127\.0\.0\.1:\d+\/liege\//.test(it))).toEqual(
      [],
    );
  },
});

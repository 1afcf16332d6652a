/** The page's benchmark. See docs/contributors/speed.md. */

import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { type Browser, chromium, type Page } from "@playwright/test";
import sharp, { type Sharp } from "sharp";

import { madeUpLog, madeUpModule, type MadeUpPiece, move } from "./made-up-game";
import { inRepository, SITE } from "./paths";
import { built, CHROMIUM, TARGET, Vassal } from "./programs";

const RUNS = 3;
const [PIECES, STEPS] = [1000, 5000];
const BOARD = { width: 7000, height: 5000 };
const COUNTER = { width: 150, height: 150 };
const SAMPLES = 200;

type Key = Pick<KeyboardEventInit, "key" | "shiftKey">;

interface Visit {
  firstPicture: number;
  steps: number[];
  pans: number[];
  peakBytes: number;
}

/** A 100 MB module, whose images are noise so that they cannot be packed, and a log of it. */
async function largeGame(): Promise<string[]> {
  const noise = (size: typeof BOARD): Sharp =>
    sharp(randomBytes(size.width * size.height * 3), { raw: { ...size, channels: 3 } });
  const images: Record<string, Uint8Array> = { "board.jpg": await noise(BOARD).jpeg({ quality: 92 }).toBuffer() };
  const spot = (seed: number): [number, number] => [
    136 + ((seed * 37) % 40) * 172,
    100 + (((seed * 7919) % 997) % 48) * 100,
  ];
  const pieces: MadeUpPiece[] = [];
  for (let index = 0; index < PIECES; index += 1) {
    const image = `${String(index)}.png`;
    images[image] = await noise(COUNTER).png().toBuffer();
    pieces.push({ name: `Unit ${String(index)}`, image, at: spot(index) });
  }
  const places = pieces.map((it) => it.at);
  const steps = Array.from({ length: STEPS }, (_, step) => {
    const [piece, to] = [(step * 613) % PIECES, spot(PIECES + step * 3)];
    const commands = [move(piece, places[piece] ?? to, to), `CHAT* Unit ${String(piece)} moves`];
    places[piece] = to;
    return commands;
  });
  const folder = join(TARGET, "tmp/web-bench");
  mkdirSync(folder, { recursive: true });
  const files = {
    "large.vmod": madeUpModule("Large", "board.jpg", pieces, images),
    "large.vlog": madeUpLog("Large", pieces, steps),
  };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return Object.keys(files).map((name) => join(folder, name));
}

/** Samples the memory of all the browser's processes. Pages that they share are counted once. */
async function watchMemory(browser: Browser): Promise<() => number> {
  const session = await browser.newBrowserCDPSession();
  let peak = 0;
  const sample = async (): Promise<void> => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const sizes = processInfo.map(
      ({ id }) => /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${String(id)}/smaps_rollup`, "utf8"))?.[1],
    );
    peak = Math.max(
      peak,
      sizes.reduce((sum, kib) => sum + 1024 * Number(kib), 0),
    );
  };
  // A process may end between the two reads.
  const timer = setInterval(() => void sample().catch(() => undefined), 250);
  return () => {
    clearInterval(timer);
    return peak;
  };
}

/** Presses each key, and gives the milliseconds until its picture was complete and painted. */
async function timeKeys(page: Page, keys: Key[]): Promise<number[]> {
  const times = [];
  for (const key of keys) {
    const time = await page.evaluate(async (init) => {
      const [canvas, start] = [document.querySelector("canvas.pieces"), performance.now()];
      document.body.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true }));
      while (canvas?.ariaBusy === "true") await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    }, key);
    times.push(time);
  }
  return times;
}

/** A first visit, in a new browser with a profile on disk. A private window keeps the remembered module in memory. */
async function visit(files: string[]): Promise<Visit> {
  const context = await chromium.launchPersistentContext("", { ...CHROMIUM, viewport: { width: 1440, height: 900 } });
  const [browser, page] = [context.browser(), context.pages()[0]];
  if (!browser || !page) throw new Error("Chromium opened no window");
  await page.goto(pathToFileURL(join(SITE, "index.html")).href);
  await page.locator("#welcome").waitFor();
  const peakBytes = await watchMemory(browser);
  await page.evaluate(() => addEventListener("change", () => performance.mark("drop"), { capture: true, once: true }));
  await page.locator("#file-input").setInputFiles(files);
  const drawn = await page.waitForFunction(
    () => document.querySelector("canvas.pieces")?.ariaBusy === "false" && performance.measure("open", "drop").duration,
    null,
    { timeout: 120_000 },
  );
  const firstPicture = Number(await drawn.jsonValue());
  const count = Math.min(SAMPLES, Number(await page.getByRole("slider").getAttribute("max")));
  const repeat = (length: number, key: Key): Key[] => Array<Key>(length).fill(key);
  const steps = await timeKeys(page, [...repeat(count, { key: "ArrowLeft" }), ...repeat(count, { key: "ArrowRight" })]);
  const pans = [];
  for (let zoom = 0; zoom < 7; zoom += 1) {
    pans.push(
      ...(await timeKeys(
        page,
        ["ArrowLeft", "ArrowRight"].flatMap((key) => repeat(4, { key, shiftKey: true })),
      )),
    );
    await timeKeys(page, [{ key: "+" }]);
  }
  const result = { firstPicture, steps, pans, peakBytes: peakBytes() };
  await browser.close();
  return result;
}

/** The milliseconds from the start of Java until Vassal has loaded the log. */
async function openInVassal([module = "", log = ""]: string[]): Promise<number> {
  const vassal = new Vassal(module);
  await vassal.ask("load", log);
  const time = Number(await vassal.ask("uptime"));
  vassal.close();
  return time;
}

function percentile(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)] ?? NaN;
}

function row(what: string, value: number, unit: string, goal?: [string, boolean]): void {
  console.log(
    `| ${what} | ${value.toFixed(value < 20 ? 2 : 0)} ${unit} | ${goal ? goal[0] + (goal[1] ? "" : ", MISSED") : ""} |`,
  );
  if (goal && !goal[1]) process.exitCode = 1;
}

function rows(game: string, { firstPicture, steps, pans, peakBytes }: Visit): void {
  row(`${game}: first picture`, firstPicture / 1000, "s");
  row(`${game}: a step, median`, percentile(steps, 0.5), "ms");
  row(`${game}: a step, 95th percentile`, percentile(steps, 0.95), "ms", ["under 50", percentile(steps, 0.95) < 50]);
  row(`${game}: a pan, median`, percentile(pans, 0.5), "ms");
  row(`${game}: the whole browser's memory, at most`, peakBytes / 1e6, "MB", ["under 1,000", peakBytes < 1e9]);
}

const season = [built("module-src/corlud"), inRepository("tests/saves/legal.vlog")];
const [visits, inVassal]: [Visit[], number[]] = [[], []];
for (let run = 0; run < RUNS; run += 1) {
  visits.push(await visit(season));
  inVassal.push(await openInVassal(season));
}
const [quickest, large] = [visits.reduce((a, b) => (b.firstPicture < a.firstPicture ? b : a)), await largeGame()];
const ratio = Math.min(...inVassal) / quickest.firstPicture;
const download = ["index.html", "page.js", "page.css", "referee.js"].map(
  (it) => gzipSync(readFileSync(join(SITE, it))).length,
);
const megabytes = download.reduce((a, b) => a + b) / 1e6;

console.log("| What | Result | Goal |\n|---|---|---|");
row("Vassal opens Corlud and the log", Math.min(...inVassal) / 1000, "s");
row("The page is quicker by", ratio, "times", ["5", ratio >= 5]);
rows("Corlud", quickest);
row("The large module", statSync(large[0] ?? "").size / 1e6, "MB");
rows("Large", await visit(large));
row("The page and the referee, gzipped", megabytes, "MB", ["under 2", megabytes < 2]);

/** Where the viewer runs, and that nothing in a module or a game comes alive there. */

import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";

import { strToU8 } from "fflate";

import { madeUpLog, madeUpModule, type MadeUpPiece, move } from "../tools/made-up-game";
import { SITE } from "../tools/paths";
import { liege } from "../tools/programs";
import { corlud, expect, type Reader, SEASON, test } from "./support";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

async function serve(listener: RequestListener): Promise<[Server, string]> {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return [server, `http://127.0.0.1:${String((server.address() as AddressInfo).port)}`];
}

function report(reader: Reader, ...games: string[]): string {
  liege(reader.folder, "report", ...games, "--out", "report.html");
  return pathToFileURL(reader.own("report.html")).href;
}

test("hosted in a folder, the page goes on working once the server is gone", async ({ reader, page }) => {
  const [server, address] = await serve(({ url = "" }, response) => {
    const name = url.replace("/liege/", "") || "index.html";
    response
      .writeHead(200, { "content-type": TYPES[extname(name)], "cache-control": "no-store" })
      .end(readFileSync(join(SITE, name)));
  });
  await reader.visit(`${address}/liege/`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  server.close();
  server.closeAllConnections();
  await reader.visit(`${address}/liege/`);
  await reader.choose([corlud(), SEASON[0]!]);
  await expect(page.locator(".waiting")).toContainText("Waiting for Blue");
  await reader.press("Liege: back to the start");
  await reader.press("Try a sample game");
  await expect(reader.error).toContainText("sample.js, could not be loaded");
});

test("markup and scripts in a module and a log stay inert, on the page and in a report", async ({ reader, page }) => {
  const fetched: string[] = [];
  const [server, address] = await serve(({ url = "" }, response) => response.end(void fetched.push(url)));
  const markup = `</script><img src=${address}/name onerror=alert(1)>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300" onload="alert(2)">
    <script>alert(3)</script><style>@import url(${address}/style);</style>
    <image href="${address}/image" width="9" height="9"/><rect width="300" height="300" fill="#0c0"/></svg>`;
  const pieces: MadeUpPiece[] = [{ name: markup, image: "art.svg", at: [150, 150] }];
  const chat = [`CHAT* <img src="${address}/chat"><script>alert(4)</script>moved`, `CHAT<${markup}> - ${markup}`];
  writeFileSync(reader.own("a.vmod"), madeUpModule(markup, "art.svg", pieces, { "art.svg": strToU8(svg) }));
  writeFileSync(reader.own("a.vlog"), madeUpLog(markup, pieces, [[move(0, [150, 150], [160, 250]), ...chat]]));

  const inspect = async (): Promise<void> => {
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
    await expect(page.locator(".topic.moves")).toContainText(markup);
    await reader.settle();
    await page.mouse.click(...(await reader.onScreen(160, 250)));
    await expect(page.getByRole("region", { name: "Pieces here" })).toContainText(markup);
    const green = await page.locator("canvas.ground").evaluate((it: HTMLCanvasElement) => {
      return [...it.getContext("2d")!.getImageData(it.width / 2, it.height / 3, 1, 1).data];
    });
    expect(green).toEqual([0, 0xcc, 0, 0xff]);
    await expect(page.locator(".viewer img")).toHaveCount(0);
  };
  await reader.open([reader.own("a.vmod"), reader.own("a.vlog")]);
  await inspect();
  await page.goto(report(reader, "a.vlog"));
  await inspect();
  await reader.open([reader.own("a.vmod")]);
  await reader.tab("Gallery");
  await expect(page.locator("#gallery")).toContainText(markup);
  await reader.settle();
  server.close();
  expect(fetched).toEqual([]);
});

test("a report is the same viewer, in one file", async ({ reader, page }) => {
  await reader.open([corlud(), ...SEASON]);
  const digest = await page.locator("#digest").textContent();
  reader.gather([corlud()]);
  const address = report(reader, ...reader.gather(SEASON));
  reader.requests.length = 0;
  await page.goto(address);
  expect(await page.locator("#digest").textContent()).toBe(digest);
  const end = await reader.picture();
  await page.keyboard.press("Home");
  await expect(reader.step).toHaveText("turn1.vlog");
  expect((await reader.picture()).equals(end)).toBe(false);
  expect(reader.requests.filter((it) => !it.startsWith("data:"))).toEqual([address]);
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });
  test("a report shows the digest, the last map and the findings", async ({ reader, page }) => {
    reader.gather([corlud()]);
    await page.goto(report(reader, ...reader.gather([SEASON[2]!])));
    await expect(page.getByText("Tikkith passes from Neutral to Red").first()).toBeVisible();
    await expect(page.getByRole("group", { name: "Corlud" })).toBeVisible();
    await expect(page.locator(".finding", { hasText: "game/trusted-start" })).toBeVisible();
    await expect(page.getByRole("button")).toHaveCount(0);
  });
});

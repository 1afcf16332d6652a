/** Compiles the TypeScript: the page into `dist/web`, and the scripts of reports and galleries into `templates`. */

import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";

import { build, type BuildOptions } from "esbuild";

import { initSync, Session } from "../generated/builder/liege_web.js";
import { inRepository, SITE } from "./paths";

const OPTIONS: BuildOptions = { bundle: true, minify: true, target: "es2024", format: "iife", logLevel: "warning" };
const TEMPLATE_SCRIPTS = {
  "web/src/report.ts": "templates/report/viewer.js",
  "web/src/gallery.ts": "templates/map-editor.js",
};
const SAMPLE_SOURCE = inRepository("module-src/corlud");
const SAMPLE_LOGS = inRepository("tests/saves/season");
/** How many of them it takes to reach the battle, on which the digest then opens. */
const SAMPLE_LENGTH = 3;

type Files = Record<string, Uint8Array>;

/** Writes a script that `src/page/bundles.ts` can load. */
async function writeBundle(name: string, files: Files): Promise<void> {
  const encoded = Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]);
  await writeFile(
    join(SITE, `${name}.js`),
    `document.currentScript.files=${JSON.stringify(Object.fromEntries(encoded))}`,
  );
}

async function engine(flavour: string): Promise<Files> {
  const { outputFiles } = await build({
    ...OPTIONS,
    entryPoints: [inRepository("web/src/page/worker.ts")],
    alias: { "liege-wasm": inRepository(`web/generated/${flavour}/liege_web.js`) },
    tsconfigRaw: {},
    write: false,
  });
  return {
    "worker.js": Buffer.concat(outputFiles.map((it) => it.contents)),
    "liege.wasm.xz": await readFile(inRepository(`web/generated/${flavour}/liege_web_bg.wasm.xz`)),
  };
}

async function filesUnder(folder: string): Promise<Files> {
  const files: Files = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, path).replaceAll("\\", "/")] = await readFile(path);
  }
  return files;
}

/** Corlud, as the page's own builder makes it, and some logs of it. */
async function sample(): Promise<Files> {
  Object.assign(globalThis, { reportProgress: () => undefined });
  initSync({ module: await readFile(inRepository("web/generated/builder/liege_web_bg.wasm")) });
  const session = new Session("en");
  for (const [path, bytes] of Object.entries(await filesUnder(SAMPLE_SOURCE)))
    session.add("source", `corlud/${path}`, bytes);
  session.open(undefined, false);
  const [module] = session.downloads();
  if (!module) throw new Error(`${SAMPLE_SOURCE} has errors, which \`liege check\` lists`);
  const logs = Object.entries(await filesUnder(SAMPLE_LOGS))
    .sort()
    .slice(0, SAMPLE_LENGTH);
  return { [module.name()]: module.intoBytes(), ...Object.fromEntries(logs) };
}

await mkdir(SITE, { recursive: true });
for (const [source, script] of Object.entries(TEMPLATE_SCRIPTS)) {
  await build({
    ...OPTIONS,
    entryPoints: [inRepository(source)],
    outfile: inRepository(script),
    banner: { js: `// Generated from ${source} by web/build.` },
  });
}
await build({
  ...OPTIONS,
  entryPoints: { page: inRepository("web/src/page/main.ts"), offline: inRepository("web/src/offline/offline.ts") },
  outdir: SITE,
});
for (const file of ["index.html", "icon.svg"]) await copyFile(inRepository(`web/src/page/${file}`), join(SITE, file));
for (const flavour of ["referee", "builder"]) await writeBundle(flavour, await engine(flavour));
await writeBundle("sample", await sample());

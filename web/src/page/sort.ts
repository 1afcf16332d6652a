/** Gives each dropped file its role, looking inside folders and zip archives. */

import type { Remote } from "comlink";

import { isClutter } from "./gather";
import type { Dropped, Item } from "./items";
import { Notice } from "./notice";
import { language, words } from "./words";
import type { Api } from "./worker";

const MANIFEST = "module.toml";
/** The most bytes in one drop. WebAssembly can address four times as many. */
const MAX_BYTES = 2 ** 30;

export async function sortOut(dropped: Dropped[], api: Remote<Api>): Promise<Item[]> {
  const items = await itemsOf(dropped, api, false);
  const [first] = dropped;
  if (items.length === 0)
    throw new Notice(first ? words().nothingOfUse(first.path.split("/")[0] ?? "") : words().nothingDropped);
  return items;
}

async function itemsOf(dropped: Dropped[], api: Remote<Api>, isZipped: boolean): Promise<Item[]> {
  // A Mac stores accents apart from their letters.
  const named = dropped.map(({ path, file }) => ({ path: path.normalize("NFC"), file }));
  const files = named.filter(({ path }) => !path.split("/").slice(1).some(isClutter));
  checkSize(files);
  const folder = moduleFolder(files);
  const items: Item[] = [];
  for (const { path, file } of files) {
    if (folder !== undefined && path.startsWith(folder)) {
      const name = folder.split("/").at(-2) ?? "module";
      items.push({ path: `${name}/${path.slice(folder.length)}`, file, role: "source", module: null });
      continue;
    }
    const name = path.split("/").at(-1) ?? path;
    const identity = await api.identify({ path: name, file }, language());
    if (identity.role === "zip" && !isZipped && name === path) {
      const entries = await api.unpack({ path, file }, MAX_BYTES, language());
      const inside = entries.map((it) => ({ ...it, path: `${name.replace(/\.\w+$/, "")}/${it.path}` }));
      items.push(...(await itemsOf(inside, api, true)));
    } else if (identity.role !== "zip" && identity.role !== "unknown") {
      items.push({ path: name, file, ...identity });
    } else if (name === path) {
      // A folder may hold anything else, but a file that was picked is meant to be read.
      throw new Notice(words().unknownFile(name));
    }
  }
  return items;
}

function checkSize(files: Dropped[]): void {
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  if (bytes <= MAX_BYTES) return;
  const largest = files.reduce((a, b) => (b.file.size > a.file.size ? b : a));
  throw new Notice(words().tooLarge(largest.path, Math.ceil(bytes / 2 ** 20), MAX_BYTES / 2 ** 20));
}

/** The path of the outermost folder that has a manifest, with its last slash. */
function moduleFolder(files: Dropped[]): string | undefined {
  const manifests = files.map(({ path }) => path).filter((path) => `/${path}`.endsWith(`/${MANIFEST}`));
  const [first, ...rest] = manifests.map((path) => path.slice(0, -MANIFEST.length)).sort((a, b) => a.length - b.length);
  const other = rest.find((folder) => !folder.startsWith(first ?? ""));
  if (first !== undefined && other !== undefined) throw new Notice(words().severalFolders(first, other));
  return first;
}

/** Runs Liege, as WebAssembly, off the page's thread. */

import { expose } from "comlink";
import init, { identify, type NamedBytes, Session, unpack } from "liege-wasm";

import type { Dropped, Identity, Item } from "./items";

/** Whose view to show. */
export type View = "onlooker" | "everything" | { side: string };

/** What `Session::open`, in `crates/web`, gives. */
export interface Summary {
  html: string | null;
  /** A sentence that asks for a file that is still needed. */
  request: string | null;
  sides: [id: string, name: string][];
  /** The version to which the game can be upgraded. */
  upgrade: string | null;
  /** The view's images, by their numbers. */
  images: (Blob | undefined)[];
}

export interface Upgraded {
  changes: string;
  save: Blob;
}

/** The least time between two reports of progress, in milliseconds. */
const PROGRESS_INTERVAL = 100;

let reportedAt = 0;

// `crates/web` calls this.
Object.assign(globalThis, {
  reportProgress(done: number, total: number): void {
    if (performance.now() - reportedAt < PROGRESS_INTERVAL) return;
    reportedAt = performance.now();
    postMessage({ progress: done / total });
  },
});

/** Frees an array at once. The garbage collector is slow to, and a module may be large. */
function free(bytes: Uint8Array<ArrayBuffer>): void {
  bytes.buffer.transfer(0);
}

async function withBytes<T>(file: Blob, use: (bytes: Uint8Array) => T): Promise<T> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const result = use(bytes);
  free(bytes);
  return result;
}

/** Moves a value out of WebAssembly's memory. */
function taken(value: NamedBytes): Dropped {
  const [path, bytes] = [value.name(), value.intoBytes() as Uint8Array<ArrayBuffer>];
  const file = new Blob([bytes]);
  free(bytes);
  return { path, file };
}

/** A session with the items, and its summary as JSON. */
async function opened(items: Item[], view: View, lang: string): Promise<[Session, string]> {
  const session = new Session(lang);
  for (const { role, path, file } of items) await withBytes(file, (bytes) => session.add(role, path, bytes));
  return [session, session.open(typeof view === "object" ? view.side : undefined, view === "everything")];
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },

  async identify({ path, file }: Dropped, lang: string): Promise<Identity> {
    return JSON.parse(await withBytes(file, (bytes) => identify(path, bytes, lang))) as Identity;
  },

  async unpack({ path, file }: Dropped, limit: number, lang: string): Promise<Dropped[]> {
    return (await withBytes(file, (bytes) => unpack(path, bytes, limit, lang))).map(taken);
  },

  /** Everything that the view needs, so that the worker, which holds the whole module, can then end. */
  async open(items: Item[], view: View, lang: string): Promise<Summary & { built: Dropped[] }> {
    const [session, summary] = await opened(items, view, lang);
    const images = Array.from({ length: session.imageCount() }, (_, number) => {
      const image = session.image(number);
      if (!image) return undefined;
      const { path: type, file } = taken(image);
      return new Blob([file], { type });
    });
    return { ...(JSON.parse(summary) as Summary), images, built: session.downloads().map(taken) };
  },

  async upgrade(items: Item[], view: View, lang: string): Promise<Upgraded | undefined> {
    const [session] = await opened(items, view, lang);
    const upgraded = session.upgrade();
    if (!upgraded) return undefined;
    const { path: changes, file: save } = taken(upgraded);
    return { changes, save };
  },
};

export type Api = typeof api;
expose(api);

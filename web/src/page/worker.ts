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
}

/** The least time between two reports of progress, in milliseconds. */
const PROGRESS_INTERVAL = 100;

let session: Session | undefined;
let reportedAt = 0;

// `crates/web` calls this.
Object.assign(globalThis, {
  reportProgress(done: number, total: number): void {
    if (performance.now() - reportedAt < PROGRESS_INTERVAL) return;
    reportedAt = performance.now();
    postMessage({ progress: done / total });
  },
});

async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/** Moves a value out of WebAssembly's memory. */
function taken(value: NamedBytes): Dropped {
  const [path, bytes] = [value.name, value.bytes as Uint8Array<ArrayBuffer>];
  value.free();
  return { path, file: new Blob([bytes]) };
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },

  async identify({ path, file }: Dropped, lang: string): Promise<Identity> {
    return JSON.parse(identify(path, await bytesOf(file), lang)) as Identity;
  },

  async unpack({ path, file }: Dropped, limit: number, lang: string): Promise<Dropped[]> {
    return unpack(path, await bytesOf(file), limit, lang).map(taken);
  },

  async open(items: Item[], view: View, lang: string): Promise<Summary & { built: Dropped[] }> {
    session = new Session(lang);
    for (const { role, path, file } of items) session.add(role, path, await bytesOf(file));
    const summary = session.open(typeof view === "object" ? view.side : undefined, view === "everything");
    return { ...(JSON.parse(summary) as Summary), built: session.downloads().map(taken) };
  },

  image(number: number): Blob | undefined {
    const image = session?.image(number);
    if (!image) return undefined;
    const { path: type, file } = taken(image);
    return new Blob([file], { type });
  },

  upgrade(): { changes: string; save: Blob } | undefined {
    const upgraded = session?.upgrade();
    if (!upgraded) return undefined;
    const { path: changes, file: save } = taken(upgraded);
    return { changes, save };
  },
};

export type Api = typeof api;
expose(api);

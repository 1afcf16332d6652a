/** What the browser keeps between visits: the last module and two settings. It may refuse, and the page then forgets. */

import { del, get, set } from "idb-keyval";

import type { Item } from "./items";

const MODULE = "liege module";

type Setting = "language" | "theme";

async function orNothing<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}

export async function rememberedModule(): Promise<Item[]> {
  return (await orNothing(() => get<Item[]>(MODULE))) ?? [];
}

export async function rememberModule(parts: Item[]): Promise<void> {
  await orNothing(async () => {
    // A copy, since a browser may store only the path of a file on disk.
    const copies = parts.map(async ({ path, file, role, module }) => ({
      path,
      role,
      module,
      file: await new Response(file.stream()).blob(),
    }));
    await (parts.length > 0 ? set(MODULE, await Promise.all(copies)) : del(MODULE));
  });
}

export function setting(name: Setting): Promise<string | undefined> {
  return orNothing(() => get<string>(`liege ${name}`));
}

export async function keepSetting(name: Setting, value: string): Promise<void> {
  await orNothing(() => set(`liege ${name}`, value));
}

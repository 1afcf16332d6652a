/** The files that the page holds, and which of them a new drop replaces. */

export type Role = "module" | "extension" | "rules" | "game" | "waivers" | "source" | "zip" | "unknown";

/** A file, with its path inside the folder or the archive that it came in. */
export interface Dropped {
  path: string;
  file: Blob;
}

/** What `identify`, in `crates/web`, says of a file. */
export interface Identity {
  role: Role;
  /** The module that the file is, or that it was played with. */
  module: { name: string; version: string } | null;
}

export interface Item extends Dropped, Identity {
  /** Whether the page built it from a folder. */
  isBuilt?: boolean;
}

export function withRole(items: Item[], ...roles: Role[]): Item[] {
  return items.filter((item) => roles.includes(item.role));
}

/** The files that go with a module, and are remembered with it. */
export function moduleParts(items: Item[]): Item[] {
  return withRole(items, "module", "extension", "rules");
}

export function needsBuilder(items: Item[]): boolean {
  return withRole(items, "source", "rules").length > 0;
}

/**
 * The files to show after a drop. New games replace the old ones, unless the reader `isAdding`. A new
 * module replaces all that belonged to another, but stays beside the version that the games were played
 * with, so that they can be upgraded.
 */
export function afterDrop(held: Item[], dropped: Item[], isAdding: boolean): Item[] {
  const has = (...roles: Role[]): boolean => withRole(dropped, ...roles).length > 0;
  if (has("source")) return dropped;
  const modules = withRole(dropped, "module");
  const isOtherModule = (item: Item): boolean =>
    modules.length > 0 && item.module !== null && modules.every((it) => it.module?.name !== item.module?.name);
  const isNewGame = has("game") && !isAdding;
  const games = withRole(held, "game").filter((it) => !isNewGame && !isOtherModule(it));
  const isPlayed = (module: Item): boolean =>
    [...games, ...withRole(dropped, "game")].some((game) => isSameVersion(game, module));
  const hasLeftModule = withRole(held, "module").some(isOtherModule);

  const kept = held.filter((item) => {
    if (item.role !== "module" && dropped.some((it) => it.path === item.path)) return false;
    switch (item.role) {
      case "game":
        return games.includes(item);
      case "module":
        return modules.length === 0 || (isPlayed(item) && !modules.some((it) => isSameVersion(it, item)));
      case "extension":
        return !hasLeftModule;
      case "rules":
      case "waivers":
        return !hasLeftModule && !has(item.role);
      default:
        return false;
    }
  });
  return [...kept, ...dropped];
}

function isSameVersion({ module: one }: Item, { module: other }: Item): boolean {
  return one !== null && one.name === other?.name && one.version === other.version;
}

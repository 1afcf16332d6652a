/** A map as `crates/build/src/preview/map_editor.rs` gives it, and what is painted on it. */

import type { Box, Point } from "../viewer/scene";

export type Words = Record<
  | "look"
  | "terrain"
  | "routes"
  | "hexsides"
  | "missing"
  | "newKind"
  | "badKind"
  | "outline"
  | "areaName"
  | "erase"
  | "undo"
  | "tint"
  | "save"
  | "close"
  | "source"
  | "howToMove"
  | "howToOutline"
  | "howToInclude"
  | "howToUseRows",
  string
>;

export interface Terrain {
  id: string;
  name: string;
  look: string;
  color?: string | null;
}

/** Each kind of route or hexside, with the pairs of cells that have one between them. */
type WayData = [kind: string, pairs: [string, string][]][];

/** A grid. Its centres and corners are at whole numbers of `unit` from `origin`. */
export interface GridData {
  origin: Point;
  unit: Point;
  /** The corners of a cell, from its centre. */
  corners: Point[];
  cells: [name: string, centre: Point, terrain: string | null][];
  missing: string[];
  /** The first is that of a cell that is given none. */
  terrains: Terrain[];
  routes: WayData;
  hexsides: WayData;
}

export interface Area {
  id: string;
  name: string;
  at: Point;
  outline: Point[];
}

export interface MapData {
  id: string;
  size: Point;
  /** Whether its picture is the designer's own. */
  isScan: boolean;
  boxes: [name: string, box: Box][];
  grid: GridData | null;
  /** `null` if it cannot be divided into areas. */
  areas: Area[] | null;
}

export type WaySort = "routes" | "hexsides";

/** The two cells on either hand of a side, as `0101/0102`. */
export type Pair = string;

export const pairOf = (a: string, b: string): Pair => [a, b].sort().join("/");

/** All that the editor changes. */
export interface Painting extends Record<WaySort, Map<string, Set<Pair>>> {
  terrain: Map<string, string>;
  missing: Set<string>;
  areas: Area[];
  /** The corners of the area that is being outlined. */
  outline: Point[];
}

export function paintingOf({ grid, areas }: MapData): Painting {
  const ways = (all: WayData = []): Map<string, Set<Pair>> =>
    new Map(all.map(([kind, pairs]) => [kind, new Set(pairs.map((it) => pairOf(...it)))]));
  return {
    terrain: new Map(grid?.cells.flatMap(([name, , terrain]) => (terrain === null ? [] : [[name, terrain] as const]))),
    missing: new Set(grid?.missing),
    routes: ways(grid?.routes),
    hexsides: ways(grid?.hexsides),
    areas: areas ?? [],
    outline: [],
  };
}

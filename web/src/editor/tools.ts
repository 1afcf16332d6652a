/** What a click or a drag does to the painting, with each tool. */

import type { Point } from "../viewer/scene";
import { between, type Cell, distance, encloses, type Grid, middleOf, nearest } from "./geometry";
import { type Painting, pairOf, type WaySort } from "./model";

/** One press of the button, until it is let go. */
export interface Stroke {
  painting: Painting;
  erases: boolean;
  /** Whether the pointer has moved since the press. */
  isDrag: boolean;
  /** How many of the map's pixels a pointer may miss by. */
  reach: number;
  /** The last cell that a route passed. */
  last?: Cell;
}

/** Applies one point of a stroke. */
export type Tool = (stroke: Stroke, at: Point) => void;

function mark<T>(set: Set<T> | undefined, item: T, { erases }: Stroke): void {
  if (erases) set?.delete(item);
  else set?.add(item);
}

export function terrainTool(grid: Grid, terrain: string): Tool {
  return ({ painting, erases }, at) => {
    const cell = grid.cellAt(at);
    if (cell && erases) painting.terrain.delete(cell.name);
    else if (cell) painting.terrain.set(cell.name, terrain);
  };
}

export function missingTool(grid: Grid): Tool {
  return (stroke, at) => {
    const cell = grid.cellAt(at);
    if (cell) mark(stroke.painting.missing, cell.name, stroke);
  };
}

export function wayTool(grid: Grid, sort: WaySort, kind: string): Tool {
  return (stroke, at) => {
    const [cell, pairs] = [grid.cellAt(at), stroke.painting[sort].get(kind)];
    const side = nearest(cell?.sides ?? [], at, (it) => between(...it.ends, 0.5));
    if (!cell || !side) return;
    if (sort === "hexsides") {
      // A drag passes the corners, where it must not catch the side that branches off.
      const isOnIt = distance(between(...side.ends, 0.5), at) < distance(...side.ends) * 0.36;
      if (isOnIt || !stroke.isDrag) mark(pairs, side.pair, stroke);
    } else if (!stroke.last || distance(cell.centre, at) < grid.radius * 0.72) {
      const pair = pairOf(cell.name, stroke.last?.name ?? "");
      if (grid.sides.has(pair)) mark(pairs, pair, stroke);
      stroke.last = cell;
    }
  };
}

/** `takeName` gives the name of the area that has just been closed, which may be empty. */
export function outlineTool(takeName: () => string): Tool {
  return ({ painting, erases, isDrag, reach }, at) => {
    const { areas, outline } = painting;
    if (isDrag) return;
    if (erases) {
      [painting.areas, painting.outline] = [areas.filter((it) => !encloses(it.outline, at)), []];
    } else if (outline.length > 2 && distance(outline[0] ?? at, at) <= reach) {
      const typed = takeName().trim();
      const unnamed = Array.from({ length: areas.length + 1 }, (_, at) => `area-${String(at + 1)}`);
      const free = unnamed.find((id) => areas.every((it) => it.id !== id)) ?? "";
      const slug = typed
        .normalize("NFD")
        .replace(/\p{M}/gu, "")
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join("-");
      const namesake = areas.find((it) => it.name === typed || it.id === slug);
      const area = { id: namesake?.id ?? slug ?? free, name: typed || free, at: middleOf(outline), outline };
      [painting.areas, painting.outline] = [
        namesake ? areas.with(areas.indexOf(namesake), area) : [...areas, area],
        [],
      ];
    } else {
      // Areas are neighbours only if they share their border exactly.
      const corner = nearest(
        areas.flatMap((it) => it.outline),
        at,
        (it) => it,
      );
      outline.push(corner && distance(corner, at) <= reach ? corner : [Math.round(at[0]), Math.round(at[1])]);
    }
  };
}

/** Points, polygons, and the cells and sides of a grid. */

import { nth, type Point } from "../viewer/scene";
import { type GridData, type Pair, pairOf } from "./model";

export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const between = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];

/** Each corner of a polygon, with the next. */
const edges = (corners: Point[]): [Point, Point][] =>
  corners.map((it, at) => [it, nth(corners, (at + 1) % corners.length)]);

export function nearest<T>(items: Iterable<T>, to: Point, pointOf: (item: T) => Point): T | undefined {
  let [best, least]: [T | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const gap = distance(pointOf(item), to);
    if (gap < least) [best, least] = [item, gap];
  }
  return best;
}

/** The stretches of the level line at `y` that are inside a polygon. */
function spans(outline: Point[], y: number): Point[] {
  const crossings = edges(outline)
    .filter(([a, b]) => a[1] <= y !== b[1] <= y)
    .map(([a, b]) => between(a, b, (y - a[1]) / (b[1] - a[1]))[0])
    .sort((a, b) => a - b);
  return crossings.flatMap((x, at): Point[] => (at % 2 === 0 ? [[x, nth(crossings, at + 1)]] : []));
}

export const encloses = (outline: Point[], [x, y]: Point): boolean =>
  spans(outline, y).some(([from, to]) => from <= x && x <= to);

/** A point well inside a polygon, whatever its shape. */
export function middleOf(outline: Point[]): Point {
  const heights = outline.map((it) => it[1]);
  const y = Math.round((Math.min(...heights) + Math.max(...heights)) / 2);
  const [[from, to] = [0, 0]] = spans(outline, y).sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
  return [Math.round((from + to) / 2), y];
}

export interface Cell {
  name: string;
  centre: Point;
  corners: Point[];
  /** The sides that have another cell across them. */
  sides: Side[];
}

export interface Side {
  pair: Pair;
  cells: [Cell, Cell];
  ends: [Point, Point];
}

export class Grid {
  readonly cells: Cell[];
  readonly sides = new Map<Pair, Side>();
  /** The distance from a cell's centre to its corners. */
  readonly radius: number;

  constructor({ origin, unit, corners, cells }: GridData) {
    const pixels = ([x, y]: Point): Point => [origin[0] + x * unit[0], origin[1] + y * unit[1]];
    const byCentre = new Map<string, Cell>();
    for (const [name, at] of cells) {
      const cell: Cell = { name, centre: pixels(at), corners: corners.map((it) => pixels(plus(at, it))), sides: [] };
      for (const [from, to] of edges(corners)) {
        const other = byCentre.get(String(plus(at, plus(from, to))));
        if (!other) continue;
        const ends: Side["ends"] = [pixels(plus(at, from)), pixels(plus(at, to))];
        const side: Side = { pair: pairOf(name, other.name), cells: [other, cell], ends };
        this.sides.set(side.pair, side);
        for (const it of side.cells) it.sides.push(side);
      }
      byCentre.set(String(at), cell);
    }
    this.cells = [...byCentre.values()];
    this.radius = distance(origin, pixels(nth(corners, 0)));
  }

  cellAt(point: Point): Cell | undefined {
    const cell = nearest(this.cells, point, (it) => it.centre);
    return cell && distance(cell.centre, point) <= this.radius ? cell : undefined;
  }
}

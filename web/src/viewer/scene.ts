/** The JSON that `crates/referee/src/report/scene.rs` and `crates/picture/src/json.rs` write. */

export type Point = [x: number, y: number];
export type Box = [x: number, y: number, width: number, height: number];

/** One thing that is drawn: an image, a line of text, a shape, or a group of marks. */
export type Mark =
  | { image: number; box: Box }
  | { text: string; at: Point; font: string; size: number; fill: string }
  | { path: string; fill: string | null; line: [color: string, width: number] | null }
  | { marks: Mark[]; scale: number; degrees: number; at: Point; opacity: number };

export interface Picture {
  box: Box;
  marks: Mark[];
}

export interface GameMap {
  /** Vassal's name for it. */
  id: string;
  name: string;
  box: Box;
  background: string;
}

/** A picture at a point of a map. `piece` is null for a masked piece, and for what is no piece. */
export type Counter = [picture: number, x: number, y: number, piece: number | null];

/** Something that is on a map from one frame until just before another. */
export interface Pile {
  map: number;
  kind: "board" | "area" | "deck" | "stack";
  from: number;
  to?: number;
  title?: string;
  counters: Counter[];
}

export interface Piece {
  name: string;
  fields: [name: string, value: string][];
}

export type Arrow = [map: number, fromX: number, fromY: number, toX: number, toY: number];

/** One step of a log, or the start of a file. */
export interface Frame {
  title: string;
  turn: number | null;
  fate?: "undo" | "undone";
  chat: [kind: "typed" | "headline" | "report", text: string][];
  arrows: Arrow[];
}

export interface Spot {
  map: string;
  at: Point;
}

/** A finding's mark on a map. */
export interface Pin {
  number: number;
  weight: "error" | "warning" | "note";
  frame: number;
  spot: Spot;
}

/** A way across a map that explains the finding at `spot`. */
export interface Way {
  frame: number;
  spot: Spot;
  map: string;
  points: Point[];
  /** The index of the first point that cannot be entered. */
  blockedAt: number | null;
  isSight: boolean;
}

export interface Scene {
  maps: GameMap[];
  /** In the order of drawing. */
  piles: Pile[];
  pictures: Picture[];
  pieces: Piece[];
  frames: Frame[];
  turns: string[];
  pins: Pin[];
  ways: Way[];
  /** The first frame that is new to the reader. */
  since: number;
}

/** The item that a number in the scene stands for. */
export function nth<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`the scene has no item ${String(index)}`);
  return item;
}

export function isThere(pile: Pile, frame: number): boolean {
  return pile.from <= frame && frame < (pile.to ?? Infinity);
}

export function isGround(pile: Pile): boolean {
  return pile.kind === "board" || pile.kind === "area";
}

/** The rectangle of the map around a pile's pictures. */
export function boxOf(pile: Pile, scene: Scene): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [picture, x, y] of pile.counters) {
    const [dx, dy, width, height] = nth(scene.pictures, picture).box;
    [left, top] = [Math.min(left, x + dx), Math.min(top, y + dy)];
    [right, bottom] = [Math.max(right, x + dx + width), Math.max(bottom, y + dy + height)];
  }
  return [left, top, right - left, bottom - top];
}

export function overlap([x, y, width, height]: Box, [left, top, across, down]: Box): boolean {
  return x <= left + across && left <= x + width && y <= top + down && top <= y + height;
}

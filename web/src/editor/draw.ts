/** Draws a painting over its map. */

import type { Camera } from "../viewer/camera";
import { nth, type Point } from "../viewer/scene";
import type { Cell, Grid } from "./geometry";
import type { MapData, Painting, Terrain, WaySort } from "./model";

const INK = "#1c1813";
const LOOKS: Partial<Record<string, string>> = {
  forest: "#12843a",
  woods: "#12843a",
  mountain: "#5c4a42",
  hills: "#c27a1e",
  marsh: "#1fb3a0",
  desert: "#f0d040",
  water: "#1f6fe0",
  town: "#d92b3a",
};
const OTHERS = ["#9b3fd1", "#ff7a1a", "#e8479b", "#8fbf1f", "#27b9e8", "#6a6ff0", "#7d7d7d", "#a3522b"];
const WAYS: Record<WaySort, string[]> = {
  routes: ["#ff3b1f", "#111111", "#ffb000", "#e8479b"],
  hexsides: ["#0a6cff", "#8a4b12", "#00c8d7", "#9b3fd1"],
};

/** The tint of each terrain. The usual one has none. */
export function terrainColors(terrains: Terrain[]): Map<string, string> {
  const colors = new Map<string, string>();
  for (const [at, { id, look, color }] of terrains.slice(1).entries()) {
    const free = [color, LOOKS[look], ...OTHERS].find((it) => it && ![...colors.values()].includes(it));
    colors.set(id, free ?? nth(OTHERS, at % OTHERS.length));
  }
  return colors;
}

export const wayColor = (sort: WaySort, index: number): string => nth(WAYS[sort], index % WAYS[sort].length);

export class Pen {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
  ) {
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    context.font = "600 12px system-ui, sans-serif";
  }

  private trace(lines: Point[][]): void {
    this.context.beginPath();
    for (const line of lines) {
      for (const [at, point] of line.entries())
        this.context[at === 0 ? "moveTo" : "lineTo"](...this.camera.toScreen(point));
    }
  }

  private fill(outlines: Point[][], fillStyle: string, globalAlpha: number): void {
    this.trace(outlines);
    Object.assign(this.context, { fillStyle, globalAlpha }).fill();
    this.context.globalAlpha = 1;
  }

  private stroke(lines: Point[][], color: string, width: number, hasEdge = true): void {
    this.trace(lines);
    if (hasEdge) Object.assign(this.context, { strokeStyle: "#fff", lineWidth: width + 2 }).stroke();
    Object.assign(this.context, { strokeStyle: color, lineWidth: width }).stroke();
  }

  private label(text: string, at: Point): void {
    Object.assign(this.context, { strokeStyle: "#fff", lineWidth: 3, fillStyle: INK });
    this.context.strokeText(text, ...this.camera.toScreen(at));
    this.context.fillText(text, ...this.camera.toScreen(at));
  }

  boxes({ boxes }: MapData): void {
    for (const [name, [x, y, width, height]] of boxes) {
      this.stroke(
        [
          closed([
            [x, y],
            [x + width, y],
            [x + width, y + height],
            [x, y + height],
          ]),
        ],
        INK,
        1,
      );
      if (this.context.measureText(name).width < width * this.camera.scale)
        this.label(name, [x + width / 2, y + height / 2]);
    }
  }

  grid(grid: Grid, terrains: Terrain[], painting: Painting, tint: number): void {
    const [[left, top, width, height], { radius }] = [this.camera.view, grid];
    const isInView = ({ centre: [x, y] }: Cell): boolean =>
      x > left - radius && x < left + width + radius && y > top - radius && y < top + height + radius;
    const { gone = [], shown = [] } = Object.groupBy(grid.cells.filter(isInView), (it) =>
      painting.missing.has(it.name) ? "gone" : "shown",
    );
    const outlines = (cells: Cell[]): Point[][] => cells.map((it) => closed(it.corners));
    const [size, colors] = [radius * this.camera.scale, terrainColors(terrains)];
    const byTerrain = Map.groupBy(shown, (it) => painting.terrain.get(it.name));
    for (const [id, color] of colors) this.fill(outlines(byTerrain.get(id) ?? []), color, tint);
    this.fill(outlines(gone), "#000", 0.65);
    if (size > 5) this.stroke(outlines(shown), "#c2189b99", 1, false);
    for (const sort of ["hexsides", "routes"] as const) {
      for (const [index, pairs] of [...painting[sort].values()].entries()) {
        const sides = [...pairs].flatMap((it) => grid.sides.get(it) ?? []);
        const lines = sides.map((it) => (sort === "routes" ? it.cells.map(({ centre }) => centre) : it.ends));
        // A later kind is thinner, so that two on one stretch both show.
        this.stroke(lines, wayColor(sort, index), Math.min(Math.max(size / 6, 2), 7) * 0.7 ** index);
      }
    }
    for (const {
      name,
      centre: [x, y],
    } of size > 28 ? shown : []) {
      const terrain = terrains.find(({ id }) => id === painting.terrain.get(name) && colors.has(id));
      this.label(name, [x, y - radius * 0.35]);
      if (terrain) this.label(terrain.name, [x, y + radius * 0.35]);
    }
  }

  areas({ areas, outline }: Painting, tint: number, pointer?: Point): void {
    for (const [index, area] of areas.entries()) {
      this.fill([area.outline], nth(OTHERS, index % OTHERS.length), tint);
      this.stroke([closed(area.outline)], INK, 1.5);
      this.label(area.name, area.at);
    }
    if (outline.length === 0) return;
    this.stroke([pointer ? [...outline, pointer] : outline], "#d92b3a", 2);
    this.stroke([closed(outline.slice(0, 1))], "#d92b3a", 10);
  }
}

const closed = (corners: Point[]): Point[] => [...corners, ...corners.slice(0, 1)];

/** Writes a painting as source: TOML for a grid, and CSV for areas. */

import type { Grid, Side } from "./geometry";
import type { Area, Painting, Terrain, WaySort } from "./model";

const NAMES_IN_A_LINE = 16;

/** Joins sides end to end. Each chain has its sides, and the points that it passes. */
function chains(sides: Side[], endsOf: (side: Side) => string[]): { sides: Side[]; points: string[] }[] {
  const unused = new Map<string, Set<Side>>();
  for (const side of sides) for (const end of endsOf(side)) unused.set(end, (unused.get(end) ?? new Set()).add(side));
  // A chain that starts at a loose end is not cut in two.
  const starts = [...unused].sort(([, a], [, b]) => (b.size % 2) - (a.size % 2));
  return starts.flatMap(([start, around]) => {
    const found = [];
    while (around.size > 0) {
      const chain = { sides: [] as Side[], points: [start] };
      for (let at = start, [side] = around; side; [side] = unused.get(at) ?? []) {
        for (const end of endsOf(side)) unused.get(end)?.delete(side);
        at = endsOf(side).find((end) => end !== at) ?? at;
        chain.sides.push(side);
        chain.points.push(at);
      }
      found.push(chain);
    }
    return found;
  });
}

const list = (items: string[]): string =>
  items.length < 2 ? JSON.stringify(items) : `[\n${items.map((it) => `  ${JSON.stringify(it)},\n`).join("")}]`;

function cellList(names: string[]): string {
  const lines = Map.groupBy(names.sort(), (_, at) => Math.floor(at / NAMES_IN_A_LINE));
  return list([...lines.values()].map((it) => it.join(" ")));
}

export function gridSource(id: string, grid: Grid, terrains: Terrain[], painting: Painting): string {
  const { missing, terrain } = painting;
  const names = grid.cells.map((it) => it.name).filter((it) => !missing.has(it));
  const listed = terrains.slice(1).map(({ id }) => [id, names.filter((it) => terrain.get(it) === id)] as const);
  const ways = (sort: WaySort, write: (sides: Side[]) => string[][]): string[] =>
    [...painting[sort]].map(([kind, pairs]) => {
      const sides = [...grid.sides.values()].filter(
        (it) => pairs.has(it.pair) && it.cells.every(({ name }) => !missing.has(name)),
      );
      return `${sort}.${kind} = ${list(write(sides).map((it) => it.join(" ")))}`;
    });
  return [
    `[maps.${id}]`,
    ...(missing.size > 0 ? [`missing = ${cellList([...missing])}`] : []),
    ...ways("routes", (sides) => chains(sides, (it) => it.cells.map(({ name }) => name)).map((it) => it.points)),
    ...ways("hexsides", (sides) =>
      chains(sides, (it) => it.ends.map(String)).map((it) => it.sides.map(({ pair }) => pair)),
    ),
    "",
    `[maps.${id}.terrain]`,
    ...listed.filter(([, cells]) => cells.length > 0).map(([id, cells]) => `${id} = ${cellList(cells)}`),
    "",
  ].join("\n");
}

export function areaSource(areas: Area[]): string {
  const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
  const rows = areas.map(({ id, name, at, outline }) => [id, quoted(name), ...at, quoted(outline.join(" "))].join());
  return ["id,name,x,y,outline", ...rows, ""].join("\n");
}

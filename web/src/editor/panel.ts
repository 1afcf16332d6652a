/** The editor's tools and buttons, beside the map. */

import { element } from "../viewer/dom";
import { terrainColors, wayColor } from "./draw";
import type { Grid } from "./geometry";
import type { Painting, Terrain, WaySort, Words } from "./model";
import { missingTool, outlineTool, terrainTool, type Tool, wayTool } from "./tools";

/** A list of tools, of which one is in hand. */
export class Toolbox {
  readonly root = element("div", { className: "tools" });
  /** With none, a drag moves the map. */
  tool: Tool | undefined;

  constructor(
    private readonly words: Words,
    private readonly onPick: () => void,
  ) {
    const look = this.button(words.look, undefined);
    look.ariaPressed = "true";
    this.root.append(look);
  }

  private button(name: string, tool: Tool | undefined, color?: string): HTMLButtonElement {
    const swatch = element("i", { hidden: color === undefined });
    swatch.style.background = color ?? "";
    const button = element("button", { ariaPressed: "false" }, swatch, name);
    button.addEventListener("click", () => {
      for (const other of this.root.querySelectorAll("button")) other.ariaPressed = String(other === button);
      this.tool = tool;
      this.onPick();
    });
    return button;
  }

  private group(name: string, ...children: HTMLElement[]): void {
    this.root.append(element("fieldset", {}, element("legend", {}, name), ...children));
  }

  /** `painting` gives the present one, which an undo replaces. */
  addGridTools(grid: Grid, terrains: Terrain[], painting: () => Painting): void {
    const [{ words }, colors] = [this, terrainColors(terrains)];
    const buttons = terrains.map(({ id, name }) => this.button(name, terrainTool(grid, id), colors.get(id)));
    this.group(words.terrain, ...buttons, this.button(words.missing, missingTool(grid), "#222"));
    for (const sort of ["routes", "hexsides"] as const) this.addWayTools(grid, sort, painting);
  }

  private addWayTools(grid: Grid, sort: WaySort, painting: () => Painting): void {
    const button = (kind: string, index: number): HTMLButtonElement =>
      this.button(kind, wayTool(grid, sort, kind), wayColor(sort, index));
    const { newKind, badKind } = this.words;
    const input = element("input", {
      type: "text",
      placeholder: newKind,
      ariaLabel: `${this.words[sort]}: ${newKind}`,
    });
    input.addEventListener("input", () => {
      input.setCustomValidity("");
    });
    input.addEventListener("change", () => {
      const [kind, { routes, hexsides, [sort]: own }] = [
        input.value.trim().toLowerCase().replaceAll(" ", "_"),
        painting(),
      ];
      if (kind === "") return;
      input.setCustomValidity(/^[a-z]\w*$/.test(kind) && !routes.has(kind) && !hexsides.has(kind) ? "" : badKind);
      if (!input.reportValidity()) return;
      const added = button(kind, own.size);
      own.set(kind, new Set());
      input.before(added);
      input.value = "";
      added.click();
    });
    this.group(this.words[sort], ...[...painting()[sort].keys()].map(button), input);
  }

  addAreaTools(): void {
    const { areaName, outline, howToOutline } = this.words;
    const name = element("input", { type: "text", placeholder: areaName, ariaLabel: areaName });
    const tool = outlineTool(() => {
      const { value } = name;
      name.value = "";
      return value;
    });
    this.root.append(element("fieldset", {}, this.button(outline, tool), name), element("p", {}, howToOutline));
  }
}

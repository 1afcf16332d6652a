/** The map editor: it shows what the source says over the picture, lets it be painted, and gives the source back. */

import { Camera } from "../viewer/camera";
import { cleared, element } from "../viewer/dom";
import { watchGestures } from "../viewer/gestures";
import type { Point } from "../viewer/scene";
import { Pen } from "./draw";
import { between, distance, encloses, Grid } from "./geometry";
import { type MapData, type Painting, paintingOf, type Words } from "./model";
import { Toolbox } from "./panel";
import { areaSource, gridSource } from "./source";
import type { Stroke } from "./tools";

/** How many of the screen's pixels a pointer may miss a corner by. */
const REACH = 10;
/** How many of the screen's pixels lie between two points of a stroke. */
const STROKE_STEP = 3;
const MAX_UNDOS = 200;
const USUAL_TINT = "0.45";

export class Editor {
  private readonly dialog = element("dialog", { className: "editor" });
  private readonly canvas = element("canvas", {});
  private readonly readout = element("output", {});
  private readonly erase = element("input", { type: "checkbox" });
  private readonly tint = element("input", { type: "range", min: "0", max: "0.9", step: "0.05" });
  private readonly text = element("textarea", { readOnly: true });
  private readonly picture: HTMLImageElement;
  private readonly camera: Camera;
  private readonly grid: Grid | undefined;
  private readonly toolbox: Toolbox;
  private readonly earlier: Painting[] = [];
  private painting: Painting;
  private stroke: Stroke | undefined;
  private pointer: Point | undefined;
  /** The source as it was last saved. */
  private saved: string;
  private isDue = false;

  constructor(
    private readonly map: MapData,
    name: string,
    picture: HTMLImageElement,
    private readonly words: Words,
  ) {
    this.picture = picture.cloneNode() as HTMLImageElement;
    this.camera = new Camera([0, 0, ...map.size]);
    this.grid = map.grid ? new Grid(map.grid) : undefined;
    this.painting = paintingOf(map);
    this.saved = this.text.value = this.source();
    this.tint.value = map.isScan ? USUAL_TINT : "0";
    this.toolbox = new Toolbox(words, () => {
      if (this.toolbox.tool && this.tint.valueAsNumber === 0) this.tint.value = USUAL_TINT;
      this.redraw();
    });
    if (this.grid && map.grid) this.toolbox.addGridTools(this.grid, map.grid.terrains, () => this.painting);
    if (map.areas) this.toolbox.addAreaTools();
    const close = element(
      "button",
      {
        onclick: () => {
          this.dialog.close();
        },
      },
      words.close,
    );
    const controls = map.grid || map.areas ? this.controls() : [];
    this.dialog.ariaLabel = name;
    this.dialog.append(
      element("aside", {}, element("h2", {}, name), close, element("p", {}, words.howToMove), ...controls),
      element("div", { className: "view" }, this.picture, this.canvas, this.readout),
    );
    document.body.append(this.dialog);
    this.watchPointer();
    new ResizeObserver(this.redraw).observe(this.canvas);
    addEventListener("beforeunload", (event) => {
      if (this.source() !== this.saved) event.preventDefault();
    });
  }

  open(): void {
    this.dialog.showModal();
  }

  private get file(): string {
    return this.map.id + (this.grid ? ".toml" : ".csv");
  }

  private source(): string {
    const { map, grid, painting } = this;
    return grid && map.grid ? gridSource(map.id, grid, map.grid.terrains, painting) : areaSource(painting.areas);
  }

  private controls(): HTMLElement[] {
    const { words, file } = this;
    const table = `[tables.areas]\nrows = "${file}"\nfields.x = "number"\nfields.y = "number"\nfields.outline = "text"`;
    this.tint.addEventListener("input", this.redraw);
    this.text.ariaLabel = words.source;
    this.dialog.addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
      if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping) this.undo();
    });
    return [
      this.toolbox.root,
      element("label", {}, this.erase, words.erase),
      element("label", {}, words.tint, this.tint),
      element("button", { onclick: this.undo }, words.undo),
      element("button", { className: "save", onclick: this.save }, `${words.save} ${file}`),
      element("p", {}, this.grid ? words.howToInclude : words.howToUseRows),
      element("pre", {}, this.grid ? `include = ["${file}"]` : table),
      element("details", {}, element("summary", {}, words.source), this.text),
    ];
  }

  private readonly undo = (): void => {
    const before = this.earlier.pop();
    if (!before) return;
    // A kind that has been added since keeps its button.
    for (const sort of ["routes", "hexsides"] as const) {
      for (const kind of this.painting[sort].keys()) before[sort].set(kind, before[sort].get(kind) ?? new Set());
    }
    this.painting = before;
    this.endStroke();
  };

  private readonly save = (): void => {
    this.saved = this.source();
    const href = URL.createObjectURL(new Blob([this.saved], { type: "application/octet-stream" }));
    element("a", { href, download: this.file }).click();
  };

  private readonly endStroke = (): void => {
    [this.stroke, this.text.value] = [undefined, this.source()];
    this.redraw();
  };

  private watchPointer(): void {
    const { canvas, camera, toolbox } = this;
    const pointOf = (event: MouseEvent): Point => camera.toMap([event.offsetX, event.offsetY]);
    watchGestures(canvas, {
      pan: (by) => {
        if (!this.stroke) camera.pan(by);
      },
      zoom: (factor, around) => {
        camera.zoom(factor, around);
        this.redraw();
      },
      tap: this.redraw,
    });
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
    });
    canvas.addEventListener("pointerdown", (event) => {
      [this.pointer, this.stroke] = [pointOf(event), undefined];
      if (!toolbox.tool || event.button !== 0 || !event.isPrimary) return;
      if (this.earlier.push(structuredClone(this.painting)) > MAX_UNDOS) this.earlier.shift();
      const erases = event.shiftKey || this.erase.checked;
      this.stroke = { painting: this.painting, erases, isDrag: false, reach: REACH / camera.scale };
      toolbox.tool(this.stroke, this.pointer);
      this.stroke.isDrag = true;
      this.redraw();
    });
    canvas.addEventListener("pointermove", (event) => {
      // Any button but the first moves the map.
      if (event.buttons > 1) camera.pan([event.movementX, event.movementY]);
      const [from, to] = [this.pointer ?? pointOf(event), pointOf(event)];
      const steps = Math.ceil((distance(from, to) * camera.scale) / STROKE_STEP);
      for (let step = 1; this.stroke && step <= steps; step++)
        toolbox.tool?.(this.stroke, between(from, to, step / steps));
      this.pointer = to;
      this.redraw();
    });
    for (const end of ["pointerup", "pointercancel"]) canvas.addEventListener(end, this.endStroke);
  }

  private readonly redraw = (): void => {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      if (this.canvas.clientWidth > 0) this.draw();
    });
  };

  private draw(): void {
    const { camera, canvas, grid, map, painting, pointer } = this;
    camera.resize(canvas.clientWidth, canvas.clientHeight);
    this.picture.style.transform = `matrix(${String([camera.scale, 0, 0, camera.scale, ...camera.toScreen([0, 0])])})`;
    const [pen, tint] = [
      new Pen(cleared(canvas, canvas.clientWidth, canvas.clientHeight), camera),
      this.tint.valueAsNumber,
    ];
    if (tint > 0) {
      if (grid && map.grid) pen.grid(grid, map.grid.terrains, painting, tint);
      pen.areas(painting, tint, pointer);
      pen.boxes(map);
    }
    if (!pointer) return;
    const cell = grid?.cellAt(pointer)?.name;
    const terrain = map.grid?.terrains.find(({ id }) => id === painting.terrain.get(cell ?? ""));
    const area = painting.areas.find((it) => encloses(it.outline, pointer));
    const parts = [`[${pointer.map(Math.floor).join(", ")}]`, cell, terrain?.name, area?.name];
    this.readout.value = parts.filter(Boolean).join(" · ");
  }
}

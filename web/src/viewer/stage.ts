/** Draws one frame of one map, and says what lies under a point. */

import { Camera } from "./camera";
import { cleared, find } from "./dom";
import { drawMarks } from "./draw";
import type { Images } from "./images";
import { drawArrow, drawHighlight, drawPin, drawRing, drawWay, PIN_RADIUS } from "./overlays";
import { type Arrow, type Box, boxOf, isGround, isThere, nth, overlap } from "./scene";
import type { Pile, Pin, Point, Scene } from "./scene";

/** A step that changes more piles than this is housekeeping, and framing them all would hide the map. */
const MAX_HIGHLIGHTS = 24;
/** If a step has more ways than this, only those of the finding that was followed are drawn. */
const MAX_WAYS = 4;
const MAX_PINS_TOGETHER = 5;
/** How many pixels a finger may miss by. */
const REACH = 6;

/** What to show. */
export interface Shot {
  map: number;
  frame: number;
  arrows: Arrow[];
  /** Whether to frame the piles that the step changed. */
  marksChanges: boolean;
  showsOwners: boolean;
  ring?: Point;
}

export class Stage {
  readonly canvas: HTMLCanvasElement;
  /** The boards, which are slow to draw and seldom change, have a canvas of their own. */
  private readonly ground: HTMLCanvasElement;
  private groundKey = "";
  private readonly cameras: Camera[];
  private readonly boxes: Map<Pile, Box>;
  private pins: [Pin, Point][] = [];
  private isDue = false;

  constructor(
    root: Element,
    private readonly scene: Scene,
    private readonly images: Images,
    readonly shot: Shot,
  ) {
    this.canvas = find(root, "canvas.pieces", HTMLCanvasElement);
    this.ground = find(root, "canvas.ground", HTMLCanvasElement);
    this.cameras = scene.maps.map((map) => new Camera(map.box));
    this.boxes = new Map(scene.piles.map((pile) => [pile, boxOf(pile, scene)]));
    new ResizeObserver(this.redraw).observe(this.canvas);
  }

  get camera(): Camera {
    const camera = nth(this.cameras, this.shot.map);
    if (this.canvas.clientWidth > 0) camera.resize(this.canvas.clientWidth, this.canvas.clientHeight);
    return camera;
  }

  /** Draws the shot before the screen is next refreshed. */
  readonly redraw = (): void => {
    if (this.isDue) return;
    [this.isDue, this.canvas.ariaBusy] = [true, "true"];
    requestAnimationFrame(() => {
      this.isDue = false;
      if (this.canvas.clientWidth > 0 && this.canvas.clientHeight > 0) this.draw();
    });
  };

  boxOf(pile: Pile): Box {
    return this.boxes.get(pile) ?? boxOf(pile, this.scene);
  }

  /** The stacks and decks under a point of the screen, top first. */
  pilesAt(point: Point): Pile[] {
    const { camera } = this;
    const [[x, y], reach] = [camera.toMap(point), REACH / camera.scale];
    const within = (box: Box): Pile[] => this.pilesIn(box).filter((pile) => !isGround(pile));
    const exact = within([x, y, 0, 0]);
    return (exact.length > 0 ? exact : within([x - reach, y - reach, 2 * reach, 2 * reach])).reverse();
  }

  pinAt([x, y]: Point): Pin | undefined {
    return this.pins.find(([, at]) => Math.hypot(at[0] - x, at[1] - y) <= PIN_RADIUS + REACH / 2)?.[0];
  }

  private pilesIn(box: Box): Pile[] {
    const { map, frame } = this.shot;
    return this.scene.piles.filter((it) => isThere(it, frame) && it.map === map && overlap(this.boxOf(it), box));
  }

  private draw(): void {
    const { camera, images, shot } = this;
    const [piles, misses] = [this.pilesIn(camera.view), images.misses];
    const ground = piles.filter((it) => it.kind === "board" || (it.kind === "area" && shot.showsOwners));
    const key = JSON.stringify([shot.map, camera.view, devicePixelRatio, ground.map((it) => it.counters)]);
    const isNewGround = key !== this.groundKey;
    if (isNewGround) {
      const { background, box } = nth(this.scene.maps, shot.map);
      const context = this.begin(this.ground);
      context.fillStyle = background;
      context.fillRect(...this.onScreen(box));
      this.drawPiles(context, ground);
      this.groundKey = images.misses > misses ? "" : key;
    }
    const [context, pieces] = [this.begin(this.canvas), piles.filter((it) => !isGround(it))];
    this.drawPiles(context, pieces);
    this.drawOverlays(context, pieces);
    if (images.misses > misses) images.onNext(this.redraw);
    else if (isNewGround) images.trim();
    this.canvas.ariaBusy = String(images.misses > misses);
  }

  private begin(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    return cleared(canvas, canvas.clientWidth, canvas.clientHeight);
  }

  private onScreen([x, y, width, height]: Box): Box {
    const { camera } = this;
    return [...camera.toScreen([x, y]), width * camera.scale, height * camera.scale];
  }

  private drawPiles(context: CanvasRenderingContext2D, piles: Pile[]): void {
    const { view, scale } = this.camera;
    const [[left, top, width, height], pixels] = [view, scale * devicePixelRatio];
    context.save();
    for (const [picture, x, y] of piles.flatMap((pile) => pile.counters)) {
      context.setTransform(pixels, 0, 0, pixels, (x - left) * pixels, (y - top) * pixels);
      const visible: Box = [left - x, top - y, width, height];
      drawMarks(context, nth(this.scene.pictures, picture).marks, this.images, pixels, visible);
    }
    context.restore();
  }

  private drawOverlays(context: CanvasRenderingContext2D, piles: Pile[]): void {
    const { camera, scene, shot } = this;
    const isUndone = shot.marksChanges && nth(scene.frames, shot.frame).fate !== undefined;
    const changed = piles.filter((pile) => shot.marksChanges && pile.from === shot.frame && pile.from > 0);
    for (const pile of changed.length <= MAX_HIGHLIGHTS ? changed : []) {
      drawHighlight(context, this.onScreen(this.boxOf(pile)), isUndone);
    }
    for (const [map, x, y, ...to] of shot.arrows) {
      if (map === shot.map) drawArrow(context, camera.toScreen([x, y]), camera.toScreen(to), isUndone);
    }
    if (shot.ring) drawRing(context, camera.toScreen(shot.ring), Math.max(40, 110 * camera.scale));

    const { id } = nth(scene.maps, shot.map);
    const ways = scene.ways.filter((it) => it.map === id && it.frame === shot.frame);
    for (const way of ways.filter((it) => ways.length <= MAX_WAYS || String(it.spot.at) === String(shot.ring))) {
      drawWay(
        context,
        way.points.map((it) => camera.toScreen(it)),
        way,
      );
    }

    // The last frame has every pin, and another only its own.
    const pins = scene.pins.filter(
      (it) => it.spot.map === id && [it.frame, scene.frames.length - 1].includes(shot.frame),
    );
    this.pins = [];
    for (const together of Map.groupBy(pins, (pin) => String(pin.spot.at)).values()) {
      together.slice(0, MAX_PINS_TOGETHER).forEach((pin, index, { length }) => {
        const point = camera.toScreen(pin.spot.at);
        const centre: Point = [point[0] + (2 * index - length + 1) * (PIN_RADIUS + 1), point[1] - 3 * PIN_RADIUS];
        drawPin(context, pin, centre, point);
        this.pins.push([pin, centre]);
      });
    }
  }
}

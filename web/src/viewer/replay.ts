/** The state of the replay, which is a frame and a map, and the ways to change it. */

import { Chat } from "./chat";
import { find } from "./dom";
import { watchGestures } from "./gestures";
import type { Images } from "./images";
import { Inspector } from "./inspector";
import { isGround, isThere, nth, overlap, type Point, type Scene, type Spot } from "./scene";
import { Stage } from "./stage";

const PLAY_INTERVAL = 900;
/** The most moves that the first picture shows at once. */
const MAX_OVERVIEW_ARROWS = 150;
/** The least scale at which a link shows its place. */
const CLOSE_SCALE = 0.4;

export class Replay {
  readonly stage: Stage;
  readonly inspector: Inspector;
  /** The frames in which a turn starts. */
  readonly turnStarts: number[];
  private readonly chat: Chat;
  private timer?: number;
  /** Called when the frame, the map or the playing has changed. */
  onChange = (): void => undefined;

  constructor(
    root: HTMLElement,
    readonly scene: Scene,
    images: Images,
    showFinding: (number: number) => void,
  ) {
    const { frames } = scene;
    this.turnStarts = [...frames.keys()].filter((it) => frames[it]?.turn !== frames[it - 1]?.turn);
    // The first picture is the last position, with all the moves on its boards that are new to the reader.
    const boardsLaid = scene.piles.filter((it) => it.kind === "board").map((it) => it.from);
    const moves = frames.slice(Math.max(scene.since, ...boardsLaid)).flatMap((it) => (it.fate ? [] : it.arrows));
    this.stage = new Stage(root, scene, images, {
      map: busiestMap(scene),
      frame: this.last,
      arrows: moves.slice(-MAX_OVERVIEW_ARROWS),
      marksChanges: false,
      showsOwners: true,
    });
    this.inspector = new Inspector(root, scene, images);
    this.chat = new Chat(root, frames, (frame) => {
      this.goTo(frame);
    });
    this.chat.show(this.last);
    watchGestures(find(root, "canvas.pieces", HTMLElement), {
      pan: (by) => {
        this.pan(by);
      },
      zoom: (factor, around) => {
        this.zoom(factor, around);
      },
      tap: (at) => {
        const pin = this.stage.pinAt(at);
        if (pin) showFinding(pin.number);
        else this.inspector.show(this.stage.pilesAt(at));
      },
    });
  }

  get frame(): number {
    return this.stage.shot.frame;
  }

  get last(): number {
    return this.scene.frames.length - 1;
  }

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  /** Stops playing and shows a frame, at `spot` or else where something happens in it. */
  goTo(frame: number, spot?: Spot): void {
    this.pause();
    this.show(frame, spot);
  }

  /** Goes to the start of the next turn, or back to the last start of one. */
  jumpTurn(direction: 1 | -1): void {
    const [next, previous] = [
      this.turnStarts.find((it) => it > this.frame),
      this.turnStarts.findLast((it) => it < this.frame),
    ];
    this.goTo(direction > 0 ? (next ?? this.last) : (previous ?? 0));
  }

  /** Plays on. From the end, it plays what is new to the reader. */
  play(): void {
    this.goTo(this.frame < this.last ? this.frame + 1 : Math.min(this.scene.since, this.last) - 1);
    this.timer = window.setInterval(() => {
      if (this.frame < this.last) this.show(this.frame + 1);
      if (this.frame === this.last) this.pause();
    }, PLAY_INTERVAL);
    this.onChange();
  }

  pause(): void {
    if (!this.isPlaying) return;
    clearInterval(this.timer);
    this.timer = undefined;
    this.onChange();
  }

  chooseMap(map: number): void {
    Object.assign(this.stage.shot, { map, ring: undefined });
    this.refresh();
  }

  pan(by: Point): void {
    this.stage.camera.pan(by);
    this.stage.redraw();
  }

  zoom(factor: number, around?: Point): void {
    this.stage.camera.zoom(factor, around);
    this.stage.redraw();
  }

  private show(wanted: number, spot?: Spot): void {
    const { scene, stage } = this;
    const frame = Math.min(Math.max(wanted, 0), this.last);
    const map = scene.maps.findIndex((it) => it.id === spot?.map);
    Object.assign(stage.shot, { frame, arrows: nth(scene.frames, frame).arrows, marksChanges: true, ring: undefined });
    if (spot && map >= 0) {
      Object.assign(stage.shot, { map, ring: spot.at });
      stage.camera.lookAt(spot.at, CLOSE_SCALE);
    } else if (frame > 0) {
      this.follow(frame);
    }
    this.chat.show(frame);
    this.refresh();
  }

  /** Brings something that changes in the frame into view, unless there is such a thing in view. */
  private follow(frame: number): void {
    const { stage } = this;
    const changed = this.scene.piles.filter((it) => !isGround(it) && (it.from === frame || it.to === frame));
    const here = changed.filter((it) => it.map === stage.shot.map);
    const candidates =
      here.some((it) => it.from === frame) || !changed.some((it) => it.from === frame) ? here : changed;
    const arrivals = candidates.filter((it) => it.from === frame && it.counters.length > 0);
    const [first] = arrivals.length > 0 ? arrivals : candidates;
    if (!first) return;
    stage.shot.map = first.map;
    const { view } = stage.camera;
    if ([first, ...arrivals].some((it) => it.map === first.map && overlap(stage.boxOf(it), view))) return;
    const [x, y, width, height] = stage.boxOf(first);
    if (Number.isFinite(x)) stage.camera.lookAt([x + width / 2, y + height / 2]);
  }

  private refresh(): void {
    this.inspector.show([]);
    this.stage.redraw();
    this.onChange();
  }
}

/** The map with the most stacks in the end, or the first of several. */
function busiestMap({ maps, piles, frames }: Scene): number {
  const stacks = piles.filter((it) => it.kind === "stack" && isThere(it, frames.length - 1));
  const counts = maps.map((_, map) => stacks.filter((it) => it.map === map).length);
  return counts.indexOf(Math.max(...counts));
}

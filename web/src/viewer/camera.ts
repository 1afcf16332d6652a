/** The part of a map that is in view. */

import type { Box, Point } from "./scene";

const MAX_SCALE = 4;
/** A small map is not blown up to fill the screen. */
const MAX_FIT_SCALE = 1.5;

export class Camera {
  /** The point of the map in the middle of the view. */
  private centre: Point = [0, 0];
  private size: Point = [1, 1];
  /** Whether the reader has yet to pan or zoom, so that the whole map stays in view. */
  private isFitted = true;
  /** The screen's pixels for each of the map's. */
  scale = 1;

  constructor(private readonly map: Box) {}

  /** The part of the map that is in view. */
  get view(): Box {
    const [width, height] = [this.size[0] / this.scale, this.size[1] / this.scale];
    return [this.centre[0] - width / 2, this.centre[1] - height / 2, width, height];
  }

  private get fitScale(): number {
    return Math.min(this.size[0] / this.map[2], this.size[1] / this.map[3], MAX_FIT_SCALE);
  }

  resize(width: number, height: number): void {
    this.size = [width, height];
    if (this.isFitted) this.fit();
  }

  fit(): void {
    const [x, y, width, height] = this.map;
    [this.centre, this.scale, this.isFitted] = [[x + width / 2, y + height / 2], this.fitScale, true];
  }

  toMap([x, y]: Point): Point {
    const [left, top] = this.view;
    return [left + x / this.scale, top + y / this.scale];
  }

  toScreen([x, y]: Point): Point {
    const [left, top] = this.view;
    return [(x - left) * this.scale, (y - top) * this.scale];
  }

  /** Drags the map by so many pixels of the screen. */
  pan([x, y]: Point): void {
    this.lookAt([this.centre[0] - x / this.scale, this.centre[1] - y / this.scale]);
  }

  /** Zooms by `factor`, and keeps the map still under a point of the screen. */
  zoom(factor: number, [x, y]: Point = [this.size[0] / 2, this.size[1] / 2]): void {
    const fixed = this.toMap([x, y]);
    this.scale = Math.min(Math.max(this.scale * factor, this.fitScale / 2), MAX_SCALE);
    const [movedX, movedY] = this.toScreen(fixed);
    this.pan([x - movedX, y - movedY]);
  }

  /** Centres the view on a point, at no less than `scale`. */
  lookAt(point: Point, scale = 0): void {
    [this.centre, this.scale, this.isFitted] = [point, Math.max(this.scale, scale), false];
  }
}

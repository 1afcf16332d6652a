/** Turns the mouse, the wheel and fingers into pans, zooms and taps. */

import type { Point } from "./scene";

/** How many pixels a pointer may slip and still make a tap. */
const SLIP = 6;
const WHEEL_LINE = 33;

export interface Gestures {
  pan(by: Point): void;
  zoom(factor: number, around: Point): void;
  tap(at: Point): void;
}

export function watchGestures(surface: HTMLElement, on: Gestures): void {
  const pointers = new Map<number, Point>();
  let travel = 0;
  const pointOf = (event: MouseEvent): Point => [event.offsetX, event.offsetY];
  /** The middle of the first two pointers, and the distance between them. */
  const grip = (): [Point, number] => {
    const [[x, y] = [0, 0], [otherX, otherY] = [x, y]] = pointers.values();
    return [[(x + otherX) / 2, (y + otherY) / 2], Math.hypot(x - otherX, y - otherY)];
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    travel = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, pointOf(event));
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [from, oldSpread] = grip();
    pointers.set(event.pointerId, pointOf(event));
    const [to, spread] = grip();
    travel += Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (travel <= SLIP) return;
    on.pan([to[0] - from[0], to[1] - from[1]]);
    if (oldSpread > 0 && spread > 0) on.zoom(spread / oldSpread, to);
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travel <= SLIP) on.tap(pointOf(event));
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
      // A pinch on a touchpad comes as small turns of the wheel, with Control.
      on.zoom(2 ** (-pixels / (event.ctrlKey ? 100 : 400)), pointOf(event));
    },
    { passive: false },
  );
}

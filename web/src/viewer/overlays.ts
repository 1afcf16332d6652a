/** The marks that the viewer adds over a map. They keep their size at any zoom, so points are the screen's. */

import { type Box, nth, type Pin, type Point, type Way } from "./scene";

const OUTLINE = "#1c1813";
const FRESH = "#ffd23c";
const UNDONE = "#d9d4c9";
const OPEN = "#4fe0ff";
const BLOCKED = "#ff5a4d";
const PIN_COLORS = { error: "#b8162a", warning: "#8f5000", note: "#4f5d70" };
export const PIN_RADIUS = 11;

/** Strokes the path in `color`, with a dark edge so that it shows on any board. */
function strokeEdged(context: CanvasRenderingContext2D, color: string, width: number): void {
  for (const [strokeStyle, lineWidth] of [
    [OUTLINE, width + 2.5],
    [color, width],
  ]) {
    Object.assign(context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
    context.stroke();
  }
}

export function drawArrow(context: CanvasRenderingContext2D, from: Point, to: Point, isUndone: boolean): void {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const head = Math.min(11, length / 2.5);
  context.save();
  context.translate(...from);
  context.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
  // It stops short, to leave the piece in sight.
  const tip = length - Math.min(12, length / 5);
  context.beginPath();
  context.moveTo(0, 0);
  context.lineTo(tip, 0);
  context.setLineDash(isUndone ? [5, 8] : []);
  strokeEdged(context, isUndone ? UNDONE : FRESH, 3);
  context.setLineDash([]);
  context.beginPath();
  context.moveTo(tip - head, -head * 0.7);
  context.lineTo(tip, 0);
  context.lineTo(tip - head, head * 0.7);
  strokeEdged(context, isUndone ? UNDONE : FRESH, 3);
  context.restore();
}

/** Draws a way through `points`. One that is blocked is dashed, with a cross where it stops. */
export function drawWay(context: CanvasRenderingContext2D, points: Point[], { blockedAt, isSight }: Way): void {
  context.beginPath();
  for (const point of isSight ? [nth(points, 0), nth(points, points.length - 1)] : points) context.lineTo(...point);
  context.setLineDash(blockedAt === null ? [] : [6, 9]);
  strokeEdged(context, blockedAt === null ? OPEN : BLOCKED, 4);
  context.setLineDash([]);
  if (blockedAt === null) return;
  const [left, entered] = [nth(points, blockedAt - 1), nth(points, blockedAt)];
  const [x, y, arm] = [(left[0] + entered[0]) / 2, (left[1] + entered[1]) / 2, 8];
  context.beginPath();
  for (const slope of [arm, -arm]) {
    context.moveTo(x - arm, y - slope);
    context.lineTo(x + arm, y + slope);
  }
  strokeEdged(context, "#fff", 4);
}

/** Frames a pile that has just changed. */
export function drawHighlight(context: CanvasRenderingContext2D, [x, y, width, height]: Box, isUndone: boolean): void {
  context.beginPath();
  context.roundRect(x - 2, y - 2, width + 4, height + 4, 3);
  strokeEdged(context, isUndone ? UNDONE : FRESH, 1.5);
}

/** Rings the place that a link led to. */
export function drawRing(context: CanvasRenderingContext2D, at: Point, radius: number): void {
  context.beginPath();
  context.arc(...at, radius, 0, 2 * Math.PI);
  strokeEdged(context, "#fff", 3);
}

export function drawPin(context: CanvasRenderingContext2D, pin: Pin, centre: Point, point: Point): void {
  context.beginPath();
  context.moveTo(...point);
  context.lineTo(...centre);
  strokeEdged(context, "#fff", 1.5);
  context.beginPath();
  context.arc(...centre, PIN_RADIUS, 0, 2 * Math.PI);
  context.fillStyle = PIN_COLORS[pin.weight];
  context.fill();
  Object.assign(context, { strokeStyle: "#fff", lineWidth: 2, fillStyle: "#fff" });
  Object.assign(context, { font: "bold 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  context.stroke();
  context.fillText(String(pin.number), centre[0], centre[1] + 1);
}

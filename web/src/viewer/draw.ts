/** Draws pictures on a canvas. */

import { cleared } from "./dom";
import type { Images } from "./images";
import { type Box, type Mark, overlap, type Picture } from "./scene";

/** Text of fewer pixels than this cannot be read, and a grid may have thousands of names. */
const MIN_TEXT_SIZE = 3;

const paths = new WeakMap<Mark, Path2D>();

/**
 * Draws marks at the context's origin, where a unit is `scale` pixels of the screen. Text outside
 * `visible` is left out.
 */
export function drawMarks(
  context: CanvasRenderingContext2D,
  marks: Mark[],
  images: Images,
  scale: number,
  visible?: Box,
): void {
  for (const mark of marks) {
    if ("image" in mark) {
      const bitmap = images.get(mark.image, mark.box[2], mark.box[3], scale);
      if (bitmap) context.drawImage(bitmap, ...mark.box);
    } else if ("text" in mark) {
      const reach = mark.size * mark.text.length;
      const box: Box = [mark.at[0] - reach, mark.at[1] - mark.size, 2 * reach, 2 * mark.size];
      if (mark.size * scale < MIN_TEXT_SIZE || (visible && !overlap(box, visible))) continue;
      Object.assign(context, { font: mark.font, fillStyle: mark.fill, textAlign: "center", fontKerning: "none" });
      context.fillText(mark.text, ...mark.at);
    } else if ("path" in mark) {
      const path = paths.get(mark) ?? new Path2D(mark.path);
      paths.set(mark, path);
      if (mark.fill) {
        context.fillStyle = mark.fill;
        context.fill(path);
      }
      if (mark.line) {
        [context.strokeStyle, context.lineWidth] = mark.line;
        context.stroke(path);
      }
    } else {
      context.save();
      context.translate(...mark.at);
      context.rotate((mark.degrees * Math.PI) / 180);
      context.scale(mark.scale, mark.scale);
      context.globalAlpha *= mark.opacity;
      drawMarks(context, mark.marks, images, scale * mark.scale);
      context.restore();
    }
  }
}

/** Fills a canvas that is `width` wide with one picture, and again as its images arrive. */
export function drawAlone(canvas: HTMLCanvasElement, picture: Picture, width: number, images: Images): void {
  const [x, y, across, down] = picture.box;
  const [scale, misses] = [width / Math.max(across, 1), images.misses];
  const context = cleared(canvas, width, down * scale);
  context.scale(scale, scale);
  context.translate(-x, -y);
  drawMarks(context, picture.marks, images, scale * devicePixelRatio);
  canvas.ariaBusy = String(images.misses > misses);
  if (images.misses > misses) {
    images.onNext(() => {
      requestAnimationFrame(() => {
        drawAlone(canvas, picture, width, images);
      });
    });
  }
}

/** Opens a stack: lists its pieces, each with its fields. */

import { element, find } from "./dom";
import { drawAlone } from "./draw";
import type { Images } from "./images";
import { type Counter, nth, type Pile, type Scene } from "./scene";

/** The longest side of a counter, and of a card or another large piece that is shown alone. */
const SIDE = 72;
const LARGE_SIDE = 220;

export class Inspector {
  private readonly panel: HTMLElement;
  private readonly masked: string;

  constructor(
    root: HTMLElement,
    private readonly scene: Scene,
    private readonly images: Images,
  ) {
    this.panel = find(root, ".inspector", HTMLElement);
    this.masked = root.dataset.masked ?? "";
  }

  /** Shows the piles, or closes if there are none. */
  show(piles: Pile[]): void {
    const counters = piles.flatMap((pile) => pile.counters.toReversed().slice(0, pile.kind === "deck" ? 1 : undefined));
    const title = piles.find((pile) => pile.title)?.title;
    const rows = counters.map((counter, index) =>
      this.row(counter, counters.length === 1, index === 0 && counters.length <= 2),
    );
    find(this.panel, "div", HTMLElement).replaceChildren(...(title ? [element("h3", {}, title)] : []), ...rows);
    this.panel.hidden = piles.length === 0;
    this.panel.scrollTop = 0;
  }

  private row([number, , , index]: Counter, isAlone: boolean, open: boolean): HTMLElement {
    const [picture, piece] = [nth(this.scene.pictures, number), index === null ? null : nth(this.scene.pieces, index)];
    const [, , across, down] = picture.box;
    const width = across * Math.min(1, (isAlone ? LARGE_SIDE : SIDE) / Math.max(across, down));
    const canvas = element("canvas", { ariaHidden: "true" });
    canvas.style.width = `${String(width)}px`;
    drawAlone(canvas, picture, width, this.images);
    const fields = piece?.fields.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]) ?? [];
    const summary = element("summary", {}, canvas, piece?.name ?? this.masked);
    return element("details", { open }, summary, ...(fields.length > 0 ? [element("dl", {}, ...fields)] : []));
  }
}

/** Lists the steps around the current one, with their lines of chat. */

import { element, find } from "./dom";
import { type Frame, nth } from "./scene";

/** How many steps are listed on each side, since a log may have thousands. */
const AROUND = 15;

export class Chat {
  private readonly list: HTMLElement;
  private rows = new Map<number, HTMLElement>();
  private current?: HTMLElement;

  constructor(
    private readonly root: HTMLElement,
    private readonly frames: Frame[],
    private readonly goTo: (frame: number) => void,
  ) {
    this.list = find(root, ".chat", HTMLElement);
    new ResizeObserver(() => {
      this.scroll();
    }).observe(this.list);
  }

  show(frame: number): void {
    const [first, end] = [Math.max(0, frame - AROUND), Math.min(this.frames.length, frame + AROUND + 1)];
    const numbers = Array.from({ length: end - first }, (_, index) => first + index);
    this.rows = new Map(numbers.map((it) => [it, this.rows.get(it) ?? this.row(it)]));
    for (const [number, row] of this.rows) row.ariaCurrent = number === frame ? "step" : null;
    this.list.replaceChildren(...this.rows.values());
    this.current = this.rows.get(frame);
    this.scroll();
  }

  private scroll(): void {
    const { current, list } = this;
    if (current) list.scrollTop = current.offsetTop - Math.max(0, (list.clientHeight - current.offsetHeight) / 2);
  }

  private row(number: number): HTMLElement {
    const { title, fate, chat } = nth(this.frames, number);
    const mark = fate ? [element("mark", {}, this.root.dataset[fate] ?? "")] : [];
    const lines = chat.map(([className, text]) => element("p", { className }, text));
    const onclick = (): void => {
      if (getSelection()?.isCollapsed !== false) this.goTo(number);
    };
    return element("li", { className: fate ?? "", onclick }, element("small", {}, title, ...mark), ...lines);
  }
}

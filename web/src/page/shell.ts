/** The parts of the page around the viewer: messages, progress, offers and dialogues. */

import { element, find } from "../viewer/dom";
import type { Dropped } from "./items";
import { Notice } from "./notice";
import { words } from "./words";

export function part<T extends Element>(id: string, type: new () => T): T {
  return find(document, `#${id}`, type);
}

/** A sentence, with what is in backticks as code. */
function prose(text: string): HTMLElement {
  return element("p", {}, ...text.split("`").map((it, index) => (index % 2 ? element("code", {}, it) : it)));
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick }, label);
}

/** A button that saves a file. */
export function download({ path, file }: Dropped): HTMLButtonElement {
  const save = button(words().download(path), () => {
    const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
    element("a", { href, download: path }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  return Object.assign(save, { className: "primary" });
}

export function banner(text: string, ...buttons: HTMLElement[]): HTMLElement {
  return element("div", { className: "banner" }, prose(text), ...buttons);
}

/** Shows why a job failed, or with no error takes the last message away. */
export function showError(error?: unknown): void {
  const close = button(words().close, () => showError());
  part("error", HTMLElement).replaceChildren(...(error === undefined ? [] : [banner(explain(error), close)]));
}

function explain(error: unknown): string {
  // Liege's own messages come from the worker as strings.
  if (typeof error === "string") return error;
  if (error instanceof Notice) return error.message;
  const { name, message } = error instanceof Error ? error : new Error();
  return ["NotReadableError", "NotFoundError"].includes(name) ? words().changedOnDisk : words().crashed(message);
}

/** Shows what is being done, or with no `task` that nothing is. */
export function showProgress(task?: string): void {
  part("progress", HTMLElement).hidden = task === undefined;
  part("task", HTMLElement).textContent = task ?? "";
  part("bar", HTMLProgressElement).removeAttribute("value");
  part("view", HTMLElement).ariaBusy = String(task !== undefined);
}

/** Opens a dialogue. Resolves to whether it was closed by `accept`, if that is one of its buttons. */
export function ask(title: string, content: (HTMLElement | string)[], accept?: HTMLButtonElement): Promise<boolean> {
  const [dialog, heading] = [element("dialog", {}), element("h2", { id: "question" }, title)];
  const leave = button(accept ? words().cancel : words().close, () => dialog.close());
  accept?.addEventListener("click", () => dialog.close("yes"));
  const body = content.map((it) => (typeof it === "string" ? prose(it) : it));
  dialog.append(heading, ...body, element("div", { className: "buttons" }, leave, ...(accept ? [accept] : [])));
  dialog.setAttribute("aria-labelledby", heading.id);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

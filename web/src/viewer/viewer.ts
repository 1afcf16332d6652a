/**
 * Brings to life the markup that `templates/report` writes: its tabs, its links, its replay and its gallery.
 *
 * The viewer has no words of its own and no library, since its compiled script is kept in the
 * repository and goes into every report.
 */

import { connectControls } from "./controls";
import { find } from "./dom";
import { connectGallery } from "./gallery";
import { Images, type ImageSource } from "./images";
import { Replay } from "./replay";
import type { Scene, Spot } from "./scene";

const COPIED_INTERVAL = 2000;

/** Starts the viewer inside `parent`. Returns the function that stops it. */
export function mount(parent: ParentNode, source: ImageSource): () => void {
  const root = find(parent, ".viewer", HTMLElement);
  const [images, stop] = [new Images(source), new AbortController()];
  const scene = JSON.parse(root.querySelector(".scene")?.textContent ?? "null") as Scene | null;
  root.classList.add("live");

  const [gallery, controls] = [root.querySelector("#gallery"), root.querySelector(".replay")];
  if (scene && gallery instanceof HTMLElement) connectGallery(gallery, scene.pictures, images);
  let replay: Replay | undefined;
  if (scene && controls instanceof HTMLElement && scene.maps.length > 0) {
    replay = new Replay(controls, scene, images, (number) => {
      showPart(root, "#findings");
      find(root, `#finding-${String(number)}`, HTMLElement).focus();
    });
    connectControls(controls, replay, stop.signal);
  } else {
    for (const part of root.querySelectorAll("#map, nav [href='#map']")) part.remove();
  }

  showPart(root, find(root, "nav a", HTMLAnchorElement).hash);
  root.addEventListener("click", (event) => {
    const target = event.target instanceof Element ? event.target.closest("a, .copy") : null;
    if (target instanceof HTMLButtonElement) void copy(target);
    if (!(target instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    if (target.dataset.frame === undefined) showPart(root, target.hash).focus();
    else if (replay) followLink(root, target, replay);
  });
  // Only a narrow screen shows the replay alone.
  matchMedia("(min-width: 60rem)").addEventListener(
    "change",
    ({ matches }) => matches && root.querySelector("#map.current") && showPart(root, "#digest"),
    { signal: stop.signal },
  );
  return () => {
    stop.abort();
    replay?.pause();
    images.close();
  };
}

/** Makes the section with this `#id` the one that is shown. */
function showPart(root: HTMLElement, hash: string): HTMLElement {
  const shown = find(root, hash, HTMLElement);
  for (const part of root.querySelectorAll(":scope > section")) part.classList.toggle("current", part === shown);
  for (const link of root.querySelectorAll<HTMLAnchorElement>("nav a"))
    link.ariaCurrent = link.hash === hash ? "page" : null;
  return shown;
}

function followLink(root: HTMLElement, link: HTMLAnchorElement, replay: Replay): void {
  const { frame, map, at } = link.dataset;
  const [x = 0, y = 0] = at?.split(" ").map(Number) ?? [];
  const spot: Spot | undefined = map === undefined ? undefined : { map, at: [x, y] };
  root.querySelector(".chosen")?.classList.remove("chosen");
  link.classList.add("chosen");
  if (replay.stage.canvas.clientWidth === 0) showPart(root, "#map").focus();
  replay.goTo(Number(frame), spot);
}

/** Copies the text beside the button. Where the browser forbids that, it selects the text instead. */
async function copy(button: HTMLButtonElement): Promise<void> {
  const text = find(button.closest(".copyable") ?? button, "pre", HTMLElement);
  try {
    await navigator.clipboard.writeText(text.textContent);
  } catch {
    text.hidden = false;
    getSelection()?.selectAllChildren(text);
    return;
  }
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = button.dataset.done ?? label;
  setTimeout(() => (button.textContent = label), COPIED_INTERVAL);
}

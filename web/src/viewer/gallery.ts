/** Draws a module's gallery as it scrolls into view, and searches it. */

import { find } from "./dom";
import { drawAlone } from "./draw";
import type { Images } from "./images";
import { nth, type Picture } from "./scene";

export function connectGallery(root: HTMLElement, pictures: Picture[], images: Images): void {
  const observer = new IntersectionObserver(
    (entries) => {
      images.trim();
      for (const { target, isIntersecting } of entries) {
        if (!(target instanceof HTMLCanvasElement)) continue;
        if (isIntersecting)
          drawAlone(target, nth(pictures, Number(target.dataset.picture)), target.clientWidth, images);
        // A module may have thousands of pictures.
        else target.width = target.height = 1;
      }
    },
    { root, rootMargin: "100% 0px" },
  );
  for (const canvas of root.querySelectorAll("canvas")) observer.observe(canvas);

  const search = find(root, "input", HTMLInputElement);
  search.addEventListener("input", () => {
    const words = plain(search.value).split(/\s+/);
    for (const set of root.querySelectorAll<HTMLElement>(".set")) {
      const title = find(set, "h3", HTMLElement).textContent;
      for (const item of set.querySelectorAll("li")) {
        const text = plain(`${title} ${item.textContent}`);
        item.hidden = !words.every((word) => text.includes(word));
      }
      set.hidden = !set.querySelector("li:not([hidden])");
    }
    find(root, ".nothing", HTMLElement).hidden = root.querySelector(".set:not([hidden])") !== null;
  });
}

/** Text without capitals and accents. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

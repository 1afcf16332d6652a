/** The script of a gallery: it opens the map editor when a map is clicked. */

import { Editor } from "./editor/editor";
import type { MapData, Words } from "./editor/model";
import { find } from "./viewer/dom";

const words = JSON.parse(find(document, "#editor-words", HTMLScriptElement).text) as Words;
for (const data of document.querySelectorAll<HTMLScriptElement>("script.map-data")) {
  const plate = data.previousElementSibling;
  let editor: Editor | undefined;
  plate?.addEventListener("click", () => {
    const [picture, name] = [find(plate, "img", HTMLImageElement), find(plate, "b", HTMLElement).textContent];
    editor ??= new Editor(JSON.parse(data.text) as MapData, name, picture, words);
    editor.open();
  });
}

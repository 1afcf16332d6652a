/** The script of a report. It is compiled to `templates/report/viewer.js`. */

import { fromBase64 } from "./viewer/base64";
import { mount } from "./viewer/viewer";

mount(document, (image) => {
  const address = document.querySelector(`#image-${String(image)} image`)?.getAttribute("href");
  const [type, data] = address?.slice("data:".length).split(";base64,") ?? [];
  return Promise.resolve(data === undefined ? undefined : new Blob([fromBase64(data)], { type }));
});

/**
 * Loads the page's large parts when they are needed. A page that is opened from disk may neither fetch
 * a file nor start a worker from one, so each part is a script that hands over its files.
 */

import { fromBase64 } from "../viewer/base64";
import { Notice } from "./notice";
import { words } from "./words";

export type Bundle = Map<string, Blob>;

export async function loadBundle(name: "referee" | "builder" | "sample"): Promise<Bundle> {
  const script: HTMLScriptElement & { files?: Record<string, string> } = document.createElement("script");
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = (): void => reject(new Notice(words().partMissing(`${name}.js`)));
    script.src = `${name}.js`;
    document.head.append(script);
  }).finally(() => script.remove());
  return new Map(Object.entries(script.files ?? {}).map(([path, text]) => [path, new Blob([fromBase64(text)])]));
}

/** The places that the build, the tests and the benchmark share. */

import { resolve } from "node:path";

export function inRepository(path: string): string {
  return resolve(import.meta.dirname, "../..", path);
}

export const SITE = inRepository("dist/web");

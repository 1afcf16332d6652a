/** Starts workers. Each job gets a new one, so ending it cancels the job and frees all its memory. */

import { type Remote, wrap } from "comlink";
import { XzReadableStream } from "xz-decompress";

import { loadBundle } from "./bundles";
import type { Api } from "./worker";

/** The builder can do all that the referee can, and is about twice the size. */
export type Flavour = "referee" | "builder";

export interface Engine {
  api: Remote<Api>;
  /** Rejects if the worker dies. It never resolves. */
  failure: Promise<never>;
  stop(): void;
}

interface Program {
  script: string;
  module: WebAssembly.Module;
}

const programs = new Map<Flavour, Promise<Program>>();

/** Loads and compiles a flavour, once. */
export function prepare(flavour: Flavour): Promise<Program> {
  const program = programs.get(flavour) ?? compile(flavour);
  programs.set(flavour, program);
  program.catch(() => programs.delete(flavour));
  return program;
}

async function compile(flavour: Flavour): Promise<Program> {
  const bundle = await loadBundle(flavour);
  const [script = new Blob(), wasm = new Blob()] = [bundle.get("worker.js"), bundle.get("liege.wasm.xz")];
  return {
    script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
    module: await WebAssembly.compile(await new Response(new XzReadableStream(wasm.stream())).arrayBuffer()),
  };
}

export async function startEngine(flavour: Flavour, onProgress: (share: number) => void): Promise<Engine> {
  const { script, module } = await prepare(flavour);
  const worker = new Worker(script);
  worker.addEventListener("message", ({ data }: MessageEvent<{ progress?: number }>) => {
    if (data.progress !== undefined) onProgress(data.progress);
  });
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener("error", (event) => reject(new Error(event.message)));
  });
  const api = wrap<Api>(worker);
  await Promise.race([api.start(module), failure]);
  return { api, failure, stop: () => worker.terminate() };
}

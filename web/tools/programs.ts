/** Runs the programs that the page is compared with: Liege's command line and Vassal. */

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { inRepository } from "./paths";

export const TARGET = resolve(inRepository("."), process.env.CARGO_TARGET_DIR ?? "target");
const LIEGE = process.env.LIEGE ?? join(TARGET, "debug/liege");

/** The system's Chromium, or the browser in `CHROMIUM`. */
export const CHROMIUM = {
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
};

/** Runs `liege` in a folder, and returns what it prints. It fails unless the command could run. */
export function liege(folder: string, ...args: string[]): string {
  const run = spawnSync(LIEGE, args, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    env: { ...process.env, LC_ALL: "C" },
  });
  if (run.status !== 0 && run.status !== 1)
    throw new Error(`liege ${args.join(" ")}: ${run.error?.message ?? run.stderr}`);
  return run.stdout;
}

/** The module that the command line builds from one of the repository's folders. */
export function built(source: string): string {
  const out = join(TARGET, "tmp/dist");
  mkdirSync(out, { recursive: true });
  liege(out, "build", inRepository(source), "--out", out);
  return join(out, `${basename(source)}.vmod`);
}

/** A Vassal with a module open, which takes the commands of `tests/engine/run --drive`. */
export class Vassal {
  private readonly process;
  private readonly replies;
  /** Its first reply, which comes unasked once the module is open. */
  private readonly opened;

  constructor(module: string) {
    this.process = spawn(inRepository("tests/engine/run"), ["--drive", module], { stdio: ["pipe", "pipe", "inherit"] });
    this.replies = createInterface({ input: this.process.stdout })[Symbol.asyncIterator]();
    this.opened = this.replies.next();
  }

  async ask(command: string, ...words: string[]): Promise<unknown> {
    await this.opened;
    this.process.stdin.write(`${[command, ...words.map((it) => JSON.stringify(it))].join(" ")}\n`);
    const line = await this.replies.next();
    if (line.done) throw new Error(`Vassal ended at \`${command}\``);
    const reply = JSON.parse(line.value) as { ok?: unknown; error?: string };
    if (reply.error) throw new Error(`${command}: ${reply.error}`);
    return reply.ok;
  }

  close(): void {
    this.process.stdin.end();
  }
}

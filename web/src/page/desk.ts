/** The files that are open, and the jobs that open them. A job that fails leaves the page as it was. */

import { mount } from "../viewer/viewer";
import { type Engine, type Flavour, startEngine } from "./engine";
import { afterDrop, type Dropped, type Item, moduleParts, needsBuilder, withRole } from "./items";
import { rememberModule } from "./memory";
import { part, showError, showProgress } from "./shell";
import { sortOut } from "./sort";
import { language, words } from "./words";
import type { Summary, Upgraded, View } from "./worker";

/** What a job may ask for. */
interface Job {
  /** A worker, which is ended with the job. */
  engine(flavour: Flavour): Promise<Engine>;
}

interface Result {
  items: Item[];
  view: View;
  summary: Summary;
}

export class Desk {
  items: Item[] = [];
  view: View = "onlooker";
  summary?: Summary;
  /** The parts of the module that the browser keeps. */
  remembered: Item[] = [];
  private isSample = false;
  private unmount?: () => void;
  private job?: AbortController;

  constructor(private readonly onChange: () => void) {}

  /** Opens some files with those that are held, as an onlooker. */
  async drop(files: Promise<Dropped[]>, how: "replace" | "add" | "sample"): Promise<void> {
    const isFresh = this.items.length === 0 || (this.isSample && how !== "add");
    const result = await this.run(words().reading, async (job) => {
      const dropped = await files;
      const engine = await job.engine("referee");
      const sorted = await sortOut(dropped, engine.api);
      const held = how === "sample" ? [] : isFresh ? this.remembered : this.items;
      const items = afterDrop(held, sorted, how === "add");
      return open(items, "onlooker", needsBuilder(items) ? await job.engine("builder") : engine, job);
    });
    if (result) this.isSample = how === "sample" || (this.isSample && !isFresh);
    this.accept(result);
  }

  /** Shows the files again, in the page's language. */
  async reopen(items = this.items, view = this.view): Promise<void> {
    if (items.length === 0) this.close();
    else
      this.accept(await this.run(words().reading, async (job) => open(items, view, await engineFor(items, job), job)));
  }

  upgrade(): Promise<Upgraded | undefined> {
    const { items, view } = this;
    return this.run(words().upgrading, async (job) =>
      (await engineFor(items, job)).api.upgrade(items, view, language()),
    );
  }

  cancel(): void {
    this.job?.abort();
  }

  /** Goes back to the start. */
  close(): void {
    this.cancel();
    this.isSample = false;
    showError();
    this.show();
    this.onChange();
  }

  forget(): void {
    this.remembered = [];
    void rememberModule([]);
    this.onChange();
  }

  /** Does a job in place of any other. It gives nothing if it fails or is cancelled. */
  private async run<T>(task: string, work: (job: Job) => Promise<T>): Promise<T | undefined> {
    this.cancel();
    const { signal } = (this.job = new AbortController());
    const [engines, ended]: [Engine[], PromiseWithResolvers<never>] = [[], Promise.withResolvers()];
    signal.addEventListener("abort", () => ended.reject(signal.reason));
    const engine = async (flavour: Flavour): Promise<Engine> => {
      const started = await startEngine(flavour, (share) => (part("bar", HTMLProgressElement).value = share));
      if (signal.aborted) started.stop();
      started.failure.catch(ended.reject);
      engines.push(started);
      return started;
    };
    showError();
    showProgress(task);
    try {
      return await Promise.race([work({ engine }), ended.promise]);
    } catch (error) {
      if (!signal.aborted) showError(error);
      return undefined;
    } finally {
      for (const it of engines) it.stop();
      if (this.job.signal === signal) showProgress();
    }
  }

  private accept(result?: Result): void {
    if (result) {
      this.show(result);
      this.remember();
    }
    this.onChange();
  }

  private show(result?: Result): void {
    this.unmount?.();
    Object.assign(this, result ?? { items: [], view: "onlooker", summary: undefined }, { unmount: undefined });
    const [view, html] = [part("view", HTMLElement), result?.summary.html];
    // Liege's templates escape all that comes from a module or a game.
    view.innerHTML = html ?? "";
    [view.hidden, part("welcome", HTMLElement).hidden] = [!html, Boolean(html)];
    if (result && html) this.unmount = mount(view, (image) => Promise.resolve(result.summary.images[image]));
  }

  private remember(): void {
    const parts = moduleParts(this.items);
    const isKnown = parts.length === this.remembered.length && parts.every((it) => this.remembered.includes(it));
    if (this.isSample || isKnown || !this.summary?.html || withRole(parts, "module").length === 0) return;
    this.remembered = parts;
    void rememberModule(parts);
  }
}

function engineFor(items: Item[], job: Job): Promise<Engine> {
  return job.engine(needsBuilder(items) ? "builder" : "referee");
}

/** Has `engine` show the items. A folder is built first, and any games are then read with its module. */
async function open(items: Item[], view: View, engine: Engine, job: Job): Promise<Result> {
  const isSource = withRole(items, "source").length > 0;
  showProgress(isSource ? words().building : words().judging);
  const given = isSource ? items.filter((it) => !it.isBuilt) : items;
  const { built, ...summary } = await engine.api.open(given, view, language());
  const identified = built.map(async (it) => ({
    ...it,
    ...(await engine.api.identify(it, language())),
    isBuilt: true,
  }));
  const all = [...given, ...(await Promise.all(identified))];
  if (built.length === 0 || withRole(all, "game").length === 0) return { items: all, view, summary };
  return open(
    all.filter((it) => it.role !== "source"),
    view,
    await job.engine("builder"),
    job,
  );
}

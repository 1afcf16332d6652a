/** The page: connects its controls to the desk. */

import "../../../templates/report/viewer.css";
import "./page.css";

import { element } from "../viewer/dom";
import { loadBundle } from "./bundles";
import { Desk } from "./desk";
import { prepare } from "./engine";
import { chosenFiles, droppedFiles } from "./gather";
import { type Item, withRole } from "./items";
import { keepSetting, rememberedModule, setting } from "./memory";
import { ask, banner, button, download, part, showError } from "./shell";
import { language, speak, words } from "./words";
import type { View } from "./worker";

const desk = new Desk(refresh);
const viewChoice = part("whose", HTMLSelectElement);
let views: [View, string][] = [];
let isAdding = false;

function onClick(id: string, listener: () => unknown): void {
  part(id, HTMLElement).addEventListener("click", () => void listener());
}

/** Brings everything around the viewer up to date. */
function refresh(): void {
  const { items, summary, view } = desk;
  const sides = summary?.sides.map(([side, name]): [View, string] => [{ side }, name]) ?? [];
  views = [["onlooker", words().onlooker], ...sides, ["everything", words().everything]];
  viewChoice.replaceChildren(...views.map(([, name]) => element("option", {}, name)));
  viewChoice.selectedIndex = views.findIndex(([it]) => JSON.stringify(it) === JSON.stringify(view));
  viewChoice.classList.toggle("revealing", view !== "onlooker");
  viewChoice.hidden = !summary?.html || withRole(items, "game").length === 0;
  part("files", HTMLElement).hidden = part("open", HTMLElement).hidden = items.length === 0;

  const built = items.filter((it) => it.isBuilt);
  part("offers", HTMLElement).replaceChildren(
    ...(summary?.request ? [banner(summary.request)] : []),
    ...(built.length > 0
      ? [banner(built.length > 1 ? words().builtWithLock : words().built, ...built.map(download))]
      : []),
    ...(summary?.upgrade
      ? [
          banner(
            words().canUpgrade(summary.upgrade),
            button(words().upgrade, () => void upgrade()),
          ),
        ]
      : []),
  );
  const module = withRole(desk.remembered, "module").at(-1);
  const name = module?.module ? `${module.module.name} ${module.module.version}` : module?.path;
  const choices = [
    button(words().showModule, () => void desk.reopen(desk.remembered)),
    button(words().forget, () => desk.forget()),
  ];
  part("remembered", HTMLElement).replaceChildren(
    ...(name && items.length === 0 ? [banner(words().remembered(name), ...choices)] : []),
  );
}

async function upgrade(): Promise<void> {
  const upgraded = await desk.upgrade();
  if (!upgraded) return;
  const changes = element("pre", { tabIndex: 0 }, upgraded.changes);
  await ask(words().upgraded, [changes], download({ path: "upgraded.vsav", file: upgraded.save }));
}

async function chooseView(): Promise<void> {
  const [view, name] = views[viewChoice.selectedIndex] ?? ["onlooker", ""];
  const [title, warning] =
    view === "everything"
      ? [words().askEverything, words().warnEverything]
      : [words().askSide(name), words().warnSide(name)];
  const isSure =
    view === "onlooker" || (await ask(title, [warning], element("button", { className: "primary" }, words().reveal)));
  if (isSure) await desk.reopen(desk.items, view);
  else refresh();
}

function listFiles(): void {
  const folder = withRole(desk.items, "source");
  const row = (name: string, files: Item[]): HTMLElement => {
    const remove = button("×", () => {
      remove.closest("dialog")?.close();
      void desk.reopen(desk.items.filter((it) => !files.includes(it)));
    });
    return element("li", {}, name, Object.assign(remove, { ariaLabel: words().remove(name) }));
  };
  const rows = desk.items
    .filter((it) => it.role !== "source" && !(it.isBuilt && folder.length > 0))
    .map((it) => row(it.path, [it]));
  if (folder[0]) rows.unshift(row(`${folder[0].path.split("/")[0] ?? ""}/`, desk.items));
  const add = button(words().addFiles, () => pick("file-input", true));
  void ask(
    words().files,
    [element("ul", { className: "files" }, ...rows)],
    Object.assign(add, { className: "primary" }),
  );
}

function pick(input: string, adds = false): void {
  isAdding = adds;
  part(input, HTMLInputElement).click();
}

function connectFiles(): void {
  for (const input of [part("file-input", HTMLInputElement), part("folder-input", HTMLInputElement)]) {
    input.addEventListener("change", () => {
      void desk.drop(Promise.resolve(chosenFiles(input.files)), isAdding ? "add" : "replace");
      [input.value, isAdding] = ["", false];
    });
  }
  onClick("open", () => pick("file-input"));
  onClick("choose-files", () => pick("file-input"));
  onClick("choose-folder", () => pick("folder-input"));
  onClick("files", listFiles);
  onClick("sample", () =>
    desk.drop(
      loadBundle("sample").then((files) => [...files].map(([path, file]) => ({ path, file }))),
      "sample",
    ),
  );

  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", hasFiles(event));
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    if (event.dataTransfer && hasFiles(event)) void desk.drop(droppedFiles(event.dataTransfer), "replace");
  });
}

function connectSettings(): void {
  const root = document.documentElement;
  onClick("language", () => {
    speak(language() === "en" ? "es" : "en");
    void keepSetting("language", language());
    return desk.reopen();
  });
  onClick("theme", () => {
    const isDark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
    return keepSetting("theme", root.dataset.theme);
  });
}

async function start(): Promise<void> {
  const speakIf = (code?: string): void => speak(code?.startsWith("es") ? "es" : "en");
  speakIf(navigator.language);
  const [lang, theme, remembered] = await Promise.all([setting("language"), setting("theme"), rememberedModule()]);
  if (lang) speakIf(lang);
  if (theme) document.documentElement.dataset.theme = theme;
  desk.remembered = remembered;
  connectFiles();
  connectSettings();
  onClick("home", () => desk.close());
  onClick("cancel", () => desk.cancel());
  viewChoice.addEventListener("change", () => void chooseView());
  refresh();
  part("welcome", HTMLElement).hidden = false;
  await prepare("referee");
  // A page on disk needs no cache to work offline. Without one, a hosted page still works online.
  if (location.protocol !== "file:" && "serviceWorker" in navigator)
    navigator.serviceWorker.register("offline.js").catch(() => undefined);
}

start().catch(showError);

/** Connects the replay's buttons, lists, slider and keys. */

import { element, find } from "./dom";
import type { Replay } from "./replay";
import { nth, type Point } from "./scene";

const ZOOM_STEP = 1.5;
const PAN_STEP = 80;
/** The button that each key presses. */
const KEYS: Record<string, string | undefined> = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  PageUp: "turn-back",
  PageDown: "turn-forward",
  Home: "first",
  End: "last",
  " ": "toggle",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  "0": "fit",
  Escape: "close",
};
/** The keys that scroll a panel, and that are left to it while it has the focus. */
const SCROLLING_KEYS = ["PageUp", "PageDown", "Home", "End", " "];
const PANS: Record<string, Point | undefined> = {
  ArrowLeft: [PAN_STEP, 0],
  ArrowRight: [-PAN_STEP, 0],
  ArrowUp: [0, PAN_STEP],
  ArrowDown: [0, -PAN_STEP],
};

type Commands = Record<string, (() => void) | undefined>;

/** The keys are heard anywhere in the page, until `signal` is aborted. */
export function connectControls(root: HTMLElement, replay: Replay, signal: AbortSignal): void {
  const commands = commandsOf(replay);
  for (const button of root.querySelectorAll("button")) {
    button.addEventListener("click", () => commands[button.name]?.());
  }
  connectChoices(root, replay);
  document.addEventListener(
    "keydown",
    (event) => {
      const pan = event.shiftKey ? PANS[event.key] : undefined;
      const command = commands[KEYS[event.key] ?? ""];
      if (!isForReplay(event, root) || !(pan ?? command)) return;
      event.preventDefault();
      if (pan) replay.pan(pan);
      else command?.();
    },
    { signal },
  );
}

function commandsOf(replay: Replay): Commands {
  return {
    first: () => replay.goTo(0),
    last: () => replay.goTo(replay.last),
    back: () => replay.goTo(replay.frame - 1),
    forward: () => replay.goTo(replay.frame + 1),
    "turn-back": () => replay.jumpTurn(-1),
    "turn-forward": () => replay.jumpTurn(1),
    play: () => replay.play(),
    pause: () => replay.pause(),
    toggle: () => (replay.isPlaying ? replay.pause() : replay.play()),
    "zoom-in": () => replay.zoom(ZOOM_STEP),
    "zoom-out": () => replay.zoom(1 / ZOOM_STEP),
    fit: () => {
      replay.stage.camera.fit();
      replay.stage.redraw();
    },
    close: () => replay.inspector.show([]),
  };
}

function isForReplay({ target, key, altKey, ctrlKey, metaKey }: KeyboardEvent, root: HTMLElement): boolean {
  if (!(target instanceof Element) || altKey || ctrlKey || metaKey || root.clientWidth === 0) return false;
  if (target.closest("select, dialog") || (key === " " && target.matches("button, summary, [type=checkbox]")))
    return false;
  return !(SCROLLING_KEYS.includes(key) && target.closest(".beside, .chat, .inspector"));
}

function connectChoices(root: HTMLElement, replay: Replay): void {
  const { scene, stage, turnStarts } = replay;
  const button = (name: string): HTMLElement => find(root, `[name=${name}]`, HTMLElement);
  const maps = find(root, "[name=map]", HTMLSelectElement);
  const turns = find(root, "[name=turn]", HTMLSelectElement);
  const slider = find(root, "[name=frame]", HTMLInputElement);
  const owners = find(root, "[name=owners]", HTMLInputElement);

  const turnName = (frame: number): string => scene.turns[nth(scene.frames, frame).turn ?? -1] ?? "";
  maps.append(...scene.maps.map((map) => element("option", {}, map.name)));
  turns.append(...turnStarts.map((frame) => element("option", {}, turnName(frame))));
  maps.hidden = scene.maps.length < 2;
  for (const control of [turns, button("turn-back"), button("turn-forward")]) control.hidden = scene.turns.length === 0;
  find(root, ".transport", HTMLElement).hidden = find(root, ".chat", HTMLElement).hidden = replay.last === 0;
  slider.max = String(replay.last);

  maps.addEventListener("change", () => replay.chooseMap(maps.selectedIndex));
  turns.addEventListener("change", () => replay.goTo(nth(turnStarts, turns.selectedIndex)));
  slider.addEventListener("input", () => replay.goTo(slider.valueAsNumber));
  owners.addEventListener("change", () => {
    stage.shot.showsOwners = owners.checked;
    stage.redraw();
  });

  const mapsWithOwners = new Set(scene.piles.filter((it) => it.kind === "area").map((it) => it.map));
  replay.onChange = (): void => {
    const { frame, isPlaying } = replay;
    maps.selectedIndex = stage.shot.map;
    turns.selectedIndex = turnStarts.findLastIndex((it) => it <= frame);
    [slider.valueAsNumber, slider.ariaValueText] = [frame, nth(scene.frames, frame).title];
    find(root, ".choices label", HTMLElement).hidden = !mapsWithOwners.has(stage.shot.map);
    for (const name of ["back", "turn-back"]) button(name).ariaDisabled = String(frame === 0);
    for (const name of ["forward", "turn-forward"]) button(name).ariaDisabled = String(frame === replay.last);
    const [shown, hidden] = isPlaying ? [button("pause"), button("play")] : [button("play"), button("pause")];
    const hadFocus = document.activeElement === hidden;
    [shown.hidden, hidden.hidden] = [false, true];
    if (hadFocus) shown.focus();
  };
  replay.onChange();
}

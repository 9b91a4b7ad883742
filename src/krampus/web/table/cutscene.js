// A story told over the whole screen, a shot at a time. It can be hurried or skipped, and the bots wait for it.

import { icon } from "../art.js";
import { h, update } from "../dom.js";
import { readStored, store } from "../storage.js";
import { REPEAT_MS } from "../taps.js";
import { t } from "../text.js";
import { isSkipping, pause, playSound } from "./motion.js";

/** @type {Record<Api.Speed, number>} */
const PACE = { slow: 1.4, normal: 1, fast: 0.7, instant: 0 };
const LONGEST_HOLD_S = 60;
const REMEMBERED = 20; // tables and stories

/**
 * The stage has the shot's `name` as `data-shot`, and its length as `--shot`. What two pictures have in common stays
 * in place, so CSS can carry on from one to the next. Under reduced motion only each shot's last frame shows.
 * @typedef {object} Shot
 * @property {string} name
 * @property {number} ms at the normal speed
 * @property {Child} picture
 * @property {string} [title]
 * @property {string} [caption]
 * @property {string} [spoken] for a screen reader, if the picture has words of its own
 * @property {string} [sound]
 */

/**
 * Whether this is the first time that this browser asks.
 * @param {string} list
 * @param {string} entry
 * @param {"localStorage" | "sessionStorage"} [where]
 */
function isNew(list, entry, where) {
  const known = readStored(list, /** @type {string[]} */ ([]), where);
  if (known.includes(entry)) return false;
  store(list, [entry, ...known].slice(0, REMEMBERED), where);
  return true;
}

/**
 * Which opening a table is due, if any. Ask once: both the table and the story are then remembered as seen.
 * @param {BoardState<any, any, any>} state
 * @param {string} story a name for it, such as the game's
 * @returns {"full" | "short" | null}
 */
export function openingDue({ table }, story) {
  if (!table.id || table.round > 1 || table.outcome || table.speed === "instant" || isSkipping()) return null;
  if (!isNew("opened", table.id, "sessionStorage")) return null;
  return isNew("stories", story) ? "full" : "short";
}

/** Milliseconds to read something aloud. @param {string} text */
export function readingTime(text) {
  return 900 + 55 * text.length;
}

/**
 * A tap, Enter, Space or the right arrow goes on to the next shot. Skip and Escape end it.
 * @param {BoardState<any, any, any>} state
 * @param {string} kind a class for the stage
 * @param {Shot[]} shots
 */
export async function playCutscene({ table, screen, connection }, kind, shots) {
  let next = () => {};
  const [view, words] = [
    h("div.cutscene-view", { "aria-hidden": true }),
    h("div.cutscene-words", { "aria-live": "polite" }),
  ];

  const skip = h("button.plain.cutscene-skip", { onclick: () => stage.close() }, t("ui.cutscene.skip"), icon("skip"));
  const onward = h("button.cutscene-next", {
    "aria-label": t("ui.cutscene.next"),
    autofocus: true,
    onclick: () => next(),
  });
  const stage = /** @type {HTMLDialogElement} */ (
    h(
      "dialog.cutscene",
      { class: kind, "aria-label": t("ui.cutscene"), onclose: () => next() },
      view,
      words,
      onward,
      skip,
    )
  );
  stage.addEventListener("keydown", ({ key }) => key === "ArrowRight" && next());
  // The phones round a TV have no board, so it must not lag once somebody plays.
  const session = screen === "tv" ? connection?.session : undefined;
  const keepUp = () => session?.table.revision !== table.revision && stage.close();
  session?.addEventListener("change", keepUp);
  document.body.append(stage);
  stage.showModal();
  for (const [at, shot] of shots.entries()) {
    if (!stage.open || isSkipping()) break;
    const ms = shot.ms * PACE[table.speed];
    connection?.hold(Math.min(LONGEST_HOLD_S, ms / 1000 + 3));
    stage.dataset.shot = shot.name;
    stage.style.setProperty("--shot", `${ms}ms`);
    update(view, shot.picture);
    update(words, [
      shot.title && h("h2", { "data-key": shot.title }, shot.title),
      shot.caption && h("p", { "data-key": at }, shot.caption),
      shot.spoken && h("p.sr-only", { "data-key": `spoken ${at}` }, shot.spoken),
    ]);
    update(onward, h("i", { "data-key": at }));
    if (shot.sound) playSound(shot.sound);
    await Promise.race([pause(ms), new Promise((resolve) => (next = () => resolve(null)))]);
  }
  session?.removeEventListener("change", keepUp);
  stage.close();
  stage.remove();
  // A key that was meant for the last shot must not make the first move.
  addEventListener("keydown", (press) => ["Enter", " "].includes(press.key) && press.preventDefault(), {
    capture: true,
    signal: AbortSignal.timeout(REPEAT_MS),
  });
  connection?.hold(PACE[table.speed]); // a moment to take in the board
}

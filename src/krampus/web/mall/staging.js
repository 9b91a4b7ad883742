// What the mall's animations share: finding things on the board, and laying dice, cards and words over it.

import { art, icon, token } from "../art.js";
import { find, h } from "../dom.js";
import { animate, boxOf, hide, overlay, pause, playSound, tumble } from "../table/motion.js";
import { soundIn } from "./gentle.js";

/**
 * @template {keyof Mall.Events} Type
 * @typedef {(event: Mall.Events[Type], redraw: () => void, state: MallState, before?: Api.PacedEvent) => Promise<unknown> | void} Effect
 */

export const TUMBLE_MS = 450;

/** @param {number} seat */
export const piece = (seat) => `.board [data-piece="${seat}"]`;
/** @param {number} seat */
export const panel = (seat) => `.shopper[data-seat="${seat}"]`;
/** @param {number} number */
export const store = (number) => `.store[data-store="${number}"]`;
/** @param {{store: number, slot: number}} event */
export const beast = (event) => find(`${store(event.store)} [data-slot="${event.slot}"] .beast`);

/**
 * Lean toward something and back.
 * @param {Element | null} attacker
 * @param {Element | null} victim
 * @param {number} ms
 * @param {number} [share] of the way
 */
export function lunge(attacker, victim, ms, share = 0.5) {
  const [from, to] = [boxOf(attacker), boxOf(victim)];
  if (!from || !to) return;
  const reach = `${share * (to.x + to.width / 2 - from.x - from.width / 2)}px ${share * (to.y - from.y)}px`;
  animate(attacker, [{ translate: "0 0" }, { translate: reach, scale: 1.2, offset: 0.35 }, { translate: "0 0" }], ms);
}

/**
 * A box just outside a store, on its lobby side, so that a roll hides neither fighter.
 * @param {string} selector
 */
function beside(selector) {
  const [box, board] = [boxOf(find(selector)), boxOf(find(".board"))];
  if (!box || !board) return null;
  const height = 3.6 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const under = box.y + box.height / 2 < board.y + board.height / 2;
  return new DOMRect(box.x, under ? box.bottom : box.y - height, box.width, height);
}

/**
 * Dice land on a plaque, and then the rest of it appears and the board moves on.
 * @param {Api.PacedEvent} event
 * @param {() => void} redraw
 * @param {{near: string, who: string, dice: HTMLElement[], rest: Child, mood?: string, otherwise?: DOMRect | null}} plaque `otherwise` is
 *   where it goes if what it is near is not drawn
 */
export function showRoll({ beat }, redraw, { near, who, dice, rest, mood, otherwise = null }) {
  const result = h("span.result", {}, rest);
  const landing = Math.min(TUMBLE_MS, beat * 0.4);
  playSound("dice");
  return overlay(h("div.plaque", { class: mood }, token(who), dice, result), beside(near) ?? otherwise, async () => {
    await Promise.all([...dice.map((one) => tumble(one, landing)), hide(result, landing)]);
    redraw();
    await pause(beat - landing);
  });
}

/**
 * Where a moment is staged: over the board, or on a controller, which has none, only if it is one of its own seats'.
 * @param {MallState} state
 * @param {number} [seat]
 */
export function centreStage({ screen, mine }, seat = -1) {
  if (screen !== "controller") return boxOf(find(".board"));
  return mine.includes(seat) ? boxOf(find("main.table")) : null;
}

/**
 * A card turns over, and stays long enough to be read.
 * @param {HTMLElement} face
 * @param {DOMRect | null} over
 * @param {number} beat
 */
export function turnOver(face, over, beat) {
  const turning = Math.min(350, beat / 3);
  const frames = [
    { transform: "perspective(50rem) rotateY(90deg) scale(.7)" },
    { transform: "perspective(50rem) rotateY(0) scale(1)" },
  ];
  return overlay(face, over, () => Promise.all([animate(face, frames, turning, "ease-out"), pause(beat)]));
}

/**
 * @param {MallState} state
 * @param {string} name
 */
export const cry = ({ components }, name) => playSound(soundIn(components, name));

/**
 * A word or two, which spring up over something.
 * @param {Element | null} over
 * @param {{words: string, mood: "good" | "bad", drawing?: string, sign?: Parameters<typeof icon>[0]}} what
 * @param {number} ms
 */
export function cue(over, { words, mood, drawing, sign }, ms) {
  const label = h("div.cue", { class: mood }, drawing && art(drawing), sign && icon(sign), words);
  const box = boxOf(over);
  const above = box && new DOMRect(box.x, box.y - 36, box.width, 36);
  const frames = [{ scale: 0.3 }, { scale: 1.15, offset: 0.15 }, { scale: 1, offset: 0.25 }, { scale: 1 }];
  const turn =
    sign === "again" && animate(label.querySelector(".icon"), [{ rotate: "-360deg" }, { rotate: "0deg" }], ms);
  return overlay(label, above, () => Promise.all([animate(label, frames, ms), turn]));
}

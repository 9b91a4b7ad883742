// Lighting the best action on the board, whether or not this screen may take it.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { say, t } from "../text.js";

/** Without the odds of its roll, which would be taken for the win chance. @param {Phrase} action */
export function withoutOdds(action) {
  return action.key === "with_odds" ? /** @type {Phrase} */ (action.args?.what) : action;
}

/**
 * @param {Advice} best
 * @param {Advice | null | undefined} next what follows it, when it only keeps the dice
 */
export function adviceText(best, next) {
  return next ? t("ui.hint.then", { action: next.text }) : say(withoutOdds(best.text));
}

/**
 * @param {SleighView} view
 * @param {string} action
 */
function sleighParts(view, action) {
  const [kind, which] = action.split(":");
  if (kind === "keep") return [...which.replace("none", "")].map((die) => `.die:nth-child(${die})`);
  if (which) return [`.spot[data-space="${which}"]`];
  return ["board", "take", "eject"].includes(kind) ? [`.spot[data-space="${view.sleigh}"]`] : [];
}

/**
 * @param {MallView} view
 * @param {string} action
 */
function mallParts(view, action) {
  const [kind, which, friend] = action.split(":");
  const here = `.store[data-store="${view.shoppers[view.seat].place}"]`;
  if (kind === "play" || kind === "give") {
    return [`.hand [data-key="${CSS.escape(which)}"]`, ...(friend ? [`.shopper[data-seat="${friend}"]`] : [])];
  }
  /** @type {Record<string, string[]>} */
  const parts = {
    enter: [`.store[data-store="${which}"] .door`],
    space: [`${here} .space[data-space="${which}"]`],
    attack: [`${here} .slot[data-slot="${which}"]`],
    leave: [".lobby .floor"],
    rescue: [".lobby .portal"],
  };
  return parts[kind] ?? [];
}

/** @param {HTMLElement} root */
export function clearMarks(root) {
  for (const mark of root.querySelectorAll(".best-mark")) mark.remove();
}

/**
 * Ring the places that some actions are about, and the control that takes them.
 * @param {HTMLElement} root
 * @param {BoardState<unknown, unknown>} state
 * @param {string[]} actions those of one tap
 * @returns {Element[]} what is lit
 */
export function mark(root, { table, view }, actions) {
  const last = actions[actions.length - 1];
  const parts =
    table.game === "mall"
      ? mallParts(/** @type {MallView} */ (view), last)
      : sleighParts(/** @type {SleighView} */ (view), last);
  const control = `[data-act="${CSS.escape(actions.join(" "))}"]:not(.die)`;
  const lit = [...root.querySelectorAll([...parts, control].join())];
  for (const part of lit) {
    if (!part.querySelector(".best-mark")) part.append(h("span.best-mark", {}, h("span", {}, icon("bulb"))));
  }
  return lit;
}

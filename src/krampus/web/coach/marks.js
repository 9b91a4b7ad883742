// Lighting the best action on the board, whether or not this screen may take it.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { say, t } from "../text.js";

/** Drop an action's odds, which would be mistaken for the win chance. @param {Api.Phrase} action */
export function withoutOdds(action) {
  return action.key === "with_odds" ? /** @type {Api.Phrase} */ (action.args?.what) : action;
}

/**
 * @param {Api.Advice} best
 * @param {Api.Advice | null | undefined} next what follows it, when it only keeps the dice
 */
export function adviceText(best, next) {
  return next ? t("ui.hint.then", { action: next.text }) : say(withoutOdds(best.text));
}

/** @param {HTMLElement} root */
export function clearMarks(root) {
  for (const mark of root.querySelectorAll(".best-mark")) mark.remove();
}

/**
 * Ring the places that some actions are about, and the control that takes them.
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {BoardState} state
 * @param {string[]} actions those of one tap
 * @returns {Element[]} what is lit
 */
export function mark(root, board, state, actions) {
  const parts = board.partsOf(state, actions[actions.length - 1]);
  const control = `[data-act="${CSS.escape(actions.join(" "))}"]:not(.die)`;
  const lit = [...root.querySelectorAll([...parts, control].join())];
  for (const part of lit) {
    if (!part.querySelector(".best-mark")) part.append(h("span.best-mark", {}, h("span", {}, icon("bulb"))));
  }
  return lit;
}

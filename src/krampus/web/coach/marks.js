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
 * Ring the control that takes some actions, or if there is none, the places that they are about. On a screen that may
 * act, a tap on any ring takes them.
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {BoardState} state
 * @param {string[]} actions those of one tap
 * @returns {Element[]} what is lit
 */
export function mark(root, board, state, actions) {
  const takes = actions.join(" ");
  const controls = [...root.querySelectorAll(`[data-act="${CSS.escape(takes)}"]:not(.die)`)];
  const parts = board.partsOf(state, actions[actions.length - 1]).flatMap((part) => [...root.querySelectorAll(part)]);
  // A die that can be picked is left alone, or unpicking it would throw the others.
  const lit = controls.length ? controls : parts.filter((part) => !part.matches("[data-pick]"));
  const attributes = { "data-takes": state.offers.length > 0 && takes };
  for (const part of lit) {
    if (!part.querySelector(".best-mark")) part.append(h("span.best-mark", attributes, h("span", {}, icon("bulb"))));
  }
  return lit;
}

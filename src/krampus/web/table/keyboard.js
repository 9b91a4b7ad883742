// Playing without a pointer: focus is never lost, and the arrow keys visit what can be done.

import { thisScreen } from "../navigation.js";

export const POINTABLE = ".board [data-explain]:not(.key, .score)";

/** A small screen leaves parts of a board out. @param {Element} part */
export const isDrawn = (part) => part.getClientRects().length > 0;

let usingKeys = false;
addEventListener("keydown", () => (usingKeys = true), { capture: true });
// A screen reader's click has no pointer before it, so it counts as a key.
addEventListener("pointerdown", () => (usingKeys = false), { capture: true });
addEventListener("click", ({ detail }) => (usingKeys ||= detail === 0), { capture: true });

/**
 * @param {HTMLElement} root
 * @returns {HTMLElement[]}
 */
function choices(root) {
  const selector = root.matches(".pointing") ? POINTABLE : "[data-act], [data-pick]:not(.look), .playable";
  return [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))].filter(isDrawn);
}

/**
 * When a redraw takes the focused control away, wait on the prompt, and then go to the first thing to do.
 * @param {HTMLElement} root
 * @param {() => void} redraw
 */
export function keepFocus(root, redraw) {
  const focused = document.activeElement;
  const wasChoice = choices(root).some((choice) => choice === focused);
  redraw();
  if (!usingKeys || document.querySelector("dialog[open]")) return;
  const now = choices(root);
  const focusLost = document.activeElement === document.body || focused?.matches(".prompt");
  if (!focusLost && !(wasChoice && !now.some((choice) => choice === focused))) return;
  /** @type {HTMLElement | null} */
  const next = root.querySelector("[data-first]") ?? now[0] ?? root.querySelector(".prompt");
  next?.focus({ preventScroll: true });
}

/** @param {HTMLElement} root */
export function moveFocusWithArrows(root) {
  /** @param {KeyboardEvent} event */
  function move(event) {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const all = choices(root);
    if (!step || !all.length || event.altKey || document.activeElement?.closest("dialog, .log")) return;
    event.preventDefault();
    const at = all.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    all.at(at < 0 ? 0 : (at + step) % all.length)?.focus();
  }
  addEventListener("keydown", move, thisScreen());
}

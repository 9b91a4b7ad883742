// Animation that can be skipped at any moment, and that stands still for those who ask for reduced motion.

import { find, h } from "../dom.js";
import { sound } from "../sound.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Set<() => void>} */
const running = new Set();
let skipping = false;

/** @param {boolean} on while on, nothing waits and nothing moves */
export function setSkipping(on) {
  skipping = on;
  if (on) endWaiting();
}

/** End the pauses and animations that are under way, and with them the event's beat. */
export function endWaiting() {
  for (const finish of [...running]) finish();
}

export function isSkipping() {
  return skipping;
}

/** @param {string} name */
export function playSound(name) {
  if (!skipping) sound(name);
}

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function pause(ms) {
  return new Promise((resolve) => {
    if (skipping || ms <= 0) return resolve();
    const finish = () => {
      running.delete(finish);
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    running.add(finish);
  });
}

/**
 * @param {Element | null} element
 * @param {Keyframe[]} frames
 * @param {number} ms
 * @param {string} [easing]
 */
export async function animate(element, frames, ms, easing = "ease-in-out") {
  const animation =
    skipping || reducedMotion.matches ? null : element?.animate(frames, { duration: ms, easing, fill: "both" });
  await pause(ms);
  animation?.cancel();
}

/** @param {Element | null} element */
export function boxOf(element) {
  const box = element?.getBoundingClientRect();
  return box?.width ? box : null;
}

/**
 * Lay something over the table for as long as `during` takes, centred on a box but kept on the screen.
 * @param {HTMLElement} node
 * @param {DOMRect | null} over
 * @param {() => Promise<unknown>} during
 */
export async function overlay(node, over, during) {
  const holder = h("div.floating", {}, node);
  if (over) {
    find(".effects")?.append(holder);
    const { offsetWidth: width, offsetHeight: height } = holder;
    holder.style.left = `${clampToScreen(over.x + (over.width - width) / 2, innerWidth - width)}px`;
    holder.style.top = `${clampToScreen(over.y + (over.height - height) / 2, innerHeight - height)}px`;
  }
  await during();
  holder.remove();
}

/**
 * @param {number} place
 * @param {number} most
 */
export function clampToScreen(place, most) {
  return Math.max(4, Math.min(place, most - 4));
}

/**
 * Send a drawing through some boxes, above everything else. It ends at the size of the last.
 * @param {Node} drawing
 * @param {(DOMRect | null)[]} stops
 * @param {number} ms
 * @param {number} [spin] in degrees
 */
export async function fly(drawing, stops, ms, spin = 0) {
  const boxes = stops.filter((box) => box !== null);
  if (reducedMotion.matches || boxes.length < stops.length) return pause(ms);
  const size = Math.max(...boxes.map((box) => Math.min(box.width, box.height)));
  const flyer = h("div.flyer", { vars: { size: `${size}px` } }, drawing);
  const frames = boxes.map(({ x, y, width, height }, at) => ({
    translate: `${x + (width - size) / 2}px ${y + (height - size) / 2}px`,
    scale: Math.min(width, height) / size,
    rotate: `${(spin * at) / Math.max(1, boxes.length - 1)}deg`,
  }));
  find(".effects")?.append(flyer);
  await animate(flyer, frames, ms);
  flyer.remove();
}

/**
 * Redraw, with a piece gliding from where it was to where it then is.
 * @param {string} selector
 * @param {() => void} redraw
 * @param {number} ms
 * @param {{via?: (DOMRect | null)[], spin?: number}} [path]
 */
export async function glide(selector, redraw, ms, { via = [], spin = 0 } = {}) {
  const from = boxOf(find(selector));
  redraw();
  const piece = find(selector);
  if (!piece || reducedMotion.matches) return;
  const copy = piece.cloneNode(true);
  const stops = [from, ...via, boxOf(piece)];
  await Promise.all([fly(copy, stops, ms, spin), hide(piece, ms)]);
}

/**
 * @param {Element | null} element
 * @param {number} ms
 */
export function pop(element, ms) {
  return animate(element, [{ scale: 1 }, { scale: 1.3 }, { scale: 1 }], ms);
}

/**
 * @param {Element | null} element
 * @param {number} ms
 */
export function shake(element, ms) {
  return animate(
    element,
    [0, -12, 11, -8, 5, 0].map((turn) => ({ rotate: `${turn}deg` })),
    ms,
  );
}

/**
 * @param {Element | null} die
 * @param {number} ms
 */
export function tumble(die, ms) {
  const frames = [
    { translate: "-60% -70%", rotate: "-500deg", scale: 0.6 },
    { translate: "-10% 0", rotate: "-140deg", scale: 1.1, offset: 0.55 },
    { translate: "0 -18%", rotate: "-30deg", scale: 1, offset: 0.8 },
    { translate: "0 0", rotate: "0deg", scale: 1 },
  ];
  return animate(die, frames, ms, "ease-out");
}

/**
 * @param {Element | null} element
 * @param {number} ms
 */
export function hide(element, ms) {
  return animate(element, [{ opacity: 0 }, { opacity: 0 }], ms);
}

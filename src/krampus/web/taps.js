// The one guard against stray taps, for every screen. It goes by time and place, as iOS counts no clicks.
// A control that is meant to be tapped again and again has `data-repeat`. Keys are never held back.

import { readStored, store } from "./storage.js";

export const REPEAT_MS = 350;
const REACH_PX = 32; // of a second tap from the first; less than from the middle of one control to the next
const CONTROLS = "a, button, summary, [type=radio], [type=checkbox], .table, .fleeting";

/** Where the last tap was, and until when another there is a repeat. */
let spot = { x: 0, y: 0, until: 0 };
let held = { selector: "*", until: 0 };
/** How the coming click began. @type {"key" | "tap" | "stray" | null} */
let press = null;
let timer = 0;

export function guardTaps() {
  addEventListener("keydown", () => (press = "key"), true);
  addEventListener("pointerdown", (event) => (press = isStray(event) ? "stray" : "tap"), true);
  addEventListener("mousedown", (event) => press === "stray" && event.preventDefault(), true); // or focus would move
  addEventListener("click", onClick, true);
  addEventListener("pointermove", ({ pointerType, clientX, clientY }) => {
    if (pointerType === "mouse" && !isNear(new DOMRect(clientX, clientY))) uncover(); // it has been aimed anew
  });
  // The first tap may have led to this page.
  const { x, y, at } = readStored("tap", { x: 0, y: 0, at: 0 }, "sessionStorage");
  const age = Date.now() - at;
  if (age >= 0 && age < REPEAT_MS) cover(x, y, performance.now() - age);
}

/**
 * For a moment, ignore taps on controls that have appeared by themselves: such a tap was aimed at something else.
 * @param {string} selector
 */
export function holdTaps(selector) {
  held = { selector, until: performance.now() + REPEAT_MS };
}

/**
 * Whether a tap on any of these controls might be ignored now.
 * @param {string} selector
 */
export function isGuarded(selector) {
  const now = performance.now();
  return [...document.querySelectorAll(selector)].some(
    (control) =>
      (now < held.until && control.closest(held.selector)) ||
      (now < spot.until && isNear(control.getBoundingClientRect())),
  );
}

/** @param {DOMRect} box */
function isNear({ left, right, top, bottom }) {
  return Math.max(left - spot.x, spot.x - right, top - spot.y, spot.y - bottom) <= REACH_PX;
}

/** @param {MouseEvent} event */
function isStray({ target, clientX, clientY, timeStamp }) {
  if (timeStamp < spot.until && isNear(new DOMRect(clientX, clientY))) return true;
  return timeStamp < held.until && target instanceof Element && target.closest(held.selector) !== null;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target, clientX: x, clientY: y } = event;
  const began = press;
  press = null;
  if (began === "key" || (!x && !y) || !(target instanceof Element)) return; // a script's click has no place
  const stray = began === "stray" || isStray(event);
  if (stray) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  const control = target.matches("dialog") || target.closest(CONTROLS); // plain text can still be double-clicked
  if (stray || (control && !target.closest("[data-repeat]"))) {
    cover(x, y, event.timeStamp);
    store("tap", { x, y, at: Date.now() }, "sessionStorage");
  }
}

/**
 * The spot also gets an unseen cover (see overlays.css). A drop-down opens before any click, and a program that
 * drives the page waits for a covered control.
 * @param {number} x
 * @param {number} y
 * @param {number} at
 */
function cover(x, y, at) {
  spot = { x, y, until: at + REPEAT_MS };
  const { classList, style } = document.documentElement;
  const reach = REACH_PX + 1;
  style.setProperty(
    "--tapped",
    `${y - reach}px calc(100% - ${x + reach}px) calc(100% - ${y + reach}px) ${x - reach}px`,
  );
  classList.add("tapped");
  clearTimeout(timer);
  timer = setTimeout(() => classList.remove("tapped"), Math.ceil(spot.until - performance.now()));
}

function uncover() {
  spot.until = 0;
  document.documentElement.classList.toggle("tapped", false);
}

// Moving and enlarging a crop by dragging, pinching, the wheel and the keyboard.

/** @import { Crop } from "./crop.js" */

const KEY_STEP = 0.04; // of the frame
const KEY_ZOOM = 1.12;
/** @type {Record<string, (crop: Crop) => void>} */
const KEYS = {
  ArrowLeft: (crop) => crop.move(-KEY_STEP, 0),
  ArrowRight: (crop) => crop.move(KEY_STEP, 0),
  ArrowUp: (crop) => crop.move(0, -KEY_STEP),
  ArrowDown: (crop) => crop.move(0, KEY_STEP),
  "+": (crop) => crop.enlarge(KEY_ZOOM),
  "=": (crop) => crop.enlarge(KEY_ZOOM),
  "-": (crop) => crop.enlarge(1 / KEY_ZOOM),
  r: (crop) => crop.turn(),
};

/**
 * The listeners of the element that shows a crop.
 * @param {Crop} crop
 * @param {number} frameShare how much of the element's width the frame takes
 */
export function gestures(crop, frameShare) {
  /** @type {Map<number, number[]>} */
  const fingers = new Map();

  /** @param {MouseEvent} event */
  function placeOf({ currentTarget, clientX, clientY }) {
    const { left, top, width, height } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2].map((offset) => offset / (width * frameShare));
  }

  /** The middle of the fingers, and how far apart they are. */
  function grip() {
    const [[x1, y1], [x2, y2] = [x1, y1]] = fingers.values();
    return { x: (x1 + x2) / 2, y: (y1 + y2) / 2, span: Math.hypot(x2 - x1, y2 - y1) };
  }

  return {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      if (event.button) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, placeOf(event));
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      if (!fingers.has(event.pointerId)) return;
      const before = grip();
      fingers.set(event.pointerId, placeOf(event));
      const { x, y, span } = grip();
      if (span && before.span) crop.enlarge(span / before.span, before.x, before.y);
      crop.move(x - before.x, y - before.y);
    },
    onpointerup: (/** @type {PointerEvent} */ event) => fingers.delete(event.pointerId),
    onpointercancel: (/** @type {PointerEvent} */ event) => fingers.delete(event.pointerId),
    /** @param {WheelEvent} event */
    onwheel(event) {
      event.preventDefault();
      // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
      const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
      crop.enlarge(Math.exp(-pixels / 600), ...placeOf(event));
    },
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      KEYS[event.key](crop);
    },
  };
}

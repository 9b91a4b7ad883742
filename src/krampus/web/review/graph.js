// The course of a game: its win chance from start to end, which is also the replay's slider.

import { h, svg } from "../dom.js";
import { t } from "../text.js";
import { placeOf } from "./report.js";

const SNAP_PX = 10;
const NUMBER_EM = 1.55;

export class Graph {
  #slider;
  #mistakes = h("div.mistake-marks");
  #review;
  #last;

  /**
   * @param {Api.Review} review
   * @param {Child} sides the pictures for its top and bottom
   * @param {(frame: number, show?: import("./report.js").Show) => void} go
   */
  constructor(review, sides, go) {
    const { frames, turning_points } = review;
    this.#review = review;
    this.#last = frames.length - 1;
    this.#slider = /** @type {HTMLInputElement} */ (
      h("input", { type: "range", min: 0, max: this.#last, "aria-label": t("ui.review.slider") })
    );
    const course = frames.map((_, at) => Object.values(this.#point(at)).join()).join(" ");
    const plot = h(
      "div.plot",
      { "aria-hidden": true },
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polygon", { points: `0,100 ${course} 100,100` }),
        svg("line", { x1: 0, y1: 50, x2: 100, y2: 50 }),
        svg("polyline", { points: course }),
      ),
      this.#mistakes,
      h("span.playhead"),
      this.#drawTurns(),
    );
    const track = h("div.track", {}, plot, this.#slider);
    this.element = h("div.graph", {}, h("div.ends", {}, sides), track);

    this.#slider.addEventListener("input", () => go(this.#slider.valueAsNumber));
    // One frame is thinner than a finger, so a tap near a turning point goes to it.
    /** @param {PointerEvent} event */
    const scrub = ({ clientX, type }) => {
      const { x, width } = plot.getBoundingClientRect();
      const at = ((clientX - x) / width) * this.#last;
      const [near] = turning_points.map(placeOf).sort((a, b) => Math.abs(a.frame - at) - Math.abs(b.frame - at));
      const snaps = type === "pointerdown" && near && (Math.abs(near.frame - at) * width) / this.#last <= SNAP_PX;
      if (snaps) go(near.frame, near.show);
      else go(Math.round(at));
    };
    let pressedAt = 0;
    track.addEventListener("pointerdown", (event) => {
      track.setPointerCapture(event.pointerId);
      pressedAt = event.clientX;
      scrub(event);
    });
    track.addEventListener("pointermove", (event) => {
      if (!track.hasPointerCapture(event.pointerId) || Math.abs(event.clientX - pressedAt) < SNAP_PX / 2) return;
      pressedAt = Number.POSITIVE_INFINITY;
      scrub(event);
    });
  }

  /** In hundredths of the plot. @param {number} frame */
  #point(frame) {
    return { x: (100 * frame) / (this.#last || 1), y: 100 * (1 - this.#review.frames[frame].chance) };
  }

  /** A dot for each, and its number, which stands off the line and makes room for its neighbours. */
  #drawTurns() {
    let left = "-100%";
    return this.#review.turning_points.map(placeOf).map(({ frame }, at, all) => {
      const { x, y } = this.#point(frame);
      left = `min(max(${x}%, ${left} + ${NUMBER_EM}em), 100% - ${(all.length - 1 - at) * NUMBER_EM}em)`;
      return [h("i.dot", { vars: { x, y } }), h("b.turn", { vars: { left, y, side: y > 50 ? -1 : 1 } }, at + 1)];
    });
  }

  /** @param {Api.Mistake[]} mistakes */
  markMistakes(mistakes) {
    this.#mistakes.replaceChildren(...mistakes.map(({ frame }) => h("i", { vars: this.#point(frame) })));
  }

  /**
   * @param {number} frame
   * @param {string} words for a screen reader
   */
  show(frame, words) {
    this.#slider.value = String(frame);
    this.#slider.ariaValueText = words;
    this.element.style.setProperty("--at", String(this.#point(frame).x));
  }
}

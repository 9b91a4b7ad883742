// Which part of a picture is kept. Lengths are in widths of the frame, from its middle.

import { range } from "../dom.js";
import { isCutOut, LONGEST_SIDE, newCanvas, pixelsOf } from "./bitmaps.js";

const CLOSEST = 6; // times as large as when the picture just fills the frame
const SNUG = 0.88; // how much of the frame a drawing takes at first

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * The `paper` is the colour round a picture's edge. If that is plain, as round a drawing or a cut-out, `subject` has
 * the least and the greatest place, from 0 to 1, of all that differs from it: across, and then down.
 * @param {HTMLCanvasElement} bitmap
 */
function survey(bitmap) {
  const side = 64;
  const pen = newCanvas(side, side);
  pen.drawImage(bitmap, 0, 0, side, side);
  const pixels = pixelsOf(pen.canvas);
  const placeOf = (/** @type {number} */ at) => [at % side, Math.floor(at / side)];
  const all = range(side * side);
  const edge = all.filter((at) => placeOf(at).some((place) => place === 0 || place === side - 1));
  const paper = range(4).map((part) => edge.map((at) => pixels[4 * at + part]).sort((a, b) => a - b)[edge.length >> 1]);
  const isMarked = (/** @type {number} */ at) =>
    paper.some((level, part) => Math.abs(pixels[4 * at + part] - level) > 32);
  const marks = edge.filter(isMarked).length < edge.length / 10 ? all.filter(isMarked).map(placeOf) : [];
  const spans = [0, 1].map((axis) => marks.map((place) => place[axis]));
  const subject = marks.length ? spans.map((span) => [Math.min(...span) / side, (Math.max(...span) + 1) / side]) : null;
  return { paper: `rgb(${paper.slice(0, 3).join(" ")})`, subject };
}

export class Crop {
  #bitmap;
  #height;
  /** What fills the frame where the picture does not. Null for a cut-out. */
  #paper;
  #turns = 0;
  #scale = 1;
  #x = 0;
  #y = 0;

  /**
   * @param {HTMLCanvasElement} bitmap
   * @param {number} height of the frame
   */
  constructor(bitmap, height) {
    this.#bitmap = bitmap;
    this.#height = height;
    const { paper, subject } = survey(bitmap);
    this.#paper = isCutOut(bitmap) ? null : paper;
    this.#scale = this.#filling;
    if (subject) {
      const [[left, right], [top, bottom]] = subject.map((span, axis) =>
        span.map((at) => (at - 0.5) * this.#sides[axis]),
      );
      this.enlarge((SNUG * Math.min(1 / (right - left), height / (bottom - top))) / this.#scale);
      this.move((-this.#scale * (left + right)) / 2, (-this.#scale * (top + bottom)) / 2);
    } else this.move(0, (bitmap.height * this.#scale - height) / 4); // in a tall photo, the face is mostly high up
  }

  get isCutOut() {
    return !this.#paper;
  }

  /** The picture's width and height in pixels, as it is turned. */
  get #sides() {
    const { width, height } = this.#bitmap;
    return this.#turns % 2 ? [height, width] : [width, height];
  }

  get #filling() {
    return Math.max(1 / this.#sides[0], this.#height / this.#sides[1]);
  }

  /** At the least, the whole picture fits in a round piece. */
  get #range() {
    return [this.#height / Math.hypot(...this.#sides), CLOSEST * this.#filling];
  }

  /** From 0 to 1. */
  get zoom() {
    const [least, most] = this.#range;
    return Math.log(this.#scale / least) / Math.log(most / least);
  }

  set zoom(share) {
    const [least, most] = this.#range;
    this.enlarge((least * (most / least) ** share) / this.#scale);
  }

  /** About a point, which stays where it is. @param {number} factor */
  enlarge(factor, x = 0, y = 0) {
    const [least, most] = this.#range;
    const grown = clamp(this.#scale * factor, least, most) / this.#scale;
    this.#scale *= grown;
    this.move((this.#x - x) * (grown - 1), (this.#y - y) * (grown - 1));
  }

  /**
   * A large picture stops before it leaves a gap, and a small one before it leaves the frame.
   * @param {number} x
   * @param {number} y
   */
  move(x, y) {
    const [across, down] = [1, this.#height].map((side, at) => Math.abs(this.#sides[at] * this.#scale - side) / 2);
    this.#x = clamp(this.#x + x, -across, across);
    this.#y = clamp(this.#y + y, -down, down);
  }

  /** A quarter, clockwise. */
  turn() {
    const before = this.#filling;
    this.#turns++;
    [this.#x, this.#y] = [-this.#y, this.#x];
    this.enlarge(this.#filling / before);
  }

  /**
   * Draw it with the frame in the middle of a canvas.
   * @param {HTMLCanvasElement} canvas
   * @param {number} [width] of the frame, in pixels
   */
  paint(canvas, width = canvas.width) {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.save();
    pen.fillStyle = this.#paper ?? "transparent";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.translate(canvas.width / 2 + width * this.#x, canvas.height / 2 + width * this.#y);
    pen.rotate((this.#turns * Math.PI) / 2);
    pen.scale(width * this.#scale, width * this.#scale);
    pen.drawImage(this.#bitmap, -this.#bitmap.width / 2, -this.#bitmap.height / 2);
    pen.restore();
  }

  /** With no more pixels than the picture has there. */
  result() {
    const width = Math.min(LONGEST_SIDE, Math.max(64, 1 / this.#scale));
    const { canvas } = newCanvas(width, width * this.#height);
    this.paint(canvas);
    return canvas;
  }
}

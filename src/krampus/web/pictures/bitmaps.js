// Reading a user's picture into a canvas, and encoding one. The browser sets it upright and converts its colours.

import { t } from "../text.js";

// As in Python's `core/pictures.py`.
export const LONGEST_SIDE = 900;
const MAX_BYTES = 25_000_000;
const MAX_PIXELS = 65_000_000;

/** @param {number} width @param {number} height */
export function newCanvas(width, height) {
  const size = { width: Math.max(1, Math.round(width)), height: Math.max(1, Math.round(height)) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  return pen;
}

/**
 * Rejects with a message that says what to do.
 * @param {Blob} file
 * @param {number} longestSide
 */
export async function readBitmap(file, longestSide) {
  if (file.size > MAX_BYTES) throw new Error(t("ui.picture.too_large", { limit: MAX_BYTES / 1e6 }));
  const start = await file
    .slice(0, 2000)
    .text()
    .catch(() => "");
  if (/^\s*(<.*)?<svg/is.test(start)) throw new Error(t("ui.picture.svg"));
  const image = new Image();
  // Once it has loaded its size is known, but it is decoded only when it is drawn.
  await new Promise((settle) =>
    Object.assign(image, { onload: settle, onerror: settle, src: URL.createObjectURL(file) }),
  );
  try {
    const { naturalWidth: width, naturalHeight: height } = image;
    if (!width)
      throw new Error(t(/^.{0,4}ftyp(he|m[is]f1)/s.test(start) ? "ui.picture.heic" : "ui.picture.unreadable"));
    if (width * height > MAX_PIXELS) throw new Error(t("ui.picture.too_many_pixels", { limit: MAX_PIXELS / 1e6 }));
    const scale = Math.min(1, longestSide / Math.max(width, height));
    const pen = newCanvas(width * scale, height * scale);
    pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
    return pen.canvas;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** @param {HTMLCanvasElement} canvas */
export function pixelsOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).getImageData(
    0,
    0,
    canvas.width,
    canvas.height,
  ).data;
}

/** @param {HTMLCanvasElement} canvas */
export function isCutOut(canvas) {
  const pixels = pixelsOf(canvas);
  // Not quite 255, as scaling leaves the edge of a photo a little transparent.
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] < 200) return true;
  return false;
}

/**
 * A PNG if it is a cut-out, or else a JPEG.
 * @param {HTMLCanvasElement} canvas
 * @param {number} quality
 * @returns {Promise<Blob>}
 */
export function encoded(canvas, quality) {
  return new Promise((resolve, reject) => {
    const done = (/** @type {Blob | null} */ blob) =>
      blob ? resolve(blob) : reject(new Error(t("ui.picture.unreadable")));
    canvas.toBlob(done, isCutOut(canvas) ? "image/png" : "image/jpeg", quality);
  });
}

/** What Pillow does on a server. @param {Blob} file */
export const redrawn = async (file) => encoded(await readBitmap(file, LONGEST_SIDE), 0.85);

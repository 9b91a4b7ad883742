// Showing own pictures. A photo is an opaque square where our drawings are silhouettes, so it gets a frame or a
// round mask. A PNG is a cut-out, and stands as it is.

import { svg } from "../dom.js";
import { readPicture } from "../transport/index.js";

/** @import { Mount } from "../art.js" */
/** @typedef {{url: string, cutOut: boolean, wide: boolean}} Loaded */

const RETRY_MS = [2000, 10_000, 60_000]; // only while the host cannot be reached
const SLOW_MS = 1500; // after which the usual drawing stands in
const [INK, DUSK, SNOW] = ["#0b1026", "#2b3a75", "#f6f1e4"];

/** @type {Map<string, Promise<Loaded | null>>} */
const loads = new Map();
/** How to look again for each picture that is not on show. @type {Set<() => void>} */
const absent = new Set();

/**
 * @param {string} name
 * @returns {Promise<Loaded | null>}
 */
async function load(name) {
  const blob = await readPicture(name);
  if (!blob) return null;
  const url = URL.createObjectURL(blob);
  return new Promise((resolve) => {
    const image = new Image();
    const onload = () => resolve({ url, cutOut: blob.type === "image/png", wide: image.width > 1.4 * image.height });
    Object.assign(image, { onload, onerror: () => resolve(null), src: url });
  });
}

/**
 * Fill in a symbol of the sprite.
 * @param {Element} symbol
 * @param {string} name
 * @param {Mount} mount
 * @param {() => Element} usual makes the drawing that stands in
 */
export async function showPicture(symbol, name, mount, usual, failures = 0) {
  const standIn = () => symbol.replaceChildren(usual());
  const loading = loads.get(name) ?? load(name);
  loads.set(name, loading);
  const slow = setTimeout(standIn, SLOW_MS);
  const loaded = await loading.catch(() => undefined);
  clearTimeout(slow);
  if (loaded) return symbol.replaceChildren(...mounted(loaded, mount, `${symbol.id}-clip`, usual));
  loads.delete(name);
  standIn();
  const again = () => absent.delete(again) && showPicture(symbol, name, mount, usual, failures + 1);
  absent.add(again);
  if (loaded === undefined && failures < RETRY_MS.length) setTimeout(again, RETRY_MS[failures]);
}

/** Call it when pictures have been added, as they may be some that were missing. */
export function lookAgain() {
  for (const again of [...absent]) again();
}

addEventListener("online", lookAgain);

/**
 * @param {Loaded} picture
 * @param {Mount} mount
 * @param {string} clipId for a mask, unique in the page
 * @param {() => Element} usual
 */
function mounted({ url, cutOut, wide }, mount, clipId, usual) {
  const fit = { href: url, preserveAspectRatio: cutOut ? "xMidYMid meet" : "xMidYMid slice" };
  const whole = { width: "100%", height: "100%" };
  const image = svg("image", { ...fit, ...whole });
  const shade = svg("rect", { ...whole, fill: INK, opacity: 0.55 });
  if (mount === "scene" && wide && !cutOut) return [image];
  // Filling a scene would cut off its head, so it stands in front of the usual one.
  if (mount === "scene") return [usual(), shade, svg("image", { ...whole, href: url })];
  if (mount === "backdrop") {
    // It keeps the awning of the usual one, and is dimmed, so that what stands in front can be read.
    const awning = svg("svg", { ...whole, height: "18%" }, svg("svg", { ...whole, height: `${100 / 0.18}%` }, usual()));
    return [svg("rect", { ...whole, fill: DUSK }), image, shade, awning];
  }
  if (cutOut || mount === "disc") return [image];
  const isRound = mount === "round";
  /** @type {(inset: number) => Record<string, number>} */
  const box = (inset) => ({ x: inset, y: inset, width: 100 - 2 * inset, height: 100 - 2 * inset });
  /** @type {(inset: number, more?: Record<string, string | number>) => Element} */
  const outline = (inset, more) => svg("rect", { ...box(inset), rx: (isRound ? 50 : 19) - inset, ...more });
  return [
    svg("clipPath", { id: clipId }, outline(8)),
    outline(4, { fill: SNOW, stroke: INK, "stroke-width": 2.5 }),
    svg("image", { ...fit, ...box(8), "clip-path": `url(#${clipId})` }),
    outline(8, { fill: "none", stroke: INK, "stroke-width": 1.2 }),
  ];
}

// Showing own pictures. A photo is an opaque square where our drawings are silhouettes, so it gets a frame or a
// round mask. A PNG is a cut-out, and stands as it is.

import { svg } from "../dom.js";
import { readPicture } from "../transport/index.js";

/** @import { Mount } from "../art.js" */
/** @typedef {{url: string, cutOut: boolean}} Loaded */

const RETRY_MS = [2000, 10_000, 60_000]; // only while the host cannot be reached
const SLOW_MS = 1500; // after which the usual drawing stands in
const [INK, SNOW, GOLD] = ["#0b1026", "#f6f1e4", "#f2b84b"];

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
    const onload = () => resolve({ url, cutOut: blob.type === "image/png" });
    Object.assign(new Image(), { onload, onerror: () => resolve(null), src: url });
  });
}

/**
 * Fill in a symbol of the sprite.
 * @param {Element} symbol
 * @param {string} name
 * @param {Mount} mount
 * @param {() => void} standIn puts the usual drawing there
 */
export async function showPicture(symbol, name, mount, standIn, failures = 0) {
  const loading = loads.get(name) ?? load(name);
  loads.set(name, loading);
  const slow = setTimeout(standIn, SLOW_MS);
  const loaded = await loading.catch(() => undefined);
  clearTimeout(slow);
  if (loaded) return symbol.replaceChildren(...mounted(loaded, mount, `${symbol.id}-clip`));
  loads.delete(name);
  standIn();
  const again = () => absent.delete(again) && showPicture(symbol, name, mount, standIn, failures + 1);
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
 */
export function mounted({ url, cutOut }, mount, clipId) {
  const fit = { href: url, preserveAspectRatio: cutOut ? "xMidYMid meet" : "xMidYMid slice" };
  const whole = { width: "100%", height: "100%" };
  if (mount === "scene" || mount === "backdrop") {
    // A store is dimmed, so that its monsters and their numbers stand out.
    const shade = mount === "backdrop" ? [svg("rect", { ...whole, fill: INK, opacity: 0.45 })] : [];
    return [svg("rect", { ...whole, fill: "#2b3a75" }), svg("image", { ...fit, ...whole }), ...shade];
  }
  if (cutOut || mount === "disc") return [svg("image", { ...fit, ...whole })];
  const isHead = mount === "head";
  /** @type {(inset: number) => Record<string, number>} */
  const box = (inset) => ({ x: inset, y: inset, width: 100 - 2 * inset, height: 100 - 2 * inset });
  /** @type {(inset: number, more?: Record<string, string | number>) => Element} */
  const outline = (inset, more) => svg("rect", { ...box(inset), rx: (isHead ? 50 : 19) - inset, ...more });
  return [
    svg("clipPath", { id: clipId }, outline(8)),
    outline(4, { fill: isHead ? SNOW : GOLD, stroke: INK, "stroke-width": 2.5 }),
    svg("image", { ...fit, ...box(8), "clip-path": `url(#${clipId})` }),
    outline(8, { fill: "none", stroke: INK, "stroke-width": 1.2 }),
  ];
}

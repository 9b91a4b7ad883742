// What sets a shopper apart: their hearts, their power and what they start with.

import { art, icon } from "../art.js";
import { h, range } from "../dom.js";
import { say, t } from "../text.js";

/** A power wears a star, as its drawing is its owner's face. @param {Mall.ItemFace} face */
export function itemArt(face) {
  return face.power ? h("span.power-art", {}, art(face.art), icon("star")) : art(face.art);
}

/**
 * Null if the shoppers differ only in looks.
 * @param {Mall.Components} mall
 * @param {string} piece
 */
export function drawKit({ kits, items }, piece) {
  if (!Object.hasOwn(kits, piece)) return null;
  const { hp, items: held } = kits[piece];
  const hearts = range(hp).map(() => art("heart"));
  const lines = held.map((id) => {
    const { power, art: drawing, name, rules } = items[id];
    return h(
      "span.kit-line",
      {},
      power ? icon("star") : art(drawing),
      h("span", {}, h("b", {}, `${say(name)}. `), say(rules)),
    );
  });
  return h("span.kit", {}, h("span.kit-hp", {}, hearts, t("ui.hp", { hp })), lines);
}

// Gifts, as lists show them.

import { art } from "../art.js";
import { h } from "../dom.js";
import { say } from "../text.js";

/**
 * Its drawing, or where a pack gives several stores the same one, its store's number.
 * @param {Mall.Components} mall
 * @param {number} store
 */
export function gift({ stores }, store) {
  const drawing = stores[store - 1].gift_art;
  const shared = stores.filter((shop) => shop.gift_art === drawing).length > 1;
  return shared ? h("span.art.numbered", {}, h("b", {}, store)) : art(drawing);
}

/**
 * @param {Mall.Components} mall
 * @param {string} list
 */
export function drawGifts(mall, list) {
  const stores = mall.lists[list].gifts.map(({ store }) => store);
  return h(
    "span.gifts",
    { role: "img", "aria-label": say(stores.map((store) => mall.stores[store - 1].gift)) },
    stores.map((store) => gift(mall, store)),
  );
}

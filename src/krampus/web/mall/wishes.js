// Whom the gifts are for, as the opening, a gift's tag and the ending tell it.

import { h } from "../dom.js";

/**
 * A shopper's list: each gift, whom it is for, and whether it has been won.
 * @param {MallState} state
 * @param {number} seat
 */
export function wishesOf({ view, components }, seat) {
  const { list_id, needs } = view.shoppers[seat];
  return (list_id ? components.lists[list_id].gifts : []).map(({ store, wronged }) => ({
    store,
    wronged,
    gift: components.stores[store - 1].gift,
    drawing: components.stores[store - 1].gift_art,
    got: !needs.includes(store),
  }));
}

/**
 * "Grandpa, whose ending you spoiled", with the name standing out from the deed.
 * @param {string} wronged
 */
export function drawWronged(wronged) {
  const cut = wronged.indexOf(", ") + 1;
  return h(
    "span.wronged",
    {},
    cut ? [h("b", {}, wronged.slice(0, cut)), h("i", {}, wronged.slice(cut))] : h("b", {}, wronged),
  );
}

/**
 * One of some numbered lines, starting at a place that depends on the table, so that all its screens agree.
 * @param {MallState} state
 * @param {number} turn how many have been used before
 * @param {number} count
 */
export function lineNumber({ table }, turn, count) {
  return ([...table.id].reduce((sum, letter) => sum + letter.charCodeAt(0), turn) % count) + 1;
}

// The team at a glance.

import { art, icon, token } from "../art.js";
import { h, memoized, range } from "../dom.js";
import { seatBadge, seatNote } from "../multiplayer/presence.js";
import { t } from "../text.js";
import { gift } from "./gifts.js";
import { isActive, ownSeat, PORTAL, pieceOf } from "./pieces.js";
import { huntMark, isHunted } from "./threats.js";

const MAX_HEARTS = 4; // more would be too small to count

/**
 * @param {MallState} state
 * @param {number} seat
 */
export function whereIs({ view, components }, seat) {
  const { place } = view.shoppers[seat];
  if (place > 0) return t("ui.in_store", { store: components.stores[place - 1].name });
  return t(place === PORTAL ? "ui.in_portal" : "ui.in_lobby");
}

/**
 * Where a shopper is and how they stand, in a sentence.
 * @param {MallState} state
 * @param {number} seat
 */
export function standing(state, seat) {
  const { view, components } = state;
  const { hp, virtue, needs } = view.shoppers[seat];
  const where = whereIs(state, seat);
  const gifts = needs.map((store) => components.stores[store - 1].gift);
  return t(gifts.length ? "ui.standing.needs" : "ui.standing.done", { where, hp, virtue, gifts });
}

/**
 * A shopper's list, with the gifts that they have ticked off.
 * @param {MallState} state
 * @param {number} seat
 */
export function drawList({ view, components }, seat) {
  const { list_id, needs } = view.shoppers[seat];
  const wishes = (list_id ? components.lists[list_id].gifts : []).map(({ store }) => {
    const got = !needs.includes(store);
    return h("span.wish", { "data-wish": store, class: got && "got" }, gift(components, store), got && icon("tick"));
  });
  return h("span.wishes", {}, wishes);
}

/**
 * @param {number} hp
 * @param {number} full
 */
function drawHearts(hp, full) {
  /** @param {number} at */
  const heart = (at) => h("span", { class: at >= hp && "lost" }, art("heart"));
  // Where there is no room for a row, one heart and the number are shown.
  const row = range(full > MAX_HEARTS ? 1 : full).map(heart);
  return h("span.hearts", { class: full > MAX_HEARTS && "counted" }, row, h("b", {}, hp));
}

/** @param {MallState} state */
export function drawTeam(state) {
  const { view, components, table } = state;
  const seats = state.screen === "controller" ? [ownSeat(state)] : components.turn_order;
  const panels = seats.map((seat) =>
    memoized([seat, view.shoppers[seat], table.seats[seat], isActive(state, seat), isPrey(view, seat)], () =>
      drawShopper(state, seat),
    ),
  );
  return h("div.team", { class: seats.length > 4 && "many" }, panels);
}

/**
 * @param {Mall.View} view
 * @param {number} seat
 */
function isPrey({ shoppers, stores }, seat) {
  const { place, space } = shoppers[seat];
  return place > 0 && isHunted(stores[place - 1], space);
}

/**
 * @param {MallState} state
 * @param {number} seat
 */
function drawShopper(state, seat) {
  const { view, components, table } = state;
  const { place, hp, full_hp, virtue, items, resting } = view.shoppers[seat];
  const { label: name, away } = table.seats[seat];
  const note = seatNote(table.seats[seat]);
  const held = [...items, ...resting].map((id) => components.items[id]).filter(({ power }) => !power);
  const holds = held.length ? t("ui.holds", { items: held.map((item) => item.name) }) : "";
  return h(
    "button.shopper",
    {
      "data-seat": seat,
      "data-explain": `shopper:${seat}`,
      "aria-label": `${name}${note && ` (${note})`}. ${standing(state, seat)} ${holds}`,
      class: [
        isActive(state, seat) && "active",
        place === PORTAL && (components.gentle ? "napping" : "captive"),
        away && "away",
      ],
    },
    token(pieceOf(state, seat).art),
    h("span.name", {}, h("b.one-line", {}, name), note && h("small", {}, note)),
    drawHearts(hp, full_hp),
    h("span.purse", {}, art("virtue"), virtue),
    h(
      "span.held",
      {},
      held.map((item) => art(item.art)),
    ),
    drawList(state, seat),
    seatBadge(table.seats[seat]),
    isPrey(view, seat) && huntMark(),
  );
}

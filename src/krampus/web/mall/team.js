// The team at a glance, and the hand and buttons of whoever is to act.

import { art, icon, token } from "../art.js";
import { h, memoized, range } from "../dom.js";
import { seatBadge, seatNote } from "../multiplayer/presence.js";
import { offered, target } from "../table/controls.js";
import { say, t } from "../text.js";
import { gift } from "./gifts.js";
import { itemArt } from "./kits.js";
import { isActive, PORTAL, pieceOf } from "./pieces.js";
import { huntMark, isHunted } from "./threats.js";

const MAX_HEARTS = 4; // more would be too small to count

/**
 * Where a shopper is and how they stand, in a sentence.
 * @param {MallState} state
 * @param {number} seat
 */
export function standing({ view, components }, seat) {
  const { place, hp, virtue, needs } = view.shoppers[seat];
  const where =
    place > 0
      ? t("ui.in_store", { store: components.stores[place - 1].name })
      : t(place === PORTAL ? "ui.in_portal" : "ui.in_lobby");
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
  return h("span.hearts", {}, full > MAX_HEARTS ? [heart(0), h("b", {}, hp)] : range(full).map(heart));
}

/** @param {MallState} state */
export function drawTeam(state) {
  const { view, components, table } = state;
  return components.turn_order.map((seat) =>
    memoized([view.shoppers[seat], table.seats[seat], isActive(state, seat), isPrey(view, seat)], () =>
      drawShopper(state, seat),
    ),
  );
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

/** @param {MallState} state */
export function drawHand({ view, components, offers }) {
  if (!offers.length || offers[0].kind === "begin") return null;
  const { items, resting, virtue } = view.shoppers[view.seat];
  const held = [...items, ...resting];
  const canPlay = (/** @type {string} */ id) => offers.some((offer) => offer.kind === "play" && offer.item === id);
  // A power first, and then playable items, as a full hand scrolls on a phone.
  const rank = (/** @type {string} */ id) => (components.items[id].power ? 0 : canPlay(id) ? 1 : 2);
  const kinds = [...new Set(held)].sort((one, other) => rank(one) - rank(other));
  const hand = kinds.map((id) => {
    const face = components.items[id];
    const copies = held.filter((other) => other === id).length;
    const playable = canPlay(id);
    return h(
      "button.item",
      {
        "data-key": id,
        "data-explain": `item:${id}`,
        "data-why": face.played && !playable ? `play:${id}${face.aimed ? `:${view.seat}` : ""}` : null,
        "aria-label": `${say(face.name)}. ${say(face.rules)}${face.power ? ` ${t("ui.item.power")}` : ""}`,
        class: [face.power && "power", playable && "playable", !items.includes(id) && "resting"],
      },
      itemArt(face),
      copies > 1 && h("b", {}, copies),
    );
  });
  const end = offered(offers, "end");
  const nothingLeft = offers.every(({ kind }) => kind === "end" || kind === "give" || kind === "play");
  const purse = t("ui.purse", { virtue, price: components.item_price });
  return [
    h("div.hand", { "data-key": "hand" }, hand),
    Object.values(components.items).some(({ power }) => !power) &&
      h(
        "button.plain.buy",
        {
          "data-key": "buy",
          ...target(
            offers,
            "buy",
            "buy",
            offered(offers, "buy") ? t("ui.virtue.held", { virtue }) : `${t("ui.buy")}. ${purse}`,
          ),
          class: !offered(offers, "buy") && "idle",
        },
        t("ui.buy"),
        h("span.price", {}, art("virtue"), virtue < components.item_price && `${virtue}/`, components.item_price),
      ),
    end &&
      h(
        "button.end",
        { "data-key": "end", "data-act": "end", class: nothingLeft ? "gold" : "plain" },
        t("ui.end_turn"),
      ),
  ];
}

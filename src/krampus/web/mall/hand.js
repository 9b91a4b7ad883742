// The hand and buttons of whoever is to act.

import { art, icon, token } from "../art.js";
import { h } from "../dom.js";
import { offerButton, offered, target } from "../table/controls.js";
import { say, t } from "../text.js";
import { itemArt } from "./kits.js";
import { pieceOf } from "./pieces.js";

const ALWAYS_IN_VIEW = 2; // kinds of item, on the narrowest phone

/** @type {(offers: Mall.Offer[], kind: string, item: string) => Mall.Offer[]} */
const offersFor = (offers, kind, item) => offers.filter((offer) => offer.kind === kind && offer.item === item);

/** A power first, and then playable items, as a phone shows only the first few. @param {MallState} state */
function kindsHeld({ view, components, offers }) {
  const { items, resting } = view.shoppers[view.seat];
  /** @param {string} id */
  const rank = (id) => (components.items[id].power ? 0 : offersFor(offers, "play", id).length ? 1 : 2);
  return [...new Set([...items, ...resting])].sort((one, other) => rank(one) - rank(other));
}

/** Every item with its rules, and all that can be done with it. @param {MallState} state */
export function drawBag(state) {
  /** @param {Mall.Offer} offer */
  const giveButton = ({ id, text, friend = 0 }) =>
    h(
      "button.plain.give",
      { "data-act": id, "aria-label": say(text) },
      token(pieceOf(state, friend).art),
      h("small.one-line", {}, say({ seat: friend })),
    );
  const rows = kindsHeld(state).map((id) => {
    const face = state.components.items[id];
    const gives = offersFor(state.offers, "give", id).map(giveButton);
    return h(
      "li",
      {},
      h("p", {}, art(face.art), h("span", {}, h("b", {}, say(face.name)), `: ${say(face.rules)}`)),
      offersFor(state.offers, "play", id).map(offerButton),
      gives.length > 0 && h("div.gives", {}, h("span", {}, t("ui.hand.give")), gives),
    );
  });
  return h("ul.item-list", {}, rows);
}

/** @param {MallState} state */
export function drawHand(state) {
  const { view, components, offers } = state;
  if (!offers.length || offers[0].kind === "begin") return null;
  const { items, resting, virtue } = view.shoppers[view.seat];
  const held = [...items, ...resting];
  const kinds = kindsHeld(state);
  const hand = kinds.map((id) => {
    const face = components.items[id];
    const copies = held.filter((other) => other === id).length;
    const playable = offersFor(offers, "play", id).length > 0;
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
      h("span.item-name", {}, say(face.name)),
      copies > 1 && h("b", {}, copies),
    );
  });
  const end = offered(offers, "end");
  const nothingLeft = offers.every(({ kind }) => kind === "end" || kind === "give" || kind === "play");
  const purse = t("ui.purse", { virtue, price: components.item_price });
  return [
    h(
      "div.holdings",
      { "data-key": "hand" },
      h("div.hand", {}, hand),
      kinds.length > ALWAYS_IN_VIEW &&
        h(
          "button.plain.bag",
          { "data-explain": "hand", "aria-label": t("ui.hand.all.label", { count: held.length }) },
          icon("sack"),
          t("ui.hand.all", { count: held.length }),
        ),
    ),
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

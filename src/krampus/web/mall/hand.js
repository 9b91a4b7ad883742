// The hand and buttons of whoever is to act.

import { art, icon } from "../art.js";
import { h } from "../dom.js";
import { offered, target } from "../table/controls.js";
import { say, t } from "../text.js";
import { itemArt } from "./kits.js";

const ALWAYS_IN_VIEW = 2; // kinds of item, on the narrowest phone

/** @param {MallState} state */
export function drawHand({ view, components, offers }) {
  if (!offers.length || offers[0].kind === "begin") return null;
  const { items, resting, virtue } = view.shoppers[view.seat];
  const held = [...items, ...resting];
  const canPlay = (/** @type {string} */ id) => offers.some((offer) => offer.kind === "play" && offer.item === id);
  // A power first, and then playable items, as a phone shows only the first few.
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

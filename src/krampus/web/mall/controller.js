// A phone beside a TV: a few big choices on its player's turn, and their list and items in between.

import { art, icon, token } from "../art.js";
import { h } from "../dom.js";
import { say, t } from "../text.js";
import { gift } from "./gifts.js";
import { itemArt } from "./kits.js";
import { oddsBadge, ownSeat, pieceOf, seatsWhere } from "./pieces.js";
import { attackOn } from "./stores.js";
import { whereIs } from "./team.js";
import { wishesOf } from "./wishes.js";

/** @param {MallState} state */
export function drawController(state) {
  const of = (/** @type {string} */ kind) => state.offers.filter((offer) => offer.kind === kind);
  const spaces = of("space").map((offer) => drawStep(state, offer));
  const moves = [
    ...of("rescue").map((offer) => drawRescue(state, offer)),
    ...of("enter").map((offer) => drawEntry(state, offer)),
    ...drawAttacks(state),
  ];
  const leave = of("leave").map((offer) => h("button.step", acting(offer), icon("back"), t("ui.to_lobby")));
  const steps = [...spaces, ...leave];
  if (!moves.length && !steps.length) return drawBelongings(state);
  return h(
    "div.controller",
    { "data-key": "choices" },
    moves.length > 0 && h("div.moves", { "data-count": moves.length }, moves),
    steps.length > 0 && h("div.steps", {}, steps),
  );
}

/** @param {Mall.Offer} offer */
const acting = ({ id, text }) => ({ "data-key": id, "data-act": id, "aria-label": say(text) });

/**
 * @param {MallState} state
 * @param {(shopper: Mall.ShopperView) => boolean} test
 */
const company = (state, test) =>
  h(
    "span.company",
    {},
    seatsWhere(state, test).map((seat) => token(pieceOf(state, seat).art)),
  );

/**
 * @param {Record<string, unknown>} attributes
 * @param {Child} drawing
 * @param {string} name
 * @param {...Child} facts
 */
function move(attributes, drawing, name, ...facts) {
  return h(
    "button.move",
    attributes,
    h("span.move-art", {}, drawing),
    h("b.move-name", {}, name),
    h("span.move-facts", {}, facts),
  );
}

/**
 * @param {MallState} state
 * @param {Mall.Offer} offer
 */
function drawRescue(state, offer) {
  const friend = offer.friend ?? 0;
  return move(
    { ...acting(offer), "data-explain": "portal", class: "needed" },
    h("span.stack", {}, art("portal"), token(pieceOf(state, friend).art)),
    t("do.rescue", { friend: { seat: friend } }),
    oddsBadge(offer),
  );
}

/**
 * @param {MallState} state
 * @param {Mall.Offer} offer
 */
function drawEntry(state, offer) {
  const { view, components } = state;
  const number = offer.store ?? 0;
  const monsters = view.stores[number - 1].monsters.filter(Boolean).length;
  const needed = view.shoppers[view.seat].needs.includes(number);
  return move(
    { ...acting(offer), "data-explain": `store:${number}`, class: needed && "needed" },
    [gift(components, number), company(state, ({ place }) => place === number)],
    say(components.stores[number - 1].name),
    oddsBadge(offer),
    monsters > 0 && h("span.figure.danger", {}, art("sword"), `×${monsters}`),
  );
}

/** @param {MallState} state */
function drawAttacks(state) {
  const { view, components, offers } = state;
  const { place } = view.shoppers[view.seat];
  return (view.stores[place - 1]?.monsters ?? []).flatMap((monster, at) => {
    const attack = attackOn(offers, at + 1);
    if (!monster || !attack) return [];
    const face = components.monsters[monster.id];
    const attributes = { "data-key": `attack:${at + 1}`, "data-act": attack.act, "aria-label": attack.text };
    return move(
      { ...attributes, "data-explain": `monster:${place}:${at + 1}`, class: "attack" },
      art(face.art),
      t("do.attack", { monster: face.name }),
      oddsBadge(attack.offer),
      // Two monsters may have one name.
      h("span.move-slot", {}, t("ui.space", { space: at + 1 })),
    );
  });
}

/**
 * @param {MallState} state
 * @param {Mall.Offer} offer
 */
function drawStep(state, offer) {
  return h(
    "button.step",
    { ...acting(offer), "data-explain": `space:${offer.store}:${offer.space}` },
    company(state, ({ place, space }) => place === offer.store && space === offer.space),
    t("do.space", { space: offer.space }),
  );
}

/** @param {MallState} state */
function drawBelongings(state) {
  const { view, components } = state;
  const { items, resting } = view.shoppers[ownSeat(state)];
  /** @type {(attributes: Record<string, unknown>, drawing: Child, title: string, text: string) => HTMLElement} */
  const row = (attributes, drawing, title, text) =>
    h("li", attributes, h("span.stack", {}, drawing), h("p", {}, h("b", {}, title), text));
  const wishes = wishesOf(state, ownSeat(state)).map(({ store, wronged, got }) => {
    const shop = components.stores[store - 1];
    const wish = t("ui.wish", { gift: shop.gift, wronged });
    return row({ class: got && "got" }, [gift(components, store), got && icon("tick")], say(shop.name), wish);
  });
  const held = [...new Set([...items, ...resting])].map((id) => components.items[id]);
  return h(
    "div.belongings",
    { "data-key": "belongings", tabindex: 0, role: "group", "aria-label": t("ui.belongings") },
    h("p", {}, whereIs(state, ownSeat(state))),
    h("ul.wanted", {}, wishes),
    held.length > 0 &&
      h(
        "ul",
        {},
        held.map((face) => row({}, itemArt(face), say(face.name), say(face.rules))),
      ),
  );
}

// What each thing in the mall is, with whatever now changes it.

import { h } from "../dom.js";
import { heading } from "../table/controls.js";
import { say, t } from "../text.js";
import { drawingIn } from "./gentle.js";
import { drawBag } from "./hand.js";
import { figure, named, PORTAL, pieceOf, seatsWhere } from "./pieces.js";
import { standing } from "./team.js";
import { threatsOf } from "./threats.js";

/** @param {string} text */
const line = (text) => h("p", {}, text);
/** @param {{flavour: string}} face */
const flavour = (face) => face.flavour && h("p.flavour", {}, say(face.flavour));
/** @param {Mall.RulesFace} face */
const cardLine = (face) => h("p", {}, h("b", {}, say(face.name)), `: ${say(face.rules)}`);

/**
 * @param {MallState} state
 * @param {(offer: Mall.Offer) => boolean} test
 */
const offers = (state, test) => state.offers.filter(test);

/** @type {Record<string, (state: MallState, first: string, second: string) => Explanation | null>} */
const SUBJECTS = {
  store(state, number) {
    const shop = state.components.stores[Number(number) - 1];
    const { encounter, lulled, boosted_by, entry } = state.view.stores[Number(number) - 1];
    const wanting = seatsWhere(state, ({ needs }) => needs.includes(Number(number)));
    return {
      body: [
        heading(shop.gift_art, say(shop.name), t("ui.store", { number })),
        line(t(wanting.length ? "ui.wanted_by" : "ui.unwanted", { gift: shop.gift, players: named(wanting) })),
        encounter
          ? [cardLine(state.components.encounters[encounter]), line(t("ui.store.active"))]
          : line(t("ui.store.quiet")),
        lulled && line(t("ui.store.lulled")),
        boosted_by.map((id) => cardLine(state.components.krampus[id])),
        entry !== state.view.entry && line(t("ui.store.entry", { need: entry })),
        flavour(encounter ? state.components.encounters[encounter] : shop),
      ],
      offers: offers(state, ({ id }) => id === `enter:${number}`),
    };
  },

  monster(state, number, slot) {
    const { view, components } = state;
    const store = view.stores[Number(number) - 1];
    const monster = store.monsters[Number(slot) - 1];
    if (!monster) return null;
    const face = components.monsters[monster.id];
    const here = view.shoppers[view.seat].place === Number(number);
    const figures = /** @type {const} */ (["attack", "defense"]).map((which) =>
      h(
        "p.with-figure",
        {},
        figure(which, monster[which], face[which]),
        t(`ui.monster.${which}`, { need: monster[which] }),
      ),
    );
    return {
      body: [
        heading(face.art, say(face.name), t("ui.monster.kind", { kind: face.kind, virtue: face.virtue })),
        figures,
        threatsOf(state, Number(number), monster).map(({ text, mark }) =>
          mark ? h("p.with-figure", {}, mark(), text) : h("p", {}, h("b", {}, text)),
        ),
        store.boosted_by.map((id) => cardLine(components.krampus[id])),
        store.weakened > 0 && line(t("ui.monster.weakened", { amount: store.weakened })),
        store.lulled && line(t("ui.store.lulled")),
        flavour(face),
      ],
      offers: offers(state, ({ id }) =>
        (here ? [`attack:${slot}`, `space:${slot}`] : [`enter:${number}`]).includes(id),
      ),
    };
  },

  space(state, number, space) {
    const { view, components } = state;
    const seats = seatsWhere(state, (shopper) => shopper.place === Number(number) && shopper.space === Number(space));
    const here = view.shoppers[view.seat].place === Number(number);
    const shop = components.stores[Number(number) - 1];
    return {
      body: [
        heading(seats.length ? pieceOf(state, seats[0]).art : shop.gift_art, t("ui.space", { space }), say(shop.name)),
        seats.length > 0 && line(t("ui.space.label", { space, players: named(seats) })),
        line(t("ui.space.support")),
      ],
      offers: offers(state, ({ id }) => here && id === `space:${space}`),
    };
  },

  shopper(state, number) {
    const seat = Number(number);
    const { components, table } = state;
    const { list_id, needs, items, resting } = state.view.shoppers[seat];
    const list = list_id ? components.lists[list_id] : null;
    const { label: name, bot } = table.seats[seat];
    const wishes = list?.gifts.map(({ store, wronged }) =>
      h(
        "li",
        { class: !needs.includes(store) && "got" },
        t("ui.wish", { gift: components.stores[store - 1].gift, wronged }),
      ),
    );
    return {
      body: [
        heading(pieceOf(state, seat).art, name, bot ? t("ui.bot.named", { bot }) : say(pieceOf(state, seat).flavour)),
        line(standing(state, seat)),
        list && [h("p", {}, h("b", {}, say(list.name))), h("ul.wish-list", {}, wishes)],
        [...new Set([...items, ...resting])].map((id) => cardLine(components.items[id])),
      ],
    };
  },

  item(state, id) {
    const face = state.components.items[id];
    const { items } = state.view.shoppers[state.view.seat];
    return {
      body: [
        heading(face.art, say(face.name), t(face.played ? "ui.item.played" : "ui.item.automatic")),
        line(say(face.rules)),
        face.power && line(t("ui.item.power")),
        !face.played && !items.includes(id) && line(t("why.resting")),
        flavour(face),
      ],
      offers: offers(state, ({ item }) => item === id),
    };
  },

  hand: (state) => ({
    body: [heading(pieceOf(state, state.view.seat).art, t("ui.hand")), drawBag(state)],
  }),

  buy: (state) => ({
    body: [heading("virtue", t("ui.virtue")), line(t("ui.virtue.about", { price: state.components.item_price }))],
    offers: offers(state, ({ id }) => id === "buy"),
  }),

  lobby: (state) => ({
    body: [heading("fountain", t("ui.lobby")), line(t("ui.lobby.about", { need: state.view.entry }))],
    offers: offers(state, ({ id }) => id === "leave"),
  }),

  portal(state) {
    const captives = seatsWhere(state, ({ place }) => place === PORTAL);
    return {
      body: [
        heading("portal", t("ui.portal")),
        captives.length > 0 && line(t("ui.portal.label", { players: named(captives) })),
        line(t(state.components.gentle ? "ui.portal.about.gentle" : "ui.portal.about", { need: state.view.entry })),
      ],
      offers: offers(state, ({ kind }) => kind === "rescue"),
    };
  },

  clock({ view, components }) {
    const next = components.entry_dice.findIndex((need, at) => at >= view.hour && need !== view.entry);
    return {
      body: [
        heading("clock", t("ui.clock", { hour: view.hour })),
        line(t("ui.clock.about", { count: 12 - view.hour, need: view.entry })),
        next >= 0 && line(t("ui.clock.next", { hour: next + 1, need: components.entry_dice[next] })),
        line(t("ui.clock.cards", { clocks: view.clock_cards, cards: view.krampus_cards })),
        view.wards > 0 && line(t("ui.clock.wards", { count: view.wards })),
      ],
    };
  },

  krampus: ({ view, components }) => ({
    body: [
      heading(drawingIn(components, "krampus-face"), t("ui.krampus")),
      line(t("ui.krampus.about")),
      view.showing.map((id, at) => [
        cardLine(components.krampus[id]),
        view.picked[at] > 0 && line(t("ui.store.picked", { store: components.stores[view.picked[at] - 1].name })),
        flavour(components.krampus[id]),
      ]),
    ],
  }),
};

/**
 * @param {MallState} state
 * @param {string} subject such as "monster:3:1"
 */
export function explain(state, subject) {
  const [kind, first, second] = subject.split(":");
  return SUBJECTS[kind](state, first, second);
}

// A store: its sign, its four monsters and the four spaces that face them.

import { art, icon, mountedArt, picture, token } from "../art.js";
import { h, memoized } from "../dom.js";
import { offered, target } from "../table/controls.js";
import { say, t } from "../text.js";
import { crowd, die, figure, isActive, LOBBY, named, oddsBadge, pieceOf, seatsWhere } from "./pieces.js";
import { drawHeadings } from "./teammates.js";
import { drawMarks, drawTrails, isHunted, threatsOf } from "./threats.js";

/**
 * @param {MallState} state
 * @param {number} number
 * @param {boolean} shown whether it is the one that a small screen shows large
 */
export function drawStore(state, number, shown) {
  const { view, offers, table } = state;
  const shoppers = view.shoppers.map(({ place, space, needs }, seat) => [
    place === number && [space, view.seat === seat, isActive(state, seat)],
    needs.includes(number),
  ]);
  // Most events touch one store, and a slow phone has no time to draw all six.
  const own = [view.stores[number - 1], view.picked.includes(number)];
  const headings = h("div.headings-place", {}, drawHeadings(state, number));
  const inputs = [
    shown,
    headings.innerHTML,
    own,
    view.entry,
    shoppers,
    table.seats,
    offers.length > 0 && table.revision,
  ];
  return memoized(inputs, () => storeElement(state, number, shown, headings));
}

/**
 * A store in a few sentences, for a screen reader.
 * @param {MallState} state
 * @param {number} number
 */
export function describeStore(state, number) {
  const shop = state.components.stores[number - 1];
  const { monsters, encounter, barred } = state.view.stores[number - 1];
  const wanting = seatsWhere(state, ({ needs }) => needs.includes(number));
  const wanted = t(wanting.length ? "ui.wanted_by" : "ui.unwanted", { gift: shop.gift, players: named(wanting) });
  const label = t("ui.store.label", { number, store: shop.name, wanted, count: monsters.filter(Boolean).length });
  return [label, encounter && t("ui.store.fighting"), barred && t("ui.store.barred")].filter(Boolean).join(" ");
}

/**
 * The one tap that attacks a slot of the store that the player is in, stepping across first if it must.
 * @param {Mall.Offer[]} offers
 * @param {number} slot
 */
export function attackOn(offers, slot) {
  const [direct, step] = [offered(offers, `attack:${slot}`), offered(offers, `space:${slot}`)];
  if (direct) return { offer: direct, act: direct.id, text: say(direct.text) };
  if (!step?.attack) return null;
  const text = t("ui.step_and_attack", { space: slot, odds: step.odds?.text });
  return { offer: step, act: `${step.id} ${step.attack}`, text };
}

/**
 * @param {MallState} state
 * @param {number} number
 * @param {boolean} shown
 * @param {HTMLElement} headings
 */
function storeElement(state, number, shown, headings) {
  const { view, components, offers } = state;
  const shop = components.stores[number - 1];
  const store = view.stores[number - 1];
  const here = view.shoppers[view.seat].place === number;
  const picked = view.picked.includes(number);
  const entry = offered(offers, `enter:${number}`);
  const wanting = seatsWhere(state, ({ needs }) => needs.includes(number));
  return h(
    "div.store",
    {
      "data-store": number,
      role: "group",
      "aria-label": say(shop.name),
      class: [store.encounter && "fighting", store.lulled && "lulled", picked && "picked", shown && "shown"],
      vars: { tile: `s${number}` },
    },
    picture(shop.art, true),
    // Always there, as a part that came and went would cost the door the keyboard's focus.
    h("div.planks", {}, store.barred && [h("i"), h("i")]),
    h("button.door", target(offers, here ? null : `enter:${number}`, `store:${number}`, describeStore(state, number))),
    h(
      "div.sign",
      { "aria-hidden": true },
      h("span.gift", {}, mountedArt(shop.gift_art, "round")),
      picked && die(6, number),
      h("span.name", {}, !picked && [h("b", {}, number), " "], say(shop.name)),
      store.encounter &&
        store.entry === view.entry &&
        h("span.encounter-mark", {}, art(components.encounters[store.encounter].art)),
      (store.barred || store.entry !== view.entry) && h("span.latch-mark", {}, icon("lock"), `${store.entry}+`),
      h(
        "span.wanting",
        {},
        wanting.map((seat) => token(pieceOf(state, seat).art)),
      ),
    ),
    h("div.trails", {}, drawTrails(store)),
    h(
      "div.slots",
      {},
      store.monsters.map((monster, at) => drawSlot(state, number, at + 1, monster)),
    ),
    h(
      "div.spaces",
      {},
      store.monsters.map((_, at) => drawSpace(state, number, at + 1)),
    ),
    h(
      "div.doorway",
      {},
      crowd(
        state,
        seatsWhere(state, ({ place, space }) => place === number && !space),
      ),
    ),
    headings,
    entry &&
      h(
        "span.entry",
        { "aria-hidden": true, class: wanting.includes(view.seat) && "needed" },
        t("ui.enter"),
        oddsBadge(entry),
      ),
  );
}

/**
 * @param {MallState} state
 * @param {number} store
 * @param {number} slot
 * @param {Mall.MonsterView | null} monster
 */
function drawSlot(state, store, slot, monster) {
  const { view, components, offers } = state;
  if (!monster) return h("div.slot", { "data-slot": slot });
  const face = components.monsters[monster.id];
  const { place } = view.shoppers[view.seat];
  const action = place === store || place === LOBBY ? `attack:${slot}` : null;
  const label = t("ui.monster.label", { monster: face.name, slot, attack: monster.attack, defense: monster.defense });
  const threats = threatsOf(state, store, monster).map(({ text }) => text);
  const about = [label, ...threats].join(" ");
  const attack = place === store ? attackOn(offers, slot) : null;
  return h(
    "button.slot",
    {
      "data-slot": slot,
      ...target(offers, action, `monster:${store}:${slot}`, about),
      ...(attack && { "data-act": attack.act, "data-why": null, "aria-label": `${attack.text}. ${about}` }),
      class: [monster.hunts && "hunting", attack?.offer.kind === "space" && "a-step-away"],
    },
    h("span.beast", {}, art(face.art)),
    h(
      "span.figures",
      {},
      figure("attack", monster.attack, face.attack),
      figure("defense", monster.defense, face.defense),
    ),
    drawMarks(components, monster),
    oddsBadge(attack?.offer),
  );
}

/**
 * @param {MallState} state
 * @param {number} store
 * @param {number} space
 */
function drawSpace(state, store, space) {
  const { view, offers } = state;
  const seats = seatsWhere(state, (shopper) => shopper.place === store && shopper.space === space);
  const here = view.shoppers[view.seat].place === store;
  const hunted = isHunted(view.stores[store - 1], space);
  const [own, standing] = [{ "data-space": space, class: hunted && "hunted" }, crowd(state, seats)];
  // Elsewhere a tap falls through to the door, unless it would hide who stands here.
  if (!here && (!seats.length || offered(offers, `enter:${store}`))) {
    return h("div.space", own, standing);
  }
  const step = offered(offers, `space:${space}`);
  const label = t(seats.length ? "ui.space.label" : "ui.space.empty", { space, players: named(seats) });
  return h(
    "button.space",
    { ...own, ...target(offers, here ? `space:${space}` : null, `space:${store}:${space}`, label) },
    standing,
    // Odds that the monster across from it wears are not said twice.
    here && attackOn(offers, space)?.offer.odds?.percent !== step?.odds?.percent && oddsBadge(step),
  );
}

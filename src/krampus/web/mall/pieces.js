// The small things that appear all over the mall: shoppers' pieces, dice, figures and cards.

import { art, icon, token } from "../art.js";
import { h, range } from "../dom.js";
import { say, t } from "../text.js";

export const LOBBY = 0;
export const PORTAL = -1;
const MAX_LETTERS = 260; // on a card of the usual size, with its name's counting double

/**
 * @param {MallState} state
 * @param {number} seat
 */
export function pieceOf({ table, components }, seat) {
  return components.pieces[table.seats[seat].piece];
}

/**
 * @param {MallState} state
 * @param {(shopper: Mall.ShopperView) => boolean} test
 */
export function seatsWhere({ view }, test) {
  return view.shoppers.flatMap((shopper, seat) => (test(shopper) ? [seat] : []));
}

/**
 * @param {MallState} state
 * @param {number} seat
 */
export function isActive({ view, table }, seat) {
  return view.phase === "players" && view.seat === seat && !table.outcome;
}

/** The seat whose list this screen goes by. @param {MallState} state */
export function ownSeat({ view, mine }) {
  return mine.includes(view.seat) ? view.seat : (mine[0] ?? view.seat);
}

/** Seats as a phrase takes them. @param {number[]} seats */
export function named(seats) {
  return seats.map((seat) => ({ seat }));
}

/**
 * The pieces that stand in one spot.
 * @param {MallState} state
 * @param {number[]} seats
 */
export function crowd(state, seats) {
  const pieces = seats.map((seat) =>
    token(pieceOf(state, seat).art, { "data-piece": seat, class: isActive(state, seat) && "active" }),
  );
  return h("span.crowd", { "data-count": seats.length }, pieces);
}

/** @param {Mall.Offer | undefined} offer */
export function oddsBadge(offer) {
  const odds = offer?.odds;
  if (!odds) return null;
  const again = odds.rerolls > 0 && h("span.again", {}, icon("again"));
  return h("span.odds", {}, h("b", {}, `${odds.need}+`), h("span", {}, `${odds.percent}%`), again);
}

// Where the pips of each face lie, on a grid of three by three.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {number} sides
 * @param {number} face
 */
export function die(sides, face) {
  if (sides === 10) return h("span.d10.stack", {}, art("d10"), h("b", {}, face));
  return h(
    "span.d6",
    {},
    range(9).map((cell) => h("i", { class: PIPS[face - 1].includes(cell) && "pip" })),
  );
}

/**
 * A monster's Attack or Defense, marked when cards have changed it.
 * @param {"attack" | "defense"} which
 * @param {number} now
 * @param {number} printed
 * @param {number | string} [shown]
 */
export function figure(which, now, printed, shown = now) {
  const change = now > printed ? "raised" : now < printed && "lowered";
  return h(
    "span.figure",
    { class: [which, change, now > 9 && "long"] },
    art(which === "attack" ? "sword" : "shield"),
    shown,
  );
}

/** A line break takes the room of a line of letters. @param {string} text */
const lengthOf = (text) => text.length + 30 * (text.split("\n").length - 1);

/**
 * @param {"item" | "krampus" | "encounter"} kind
 * @param {Mall.RulesFace} face
 * @param {string[]} [drawings]
 */
export function card(kind, face, drawings = [face.art]) {
  const letters = 2 * say(face.name).length + say(face.rules).length + lengthOf(say(face.flavour));
  return h(
    "div.card",
    { class: [kind, letters > MAX_LETTERS && "wordy"] },
    h("small", {}, t(`ui.card.${kind}`)),
    h("div.card-art", {}, drawings.map(art)),
    h("strong", {}, say(face.name)),
    h("p", {}, say(face.rules)),
    h("p.flavour", {}, say(face.flavour)),
  );
}

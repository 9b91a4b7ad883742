// What the player can do with the dice as they lie, whether or not they have been kept yet.

/** @typedef {Sleigh.Offer & {act: string}} DiceAction `act` is the action ids that a tap sends */

/**
 * @param {{offers: Sleigh.Offer[]}} state
 * @returns {DiceAction[]}
 */
export function diceActions({ offers }) {
  const keepAll = offers.find((offer) => offer.then);
  const all =
    keepAll?.then?.map((action) => ({ ...action, act: `${keepAll.id} ${action.id}` })) ??
    offers.map((action) => ({ ...action, act: action.id }));
  return all.filter(({ kind }) => !["begin", "roll", "keep", "end"].includes(kind));
}

/**
 * The kinds of move on offer, and the one whose spaces are lit.
 * @param {SleighState} state
 */
export function moveKinds(state) {
  const kinds = [...new Set(diceActions(state).flatMap((action) => (action.space ? [action.kind] : [])))];
  const order = ["ride", "walk", "push"];
  kinds.sort((one, other) => order.indexOf(one) - order.indexOf(other));
  return { kinds, lit: kinds.includes(state.picks.move) ? state.picks.move : kinds[0] };
}

/**
 * The moves whose spaces are lit.
 * @param {SleighState} state
 */
export function litMoves(state) {
  const { lit } = moveKinds(state);
  return diceActions(state).filter((action) => action.kind === lit);
}

/**
 * Which dice would stay if the player rolled now: those already kept, and those picked since.
 * @param {SleighState} state
 */
export function staying({ view, picks }) {
  return view.dice.map((die, at) => die.kept || picks[`die${at}`] === "keep");
}

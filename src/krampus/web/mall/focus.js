// Which place a small screen shows large: where the action is, unless the player has asked to look elsewhere.

import { playedByBot } from "../multiplayer/presence.js";
import { LOBBY } from "./pieces.js";

// These are over too soon to be worth a change of scene.
const PASSING = ["round_began", "phase_began", "turn_began", "waited"];
// These name a store, but their die is thrown in the lobby.
const FROM_THE_LOBBY = ["entry_rolled", "prowler_rolled", "store_picked", "list_dealt"];

/** The last event that was played at each table, and where. @type {WeakMap<Connection, {event?: Api.PacedEvent, place: number}>} */
const lastScenes = new WeakMap();

/**
 * The portal is in the lobby.
 * @param {Mall.View} view
 * @param {number} seat
 */
const placeOf = (view, seat) => Math.max(LOBBY, view.shoppers[seat].place);

/**
 * @param {Mall.View} view
 * @param {Api.PacedEvent & {store?: number, seat?: number}} event
 */
function sceneOf(view, { type, store, seat }) {
  if (FROM_THE_LOBBY.includes(type)) return LOBBY;
  return store ?? (seat === undefined ? LOBBY : placeOf(view, seat));
}

/**
 * Where the action is: a store's number, or the lobby.
 * @param {MallState} state
 */
function actionOf({ view, table, event, connection }) {
  const last = connection && lastScenes.get(connection);
  const botThinks = table.to_act !== null && playedByBot(table.seats[table.to_act]);
  // An event keeps its scene to its end, though it may carry somebody off.
  if (last && (event ? event === last.event || PASSING.includes(event.type) : botThinks)) return last.place;
  const place = event ? sceneOf(view, event) : table.outcome ? LOBBY : placeOf(view, view.seat);
  if (connection) lastScenes.set(connection, { event, place });
  return place;
}

/**
 * @param {MallState} state
 * @returns {{action: number, shown: number}}
 */
export function focusOf(state) {
  const action = actionOf(state);
  return { action, shown: state.picks.look && !state.event ? Number(state.picks.look) : action };
}

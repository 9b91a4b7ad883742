// The commands that are not game actions: undo, stopping, and lending a seat.

import { askToConfirm, notify } from "../dialogs.js";
import { lendSeat, reclaimSeat } from "../multiplayer/players.js";
import { say, t } from "../text.js";

/** @import { TablePage } from "./page.js" */

/** @param {TablePage} page */
export async function undo(page) {
  // Go by the latest revision, and not by one that is still being played out.
  page.playback.skip();
  await new Promise((resolve) => setTimeout(resolve));
  const { session } = page.connection;
  if (!page.state || !session) return;
  const { undo, revision } = page.state.table;
  if (undo.seat === undefined) return notify(say(undo.why));
  const token = page.connection.tokens.tokens[undo.seat];
  if (!token) return notify(t("undo.not_yours", { who: { seat: undo.seat } }));
  // One undo takes back all the actions that one tap sent.
  const actions = page.compoundTap.revision === revision ? page.compoundTap.actions : 1;
  for (let taken = 0; taken < actions; taken++) {
    if (!(await session.send("Undo", { revision: revision + taken }, token))) return;
  }
}

/** @param {TablePage} page */
export async function stopEarly(page) {
  const { session } = page.connection;
  if (await askToConfirm(t("ui.stop.title"), t("ui.stop.question"), t("ui.stop.title"))) {
    await session?.send("StopGame", { how: "stopped" });
  }
}

/** Let a bot play for the absent player whom the game waits for. @param {TablePage} page */
export function lendAbsentSeat({ connection: { session }, state }) {
  const seat = state?.table.to_act ?? null;
  if (session && seat !== null) lendSeat(session, seat);
}

/** @param {TablePage} page */
export function reclaimSeats({ connection: { session } }) {
  if (!session) return;
  for (const seat of session.table.seats.keys()) if (session.isReclaimable(seat)) reclaimSeat(session, seat);
}

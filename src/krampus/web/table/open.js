// Opening a table: getting this tab's tokens, a connection, and the waiting room or the right board.

import { notify } from "../dialogs.js";
import { GAMES } from "../games.js";
import { ownerKey, storedTables, storeTokens } from "../storage.js";
import { t } from "../text.js";
import { ask, Refusal } from "../transport/index.js";
import { LiveConnection } from "./connection.js";
import { Credentials } from "./credentials.js";
import { TablePage } from "./page.js";
import { TableSession } from "./session.js";

/** @param {string} id */
async function reissueToOwner(id) {
  try {
    const { host_token, tokens } = await ask("ReissueTokens", { table: id }, ownerKey());
    storeTokens({ id, host_token, tokens: [], spare: tokens });
  } catch {
    // The key is another server's, so this browser only watches.
  }
}

/**
 * Take the seat that a private link brings.
 * @param {Credentials} credentials
 * @param {URLSearchParams} fragment
 * @returns {Promise<unknown>} why not, if it failed
 */
async function claim(credentials, fragment) {
  const [seat, token] = [fragment.get("seat") ?? "", fragment.get("token") ?? ""];
  if (!/^\d{1,2}$/.test(seat) || !/^[\w-]+$/.test(token)) return t("ui.seat.bad_link");
  try {
    await ask("ClaimSeat", { table: credentials.id, seat: Number(seat) }, token);
    credentials.hold(Number(seat), token);
    return null;
  } catch (problem) {
    return problem instanceof Refusal && !problem.temporary ? t("ui.seat.bad_link") : problem;
  }
}

/**
 * @param {string} id
 * @param {URLSearchParams} fragment what came after the # of the address
 */
export async function openTable(id, fragment) {
  const table = await ask("GetTable", { table: id });
  const [joining, moving] = [fragment.has("join"), fragment.has("token")];
  if (!storedTables()[id] && ownerKey() && !joining && !moving) await reissueToOwner(id);
  const credentials = new Credentials(id, { joining, board: fragment.has("board") });
  const problem = moving && (await claim(credentials, fragment));
  const connection = new LiveConnection(new TableSession(credentials, table));
  const board = await GAMES[table.game].loadBoard();
  const waiting =
    !table.started && !table.outcome && (await import("../waiting/page.js")).waitForStart(connection, joining);
  if (waiting) {
    if (problem) notify(problem);
    await waiting;
  }
  new TablePage(board, connection, table.game);
  if (problem && !waiting) notify(problem);
}

/** @param {string} game */
export async function openLesson(game) {
  const { lessonConnection } = await import("./lesson.js");
  new TablePage(await GAMES[game].loadBoard(), await lessonConnection(game), game);
}

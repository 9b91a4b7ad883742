// Opening a table: getting this tab's tokens, a connection, and the waiting room or the right board.

import { loadStyle } from "../art.js";
import { notify } from "../dialogs.js";
import { GAMES } from "../games.js";
import { keepResult } from "../home/results.js";
import { pageUrl, unlessLeft } from "../navigation.js";
import { dropFragment, ownerKey, storedTables, storeTokens } from "../storage.js";
import { t } from "../text.js";
import { ask, isFinal } from "../transport/index.js";
import { LiveConnection } from "./connection.js";
import { Credentials } from "./credentials.js";
import { TablePage } from "./page.js";
import { latestRematch, listTables } from "./rematches.js";
import { TableSession } from "./session.js";
import { keepAwake } from "./wake-lock.js";

/** @param {string} game */
function loadBoard(game) {
  loadStyle("table/menu.css");
  return GAMES[game].loadBoard();
}

/** @param {string} id */
async function reissueToOwner(id) {
  try {
    const { host_token, tokens } = await ask("ReissueTokens", { table: id }, ownerKey());
    storeTokens({ id, host_token, tokens: [], spare: tokens });
  } catch (problem) {
    // A key that is refused is another server's, so this browser only watches.
    if (!isFinal(problem)) throw problem;
  }
}

/**
 * Take the seat that a private link brings.
 * @param {TableSession} session
 * @param {URLSearchParams} fragment
 * @returns {Promise<unknown>} why not, if it failed
 */
async function claim(session, fragment) {
  const [seat, token] = [fragment.get("seat") ?? "", fragment.get("token") ?? ""];
  if (!/^\d{1,2}$/.test(seat) || !/^[\w-]+$/.test(token)) return t("ui.seat.bad_link");
  try {
    await session.requestSeat("MoveSeat", { seat: Number(seat) }, token);
    return null;
  } catch (problem) {
    // A link that has been used still leads its own device to the seat.
    return isFinal(problem) ? !session.credentials.stored.tokens[Number(seat)] && t("ui.seat.bad_link") : problem;
  }
}

/**
 * @param {string} named the id in the address
 * @param {URLSearchParams} fragment what came after the # of the address
 */
export async function openTable(named, fragment) {
  const [joining, moving] = [fragment.has("join"), fragment.has("token")];
  let table = await ask("GetTable", { table: named });
  // The invitation may be to the rematch of a game that this browser has seats in.
  if (!storedTables()[named] && Object.keys(storedTables()).length) await listTables();
  if (joining || moving || fragment.has("latest")) table = await latestRematch(table);
  const { id } = table;
  const address = pageUrl(`t/${id}`);
  history.replaceState(history.state, "", address);
  if (!storedTables()[id] && ownerKey() && !joining && !moving) await reissueToOwner(id);
  const session = new TableSession(new Credentials(id, { joining, board: fragment.has("board") }), table);
  await session.resumeRequest().catch(() => {}); // the session keeps trying
  const problem = moving && (await claim(session, fragment));
  const connection = new LiveConnection(session);
  keepAwake(session);
  keepResult(session);
  const board = await loadBoard(table.game);
  const waiting =
    !table.started &&
    !table.outcome &&
    (await unlessLeft(import("../waiting/page.js"))).waitForStart(connection, joining);
  dropFragment();
  if (waiting) {
    if (problem) notify(problem);
    await waiting;
  }
  new TablePage(board, connection, table.game);
  if (problem && !waiting) notify(problem);
}

/** @param {string} game */
export async function openLesson(game) {
  const { lessonConnection } = await unlessLeft(import("./lesson.js"));
  new TablePage(await loadBoard(game), await lessonConnection(game), game);
}

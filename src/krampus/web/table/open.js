// Opening a table: getting this tab's tokens, a link, and the waiting room or the right board.

import { Refusal, request } from "../api.js";
import { notify } from "../dialogs.js";
import { ownerKey, storedTables, storeTokens } from "../storage.js";
import { t } from "../text.js";
import { LiveConnection } from "./connection.js";
import { Credentials } from "./credentials.js";
import { TablePage } from "./page.js";
import { TableSession } from "./session.js";

/**
 * @param {GameName} game
 * @returns {Promise<Board<unknown, unknown>>}
 */
export async function loadBoard(game) {
  return (await (game === "mall" ? import("../mall/board.js") : import("../sleigh/board.js"))).board;
}

/** @param {string} id */
async function reissueToOwner(id) {
  try {
    /** @type {Tokens} */
    const { host_token, tokens } = await request("POST", `/tables/${id}/tokens`, { token: ownerKey() });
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
    await request("POST", `/tables/${credentials.id}/seats/${seat}/claim`, { token });
    credentials.hold(Number(seat), token);
    return null;
  } catch (problem) {
    return problem instanceof Refusal && problem.status < 429 ? t("ui.seat.bad_link") : problem;
  }
}

/**
 * @param {string} id
 * @param {URLSearchParams} fragment what came after the # of the address
 */
export async function openTable(id, fragment) {
  /** @type {Snapshot} */
  const table = await request("GET", `/tables/${id}`);
  const [joining, moving] = [fragment.has("join"), fragment.has("token")];
  if (!storedTables()[id] && ownerKey() && !joining && !moving) await reissueToOwner(id);
  const credentials = new Credentials(id, { joining, board: fragment.has("board") });
  const problem = moving && (await claim(credentials, fragment));
  const connection = new LiveConnection(new TableSession(credentials, table, { pieces: {} }));
  const board = await loadBoard(table.game);
  const waiting =
    !table.started && !table.outcome && (await import("../waiting/page.js")).waitForStart(connection, joining);
  if (waiting) {
    if (problem) notify(problem);
    await waiting;
  }
  new TablePage(board, connection, table.game);
  if (problem && !waiting) notify(problem);
}

/** @param {GameName} game */
export async function openLesson(game) {
  const { lessonConnection } = await import("./lesson.js");
  new TablePage(await loadBoard(game), await lessonConnection(game), game);
}

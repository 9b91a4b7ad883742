// Opening a table: getting this tab's tokens, a link, and the waiting room or the right board.

import { Company } from "../apart/company.js";
import { Keys } from "../apart/keys.js";
import { Refusal, request } from "../api.js";
import { notify } from "../dialogs.js";
import { keepTokens, knownTables, ownerKey } from "../memory.js";
import { t } from "../text.js";
import { TablePage } from "./page.js";
import { ServerLink } from "./server-link.js";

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
    keepTokens({ id, host_token, tokens: [], spare: tokens });
  } catch {
    // The key is another server's, so this browser only watches.
  }
}

/**
 * Take the seat that a private link brings.
 * @param {Keys} keys
 * @param {URLSearchParams} arrival
 * @returns {Promise<unknown>} why not, if it failed
 */
async function claim(keys, arrival) {
  const [seat, token] = [arrival.get("seat") ?? "", arrival.get("token") ?? ""];
  if (!/^\d{1,2}$/.test(seat) || !/^[\w-]+$/.test(token)) return t("ui.seat.bad_link");
  try {
    await request("POST", `/tables/${keys.id}/seats/${seat}/claim`, { token });
    keys.hold(Number(seat), token);
    return null;
  } catch (problem) {
    return problem instanceof Refusal && problem.status < 429 ? t("ui.seat.bad_link") : problem;
  }
}

/**
 * @param {string} id
 * @param {URLSearchParams} arrival what came after the # of the address
 */
export async function openTable(id, arrival) {
  /** @type {Snapshot} */
  const table = await request("GET", `/tables/${id}`);
  const [joining, moving] = [arrival.has("join"), arrival.has("token")];
  if (!knownTables()[id] && ownerKey() && !joining && !moving) await reissueToOwner(id);
  const keys = new Keys(id, { joining, board: arrival.has("board") });
  const problem = moving && (await claim(keys, arrival));
  const link = new ServerLink(new Company(keys, table, { pieces: {} }));
  const board = await loadBoard(table.game);
  const waiting = !table.started && !table.outcome && (await import("../apart/waiting.js")).waitForStart(link, joining);
  if (waiting) {
    if (problem) notify(problem);
    await waiting;
  }
  new TablePage(board, link, table.game);
  if (problem && !waiting) notify(problem);
}

/** @param {GameName} game */
export async function openLesson(game) {
  const { lessonLink } = await import("./lesson-link.js");
  new TablePage(await loadBoard(game), await lessonLink(game), game);
}

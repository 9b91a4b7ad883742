// Opening a table: getting this browser's tokens, a link and the right board.

import { request } from "../api.js";
import { keepTokens, knownTables, ownerKey } from "../memory.js";
import { TablePage } from "./page.js";
import { serverLink } from "./server-link.js";

/**
 * @param {GameName} game
 * @returns {Promise<Board<unknown, unknown>>}
 */
async function loadBoard(game) {
  return (await (game === "mall" ? import("../mall/board.js") : import("../sleigh/board.js"))).board;
}

/** @param {string} id */
export async function openTable(id) {
  /** @type {Snapshot} */
  const table = await request("GET", `/tables/${id}`);
  /** @type {Tokens} */
  let tokens = knownTables()[id] ?? { id, host_token: null, tokens: [] };
  if (!knownTables()[id] && ownerKey()) {
    try {
      tokens = await request("POST", `/tables/${id}/tokens`, { token: ownerKey() });
      keepTokens(tokens);
    } catch {
      // The key is another server's, so this browser only watches.
    }
  }
  new TablePage(await loadBoard(table.game), serverLink(tokens), table.game);
}

/** @param {GameName} game */
export async function openLesson(game) {
  const { lessonLink } = await import("./lesson-link.js");
  new TablePage(await loadBoard(game), await lessonLink(game), game);
}

// A rematch takes its forerunner's tokens, so a browser carries its seats over by itself, however late it comes.

import { readTab, storedTables, storeTab, storeTokens } from "../storage.js";
import { ask } from "../transport/index.js";

export const MAX_IDS = 200; // keeps the address short

/**
 * @param {{id: string, rematch: string | null}} table
 * @returns {boolean} whether this browser has gained tokens by it
 */
export function carrySeats({ id, rematch }) {
  if (!rematch) return false;
  const [tab, stored] = [readTab(id), storedTables()];
  if (tab && !readTab(rematch)) storeTab(rematch, tab);
  if (!stored[id] || stored[rematch]) return false;
  storeTokens({ ...stored[id], id: rematch });
  return rematch in storedTables();
}

/**
 * The last of a table's rematches, or else the table itself.
 * @param {Api.Snapshot} table
 * @returns {Promise<Api.Snapshot>}
 */
export async function latestRematch(table) {
  carrySeats(table);
  return table.rematch ? latestRematch(await ask("GetTable", { table: table.rematch })) : table;
}

/**
 * This browser's tables, with the rematches that have begun without it.
 * @returns {Promise<Api.Listing>}
 */
export async function listTables() {
  const listing = await ask("ListTables", { ids: Object.keys(storedTables()).slice(-MAX_IDS) });
  return listing.tables.filter(carrySeats).length ? listTables() : listing;
}

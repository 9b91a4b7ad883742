// The saved games, in IndexedDB. Python's `inbrowser/store.py` says what an entry holds.

import { openStore, trouble } from "./indexed.js";

const transact = openStore("krampusnacht", "tables");

/** Tells other tabs the id of each table that has changed. */
export const CHANGES = new BroadcastChannel("krampusnacht.tables");

/**
 * Null if the database cannot be reached.
 * @param {string} [id] without one, all
 * @returns {Promise<{format: number, version?: string, summary?: Api.Summary | null}[] | null>}
 */
export function read(id) {
  return transact("readonly", (store) => {
    const request = store.getAll(id);
    return () => request.result;
  }).catch(() => null);
}

/**
 * @param {{id: string, stamp: string}} entry
 * @param {string} stamp of the entry that it may replace
 */
export async function write(entry, stamp) {
  const result = await transact("readwrite", (store) => {
    const old = store.get(entry.id);
    const conflicts = () => old.result && old.result.stamp !== stamp;
    old.onsuccess = () => conflicts() || store.put(entry);
    return () => (conflicts() ? "conflict" : "done");
  }).catch(trouble);
  if (result === "done") CHANGES.postMessage(entry.id);
  return result;
}

/** @param {string} id */
export async function remove(id) {
  const result = await transact("readwrite", (store) => {
    store.delete(id);
    return () => "done";
  }).catch(trouble);
  CHANGES.postMessage(id);
  return result;
}

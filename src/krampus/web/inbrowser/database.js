// The saved games, in IndexedDB. Python's `inbrowser/store.py` says what an entry holds.

const [NAME, STORE] = ["krampusnacht", "tables"];

/** Tells other tabs the id of each table that has changed. */
export const CHANGES = new BroadcastChannel("krampusnacht.tables");

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

/**
 * Resolves once the transaction is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => () => T} use makes the requests, and returns how to get the result
 * @returns {Promise<T>}
 */
async function transact(mode, use, retry = true) {
  try {
    connection ??= open();
    const transaction = (await connection).transaction(STORE, mode, { durability: "strict" });
    const result = use(transaction.objectStore(STORE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(result());
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (problem) {
    connection = null; // Safari drops it while a page is in the background
    if (retry) return transact(mode, use, false);
    throw problem;
  }
}

/** @param {Error | null} problem */
const trouble = (problem) => (problem?.name === "QuotaExceededError" ? "full" : "blocked");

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

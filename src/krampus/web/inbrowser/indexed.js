// Transactions in IndexedDB.

/** @param {Error | null} problem */
export const trouble = (problem) => (problem?.name === "QuotaExceededError" ? "full" : "blocked");

/**
 * A database with one store, whose entries go by their `id`. Returns the function that runs a transaction in it.
 * @param {string} name
 * @param {string} storeName
 */
export function openStore(name, storeName) {
  /** @type {Promise<IDBDatabase> | null} */
  let connection = null;

  /** @returns {Promise<IDBDatabase>} */
  function open() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(storeName, { keyPath: "id" });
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
      const transaction = (await connection).transaction(storeName, mode, { durability: "strict" });
      const result = use(transaction.objectStore(storeName));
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
  return transact;
}

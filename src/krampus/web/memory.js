// What this browser remembers: settings, the owner's key, and the tokens of its tables.

const PREFIX = "krampusnacht.";

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Settings can be done without. `goToTable` notices if a seat cannot be kept.
  }
}

/** @returns {Record<string, Tokens>} */
export function knownTables() {
  return recall("tables", {});
}

/** @param {Tokens} tokens */
export function keepTokens(tokens) {
  remember("tables", { ...knownTables(), [tokens.id]: tokens });
}

/** @param {string} id */
export function forgetTable(id) {
  const { [id]: _, ...others } = knownTables();
  remember("tables", others);
}

/** The key comes in the link that `krampus` opens. It is taken out of the address at once, so that nobody shares it. */
export function takeOwnerKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("owner");
  if (!key || !/^[\w-]+$/.test(key)) return false;
  remember("owner", key);
  history.replaceState(null, "", location.pathname);
  return true;
}

/** @returns {string | null} */
export function ownerKey() {
  return recall("owner", null);
}

// What this browser remembers: settings, the owner's key, the tokens of its tables, and which of them a tab plays.

const PREFIX = "krampusnacht.";

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @param {"localStorage" | "sessionStorage"} [where]
 * @returns {T}
 */
export function recall(name, otherwise, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(PREFIX + name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} [where]
 */
export function remember(name, value, where = "localStorage") {
  try {
    window[where].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Settings can be done without. `goToTable` notices if a seat cannot be kept.
  }
}

export function canRemember() {
  remember("works", true);
  return recall("works", false);
}

/**
 * @param {string} id
 * @returns {Tab | null}
 */
export function recallTab(id) {
  return recall(`tab.${id}`, null, "sessionStorage");
}

/**
 * @param {string} id
 * @param {Tab} tab
 */
export function rememberTab(id, tab) {
  remember(`tab.${id}`, tab, "sessionStorage");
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

/**
 * What follows the # of a link: the owner's key, a seat's token, or how to join. It is taken out of the address at
 * once, so that nobody shares it.
 */
export function takeArrival() {
  const arrival = new URLSearchParams(location.hash.slice(1));
  const key = arrival.get("owner");
  if (key && /^[\w-]+$/.test(key)) remember("owner", key);
  if (location.hash) history.replaceState(null, "", location.pathname);
  return arrival;
}

/** @returns {string | null} */
export function ownerKey() {
  return recall("owner", null);
}

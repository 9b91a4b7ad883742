// What this browser remembers: settings, the owner's key, the tokens of its tables, and which of them a tab plays.

import { IN_BROWSER } from "./edition.js";

const PREFIX = "krampusnacht.";
/** What could not be stored. It is of use only in the static edition, whose screens share one page. */
const unstored = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @param {"localStorage" | "sessionStorage"} [where]
 * @returns {T}
 */
export function readStored(name, otherwise, where = "localStorage") {
  try {
    return JSON.parse(unstored.get(name) ?? window[where].getItem(PREFIX + name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} [where]
 */
export function store(name, value, where = "localStorage") {
  try {
    window[where].setItem(PREFIX + name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    if (IN_BROWSER) unstored.set(name, JSON.stringify(value));
    // A lost setting does no harm. `goToTable` notices if a seat cannot be kept.
  }
}

export function canStore() {
  store("works", true);
  return readStored("works", false);
}

/**
 * @param {string} id
 * @returns {Tab | null}
 */
export function readTab(id) {
  return readStored(`tab.${id}`, null, "sessionStorage");
}

/**
 * @param {string} id
 * @param {Tab} tab
 */
export function storeTab(id, tab) {
  store(`tab.${id}`, tab, "sessionStorage");
}

/** @returns {Record<string, Tokens>} */
export function storedTables() {
  return readStored("tables", {});
}

/** @param {Tokens} tokens */
export function storeTokens(tokens) {
  store("tables", { ...storedTables(), [tokens.id]: tokens });
}

/** @param {string} id */
export function forgetTable(id) {
  const { [id]: _, ...others } = storedTables();
  store("tables", others);
}

/**
 * What follows the # of a link: the owner's key, a seat's token, or how to join. It is taken out of the address at
 * once, so that nobody shares it, but a reload still finds it until `dropFragment`.
 */
export function takeFragment() {
  const fragment = new URLSearchParams(location.hash.slice(1) || history.state?.fragment);
  const key = fragment.get("owner");
  if (key && /^[\w-]+$/.test(key)) store("owner", key);
  fragment.delete("owner");
  if (location.hash) history.replaceState({ fragment: String(fragment) }, "", location.pathname + location.search);
  return fragment;
}

export function dropFragment() {
  history.replaceState(null, "");
}

/** In the static edition the browser owns every table, and any key will do. @returns {string | null} */
export function ownerKey() {
  return IN_BROWSER ? "browser" : readStored("owner", null);
}

/**
 * @param {string} game
 * @param {string | undefined} piece the learner's
 */
export function storeLessonPiece(game, piece) {
  store(`lesson.${game}`, piece ?? null, "sessionStorage");
}

/**
 * The piece that was played in a lesson that this tab has just finished. It is given once.
 * @param {string} game
 * @returns {string | null}
 */
export function takeLessonPiece(game) {
  const piece = readStored(`lesson.${game}`, null, "sessionStorage");
  if (piece) storeLessonPiece(game, undefined);
  return piece;
}

/** @returns {Api.Speed} */
export function storedSpeed() {
  return readStored("speed", "normal");
}

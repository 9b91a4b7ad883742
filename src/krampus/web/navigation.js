// The addresses of the screens, and going from one to another. The app may be under a sub-path, so none is absolute.
// A server loads each screen as a new page. The static edition swaps them in one, so that its Python keeps running.

import { h } from "./dom.js";
import { IN_BROWSER } from "./edition.js";
import { storedTables, storeTokens } from "./storage.js";
import { t } from "./text.js";

/** This file is served as static/VERSION/navigation.js. */
export const BASE = new URL("../..", import.meta.url);

let screen = new AbortController();

/** As a listener's options, it removes the listener when the screen that is now on show is left. */
export function thisScreen() {
  return { signal: screen.signal };
}

/**
 * It never settles if the screen is left first, so that what awaits it cannot appear over the next screen.
 * @template T
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
export function unlessLeft(promise) {
  const { signal } = screen;
  return promise.finally(() => signal.aborted && new Promise(() => {}));
}

export function leaveScreen() {
  screen.abort();
  screen = new AbortController();
  for (const part of document.querySelectorAll("body > :is(main, dialog, .notice), link.for-screen")) part.remove();
}

/** A static host has no file at a screen's path, so there it goes in the query. @param {string} [path] "t/ID?review" */
export function pageUrl(path = "") {
  return BASE.pathname + (IN_BROWSER && path ? `?page=${path.replace("?", "&")}` : path);
}

export function currentPage() {
  const query = new URLSearchParams(location.search);
  return { path: IN_BROWSER ? (query.get("page") ?? "") : location.pathname.slice(BASE.pathname.length), query };
}

/** @param {string} url from `pageUrl` */
export function go(url) {
  if (!IN_BROWSER) return location.assign(url);
  history.pushState(null, "", url);
  showAgain();
}

export function showAgain() {
  if (IN_BROWSER) dispatchEvent(new PopStateEvent("popstate"));
  else location.reload();
}

/** @param {Tokens} tokens of a new table */
export function goToTable(tokens) {
  storeTokens(tokens);
  if (!storedTables()[tokens.id]) throw new Error(t("ui.no_storage"));
  go(pageUrl(`t/${tokens.id}`));
}

/**
 * Save a file. Returns the attributes of a link that saves it again.
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const link = { href: URL.createObjectURL(content), download: name };
  h("a", link).click();
  return link;
}

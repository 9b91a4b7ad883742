// The addresses of the screens. The app may be served under a sub-path, so none of them is absolute.

import { h } from "./dom.js";
import { storedTables, storeTokens } from "./storage.js";
import { t } from "./text.js";

/** This file is served as static/VERSION/navigation.js. */
export const BASE = new URL("../..", import.meta.url);

/** @param {string} [path] such as "t/ID". By default, the home page. */
export function pageUrl(path = "") {
  return BASE.pathname + path;
}

/** @param {Tokens} tokens of a new table */
export function goToTable(tokens) {
  storeTokens(tokens);
  if (!storedTables()[tokens.id]) throw new Error(t("ui.no_storage"));
  location.assign(pageUrl(`t/${tokens.id}`));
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

// A link that names cards, such as the children's, sets up a game apart. Its cards and difficulty are kept in the
// address, so they neither follow the last game's nor change what Play opens next.

/**
 * Null unless the screen was opened by such a link.
 * @param {string} name
 * @param {string} otherwise
 */
export function linkedChoice(name, otherwise) {
  const query = new URLSearchParams(location.search);
  return query.has("cards") ? (query.get(name) ?? otherwise) : null;
}

/**
 * Returns whether the screen was opened by such a link.
 * @param {string} name
 * @param {string} value
 */
export function keepInLink(name, value) {
  const query = new URLSearchParams(location.search);
  if (!query.has("cards")) return false;
  query.set(name, value);
  history.replaceState(null, "", `?${query}`);
  return true;
}

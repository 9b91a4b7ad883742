// Reading and changing a pack by paths. A pack is never altered: each change gives a new one, which shares the rest.

/**
 * @param {any} value
 * @param {Studio.Path} path
 * @returns {any}
 */
export const valueAt = (value, path) => path.reduce((holder, step) => holder?.[step], value);

/**
 * `undefined` removes a field, or an entry of a list. A group of settings goes with its last field.
 * @param {any} holder
 * @param {Studio.Path} path
 * @param {unknown} value
 * @returns {any}
 */
export function withValue(holder, [step, ...rest], value) {
  const inner = rest.length ? withValue(holder?.[step], rest, value) : value;
  if (Array.isArray(holder))
    return holder.flatMap((old, at) => (at !== step ? [old] : inner === undefined ? [] : [inner]));
  const { [step]: _, ...others } = holder ?? {};
  if (inner !== undefined) return { ...holder, [step]: inner };
  return Object.keys(others).length ? others : undefined;
}

/**
 * Whatever the order of their fields.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
export function isSame(one, other) {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return false;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => isSame(one[key], other[key]));
}

/**
 * A card's id, or for a store its index. Unlike an index, it lasts while cards come and go.
 * @param {Studio.Data} card
 * @param {string | number} at
 */
export const cardKey = (card, at) => String(card?.id ?? at);

/**
 * @param {Studio.Data} pack
 * @param {string} section
 * @param {string | undefined} key
 * @returns {number} -1 if there is no such card
 */
export function indexOf(pack, section, key) {
  return (pack[section] ?? []).findIndex(
    (/** @type {Studio.Data} */ card, /** @type {number} */ at) => cardKey(card, at) === key,
  );
}

/**
 * A path as text, with its card's key in place of the index.
 * @param {Studio.Data} pack
 * @param {Studio.Path} path
 */
export function pathKey(pack, path) {
  return path.map((step, at) => (at === 1 ? cardKey(valueAt(pack, path.slice(0, 2)), step) : step)).join("/");
}

// A table's options and cards, in a few words.

import { h } from "./dom.js";
import { GAMES } from "./games.js";
import { say, t } from "./text.js";

/**
 * The label of a game's pack, unless it is the standard one.
 * @param {Partial<PackLabel> | null | undefined} components
 */
export function customPack(components) {
  return components?.pack ? /** @type {PackLabel} */ (components) : null;
}

/**
 * @param {Pick<Snapshot, "game" | "options">} table
 * @param {PackLabel | null} [cards]
 */
export function subtitle({ game, options }, cards) {
  const keys = [...GAMES[game].describe(options), ...(cards?.house_rules.length ? ["ui.house_rules"] : [])];
  return keys.map((key) => t(key)).join(" · ");
}

/** @param {PackLabel} cards */
export function houseRules({ house_rules: rules }) {
  return rules.length > 0 && [h("b", {}, `${t("ui.house_rules")}: `), rules.map((rule) => say(rule)).join(" ")];
}

/**
 * The pack's name and its house rules.
 * @param {Partial<PackLabel> | null | undefined} components
 * @param {Child} [more]
 */
export function packNote(components, more) {
  const cards = customPack(components);
  if (!cards) return null;
  const rules = houseRules(cards);
  return h(
    "div.pack-note",
    { "data-key": "pack" },
    h("strong", {}, t("ui.cards.named", { pack: cards.pack })),
    rules && h("p", {}, rules),
    more,
  );
}

// A table's options and cards, in a few words.

import { h } from "./dom.js";
import { GAMES } from "./games.js";
import { say, t } from "./text.js";

/** @typedef {Pick<Api.Components, "pack" | "house_rules">} PackLabel */

/**
 * @param {Pick<Api.Snapshot, "game" | "options">} table
 * @param {PackLabel | null} [cards]
 */
export function subtitle({ game, options }, cards) {
  const keys = GAMES[game].describe(options);
  if (cards?.house_rules.length && !keys.includes("ui.house_rules")) keys.push("ui.house_rules");
  return keys.map((key) => t(key)).join(" · ");
}

/** @param {PackLabel} cards */
export function houseRules({ house_rules: rules }) {
  return rules.length > 0 && [h("b", {}, `${t("ui.house_rules")}: `), rules.map((rule) => say(rule)).join(" ")];
}

/**
 * The pack's name and its house rules.
 * @param {PackLabel | undefined} cards
 */
export function packNote(cards) {
  if (!cards?.pack && !cards?.house_rules.length) return null;
  const rules = houseRules(cards);
  return h(
    "div.pack-note",
    { "data-key": "pack" },
    cards.pack && h("strong", {}, t("ui.cards.named", { pack: cards.pack })),
    rules && h("p", {}, rules),
  );
}

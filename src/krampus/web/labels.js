// A table's options and cards, in a few words.

import { h } from "./dom.js";
import { GAMES } from "./games.js";
import { say, t } from "./text.js";

/** @typedef {Pick<Api.Components, "pack" | "house_rules">} PackLabel */

/** @param {Api.Phrase} rule */
const isExpansion = ({ key }) => key.endsWith(".expansion");

/**
 * @param {Pick<Api.Snapshot, "game" | "options">} table
 * @param {PackLabel | null} [cards]
 */
export function subtitle({ game, options }, cards) {
  const keys = GAMES[game].describe(options);
  const labels = cards?.house_rules.map((rule) => (isExpansion(rule) ? "ui.expansion" : "ui.house_rules")) ?? [];
  return [...new Set([...keys, ...labels])].map((key) => t(key)).join(" · ");
}

/** @param {PackLabel} cards */
export function houseRules({ house_rules: rules }) {
  const others = rules.filter((rule) => !isExpansion(rule)).map((rule) => say(rule));
  return (
    rules.length > 0 && [
      rules.filter(isExpansion).map((rule) => `${say(rule)} `),
      others.length > 0 && [h("b", {}, `${t("ui.house_rules")}: `), others.join(" ")],
    ]
  );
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

/**
 * The scene that a game opens with, and whatever its cards have to say of it.
 * @param {string} game
 * @param {Components} components
 */
export function openingOf(game, components) {
  const usual = `scene-${game}`;
  const { art = usual, title = "", text = "" } = GAMES[game].opening?.(components) ?? {};
  const words = [title && h("h2", {}, say(title)), text && h("p.flavour", {}, say(text))];
  return { art, isOwn: art !== usual, tale: (title || text) && h("div.tale", { "data-key": "tale" }, words) };
}

// A table's options and cards, in a few words.

import { h } from "./dom.js";
import { say, t } from "./text.js";

/**
 * A game's components, if they come from another pack than the standard one.
 * @param {unknown} components
 */
export function customPack(components) {
  const mall = /** @type {MallComponents | undefined} */ (components);
  return mall?.pack ? mall : null;
}

/**
 * @param {Summary} table
 * @param {PackLabel | null} [cards]
 */
export function subtitle({ options }, cards) {
  const kind = options.variant ? t(`variant.${options.variant}`) : t(`difficulty.${options.difficulty}`);
  if (cards?.house_rules.length) return `${kind} · ${t("ui.house_rules")}`;
  return options.movement === "up-to" ? `${kind} · ${t("ui.house_rule")}` : kind;
}

/** @param {PackLabel} cards */
export function houseRules({ house_rules: rules }) {
  return rules.length > 0 && [h("b", {}, `${t("ui.house_rules")}: `), rules.map((rule) => say(rule)).join(" ")];
}

/**
 * The pack's name and its house rules.
 * @param {PackLabel | null | undefined} cards
 * @param {Child} [more]
 */
export function packNote(cards, more) {
  if (!cards?.pack) return null;
  const rules = houseRules(cards);
  return h(
    "div.pack-note",
    { "data-key": "pack" },
    h("strong", {}, t("ui.cards.named", { pack: cards.pack })),
    rules && h("p", {}, rules),
    more,
  );
}

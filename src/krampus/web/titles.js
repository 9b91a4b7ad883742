// A table's options, in a few words.

import { t } from "./text.js";

/** @param {Summary} table */
export function subtitle({ options }) {
  const kind = options.variant ? t(`variant.${options.variant}`) : t(`difficulty.${options.difficulty}`);
  return options.movement === "up-to" ? `${kind} · ${t("ui.house_rule")}` : kind;
}

// Chances in words, no finer than they are known.

import { languages, t } from "../text.js";

const ESTIMATE_STEP = 5; // as in coach/figures.py

/**
 * @param {number} value
 * @param {number} decimals at most
 */
function figure(value, decimals) {
  return value.toLocaleString(languages().current, { maximumFractionDigits: decimals });
}

/**
 * "62.4%", or for an estimate "60%". Only what is certain reads 0% or 100%.
 * @param {number} chance
 * @param {boolean} exact
 * @param {number} [decimals] of an exact figure
 */
export function percent(chance, exact, decimals = 0) {
  const step = exact ? 10 ** -decimals : ESTIMATE_STEP;
  const steps = Math.round((100 * chance) / step);
  const certain = exact && (chance <= 0 || chance >= 1);
  if (!certain && steps <= 0) return t("ui.percent.under", { figure: figure(step, decimals) });
  if (!certain && steps >= Math.round(100 / step))
    return t("ui.percent.over", { figure: figure(100 - step, decimals) });
  return t("ui.percent", { figure: figure(steps * step, decimals) });
}

/** @param {boolean} exact */
export function precision(exact) {
  return t(exact ? "ui.exact" : "ui.estimate");
}

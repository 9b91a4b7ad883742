// Luck apart from skill: how the chance at the start became the result, in a sentence or two and a picture.

import { art, icon } from "../art.js";
import { ESTIMATE_STEP, percent, wins } from "../coach/format.js";
import { h } from "../dom.js";
import { t } from "../text.js";

const EVEN = 0.1; // luck within this, over a whole game, counts as even
const SLIGHT = 0.005;

/**
 * The figures from one side, in whole hundredths that add up as they are shown.
 * @param {Api.Review} review
 * @param {number} side 1 for seat 0's, or -1
 */
function figures({ start, result, totals, frames, exact }, side) {
  const step = exact ? 1 : ESTIMATE_STEP;
  /** @param {number} amount */
  const rounded = (amount) => step * Math.round((100 * amount) / step);
  /** @param {number} chance */
  const ours = (chance) => rounded(side > 0 ? chance : 1 - chance);
  const [first, end] = [ours(start), ours(result ?? frames[frames.length - 1].chance)];
  const skill = Math.round(100 * side * totals.skill);
  // What rounding leaves over goes to the rest if there is one, and else to luck.
  const luck = Math.abs(totals.rest) < SLIGHT ? end - first - skill : rounded(side * totals.luck);
  return { start: first, luck, skill, rest: end - first - luck - skill, end };
}

/**
 * @param {Api.Review} review
 * @param {number | null} seat null for the team
 * @param {boolean} resigned
 * @param {boolean} rough whether the cards were not the standard ones
 */
export function drawLedger(review, seat, resigned, rough) {
  const { cooperative, exact, result } = review;
  const side = cooperative || seat === 0 ? 1 : -1;
  const { start, luck, skill, rest, end } = figures(review, side);
  const levels = [0, 100, start + luck, start + luck + skill];
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  /** @param {number} level */
  const along = (level) => (100 * (level - low)) / (high - low);
  /** @type {(name: string, drawing: Child, from: number, to: number, figure?: string) => HTMLElement} */
  const row = (name, drawing, from, to, figure) =>
    h(
      "li",
      { class: figure ? "level" : to < from ? "down" : "up", "data-part": name },
      drawing,
      h("span", {}, t(`ui.review.part.${name}`)),
      h("span.lane", { vars: { from: along(Math.min(from, to)), to: along(Math.max(from, to)) } }),
      h("b", {}, figure ?? `${to < from ? "−" : "+"}${Math.abs(to - from)}`),
    );
  /** @param {number} level */
  const open = (level) => percent(Math.min(0.999, Math.max(0.001, level / 100)), exact);
  const ending = result === null ? "left" : end ? "won" : "lost";
  return [
    h("p", {}, tell(review, seat, side).join(" ")),
    h(
      "ul.ledger",
      { vars: { zero: along(0), full: along(100) } },
      row("start", art("candle"), 0, start, open(start)),
      row("luck", art("face-wild"), start, start + luck),
      row("skill", icon("bulb"), start + luck, start + luck + skill),
      rest !== 0 && row(resigned ? "resigned" : "rest", art("blizzard"), end - rest, end),
      row(ending, art(end ? "present" : "coal"), 0, end, result === null ? open(end) : percent(end / 100, true)),
    ),
    h(
      "p.small-note",
      {},
      t("ui.review.units"),
      " ",
      t(exact ? "ui.review.exact" : rough ? "ui.review.rough" : "ui.review.estimate"),
    ),
  ];
}

/**
 * @param {Api.Review} review
 * @param {number | null} seat
 * @param {number} side
 */
function tell({ cooperative, exact, totals, seats }, seat, side) {
  const luck = side * totals.luck;
  const dice = Math.abs(luck) < EVEN ? "even" : luck > 0 ? "kind" : "unkind";
  if (cooperative || seat === null) {
    const choices = totals.skill > -SLIGHT ? "ui.review.skill.clean" : "ui.review.skill.team";
    return [t(`ui.review.luck.${dice}.team`), t(choices, { wins: wins(totals.skill, exact) })];
  }
  const [own, theirs] = [seat, 1 - seat].map((each) => wins(seats[each].errors, exact));
  const names = { who: { seat }, rival: { seat: 1 - seat } };
  const clean = seats.map(({ errors }) => errors < SLIGHT);
  const choices = clean[seat] ? (clean[1 - seat] ? "clean" : "theirs") : clean[1 - seat] ? "own" : "both";
  return [t(`ui.review.luck.${dice}`, names), t(`ui.review.skill.${choices}`, { ...names, own, theirs })];
}

// The accounts of a game, for one player or for the team.

import { art, icon } from "../art.js";
import { adviceText, withoutOdds } from "../coach/marks.js";
import { h } from "../dom.js";
import { luckTable } from "../table/luck.js";
import { say, t } from "../text.js";
import { drawLedger } from "./ledger.js";

/** @typedef {"story" | "turn" | "mistake"} Show what a caption tells, where a position has several things to tell */

const COSTLIEST = 5;
const NOTABLE_LUCK = 0.05;

/**
 * @param {Api.Review} review
 * @param {number | null} seat null for the team
 */
export function mistakesOf({ mistakes }, seat) {
  return mistakes.filter((mistake) => seat === null || mistake.seat === seat);
}

/**
 * The position that shows a turning point: the one before a mistake, or after a roll.
 * @param {Api.TurningPoint} point
 * @returns {{frame: number, show: Show}}
 */
export function placeOf({ frame, cause }) {
  return cause === "mistake" ? { frame: frame - 1, show: "mistake" } : { frame, show: "turn" };
}

/**
 * How much a turning point changed.
 * @param {Api.Review} review
 * @param {Api.TurningPoint} point
 * @param {number | null} seat
 */
export function swingText({ cooperative, mistakes }, point, seat) {
  if (point.cause === "luck") return say(point.changes[cooperative ? 0 : Number(seat)]);
  return t("ui.review.cost", { worth: mistakes.find(({ frame }) => frame === placeOf(point).frame)?.worth });
}

/**
 * In a team's report, nobody is named but the player who asked.
 * @param {Api.Review} review
 * @param {Api.Phrase} text
 * @param {number | null} seat
 */
function sayAnonymously({ cooperative, seats }, text, seat) {
  if (!cooperative) return say(text);
  const names = seats.map((_, at) => (at === seat ? say({ seat }) : t("ui.review.somebody")));
  const sentence = say(text, names);
  return sentence.charAt(0).toLocaleUpperCase() + sentence.slice(1);
}

/**
 * @param {Api.Review} review
 * @param {Api.TurningPoint} point
 * @param {number | null} seat
 */
export function turningText(review, { frame, cause, text }, seat) {
  const mistake = {
    key: "ui.review.slip",
    args: { who: { seat: review.frames[frame].seat }, action: withoutOdds(text) },
  };
  const key = review.cooperative && review.frames[frame].seat !== seat ? "ui.review.slip.team" : mistake.key;
  return sayAnonymously(review, cause === "luck" ? text : { ...mistake, key }, seat);
}

/**
 * Add up all the seats' dice.
 * @param {Api.LuckRow[]} rows
 */
function pooled(rows) {
  return [...new Set(rows.map(({ key }) => key))].map((key) => {
    const alike = rows.filter((row) => row.key === key);
    /** @param {"rolls" | "got" | "expected"} name */
    const sum = (name) => alike.reduce((total, row) => total + row[name], 0);
    const spread = Math.hypot(...alike.map((row) => row.spread));
    return { key, rolls: sum("rolls"), got: sum("got"), expected: sum("expected"), spread };
  });
}

/**
 * @param {Api.Review} review
 * @param {number | null} seat
 */
function drawMistakes(review, seat) {
  const { exact, cooperative, seats } = review;
  const found = mistakesOf(review, seat).sort((one, other) => other.loss - one.loss);
  const choices = seats.reduce((sum, { decisions }, at) => sum + (seat === null || seat === at ? decisions : 0), 0);
  const words = { who: seat === null ? t("review.team") : { seat }, count: choices, good: choices - found.length };
  const rolls = cooperative && seat !== null ? seats[seat].luck : 0;
  const own = Math.abs(rolls) >= NOTABLE_LUCK && t(rolls > 0 ? "ui.review.rolls.up" : "ui.review.rolls.down", words);
  if (!found.length) {
    const praise = choices ? (exact ? "ui.review.flawless" : "ui.review.flawless.estimate") : "ui.review.no_choices";
    return [h("p.praise", {}, art("angel"), t(praise, words)), own && h("p", {}, own)];
  }
  const items = found.map(({ frame, round, worth, better }) =>
    h(
      "li",
      {},
      h(
        "button",
        { "data-frame": frame, "data-show": "mistake" },
        h("span.lamp", {}, icon("bulb")),
        h(
          "span",
          {},
          t("ui.review.better", {
            action: better.next
              ? adviceText(better, better.next)
              : sayAnonymously(review, withoutOdds(better.text), seat),
          }),
          h("small", {}, `${t("ui.round", { round })} · ${t("ui.review.cost", { worth })}`),
        ),
      ),
    ),
  );
  const smaller = items.slice(COSTLIEST);
  return [
    h("p", {}, t("ui.review.good_choices", words), " ", own),
    h("ul.moments", {}, items.slice(0, COSTLIEST)),
    smaller.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("ui.review.smaller", { count: smaller.length })),
        h("ul.moments", {}, smaller),
      ),
  ];
}

/**
 * @param {Api.Review} review
 * @param {Api.Update} table
 * @param {number | null} seat
 */
export function drawReport(review, table, seat) {
  const { cooperative, dice, frames, turning_points } = review;
  const points = turning_points.map((point, at) =>
    h(
      "li",
      {},
      h(
        "button",
        { "data-frame": placeOf(point).frame, "data-show": placeOf(point).show },
        h("b.turn", {}, at + 1),
        h(
          "span",
          {},
          turningText(review, point, seat),
          h(
            "small",
            {},
            `${t("ui.round", { round: frames[point.frame - 1].round })} · ${swingText(review, point, seat)}`,
          ),
        ),
      ),
    ),
  );
  const throwers = cooperative ? [seat] : [seat, 1 - Number(seat)];
  const tables = throwers.map((each) =>
    each === null
      ? luckTable(t("review.team"), pooled(dice))
      : luckTable(
          table.seats[each].label,
          dice.filter((row) => row.seat === each),
        ),
  );
  /** @type {(name: string, ...body: Child[]) => HTMLElement} */
  const part = (name, ...body) => h("div.part", { "data-about": name }, h("h2", {}, t(`ui.review.${name}`)), body);
  return [
    points.length > 0 && part("turning_points", h("ol.moments", {}, points)),
    part("mistakes", drawMistakes(review, seat)),
    part("ledger", drawLedger(review.ledgers[cooperative ? 0 : Number(seat)])),
    tables.some(Boolean) && part("dice", h("div.prose", {}, tables), h("p.small-note", {}, t("ui.luck.intro"))),
  ];
}

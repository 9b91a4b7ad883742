// The words under the replay: what was played and what came of it, or what would have been better.

import { art, icon } from "../art.js";
import { wins } from "../coach/format.js";
import { adviceText, withoutOdds } from "../coach/marks.js";
import { h } from "../dom.js";
import { HEADINGS } from "../table/log.js";
import { say, t } from "../text.js";
import { sayAnonymously, swingText, turningText } from "./report.js";

/**
 * @param {Api.Review} review
 * @param {Api.Mistake} mistake
 * @param {number | null} seat whose review it is
 * @param {string} [drawing] for the better action
 */
export function captionOfMistake({ cooperative, exact }, { seat: mover, played, better, loss }, seat, drawing) {
  const who = cooperative && seat === null ? t("ui.review.team") : { seat: mover };
  return [
    h(
      "p.headline.better",
      {},
      h("span.lamp", {}, drawing ? art(drawing) : icon("bulb")),
      t("ui.review.better", { action: adviceText(better, better.next) }),
    ),
    h(
      "p",
      {},
      say(better.reason),
      " ",
      h("span.instead", {}, t("ui.review.instead", { who, action: withoutOdds(played.text), wins: wins(loss, exact) })),
    ),
  ];
}

/**
 * @param {Api.Review} review
 * @param {Api.Snapshot} table
 * @param {number} at
 * @param {number | null} seat whose review it is
 */
export function captionOfFrame(review, { outcome }, at, seat) {
  const { played, lines, seat: mover } = review.frames[at];
  const number = review.turning_points.findIndex(({ frame }) => frame === at);
  const point = review.turning_points[number];
  const told = lines.filter(({ type }) => !HEADINGS.includes(type));
  const story = told.map(({ text }) => (point?.cause === "mistake" ? sayAnonymously(review, text, seat) : say(text)));
  if (at === review.frames.length - 1 && outcome) story.push(say(outcome.text));
  const move = played
    ? t("ui.review.played", { who: { seat: mover }, action: withoutOdds(played) })
    : t("ui.review.beginning");
  if (!point) return [h("p.headline", {}, move), h("p", {}, played ? story.join(" ") : t("ui.review.how"))];
  const turn = turningText(review, point, seat);
  return [
    h("p.headline", {}, h("b.turn", {}, number + 1), turn),
    h("p", {}, h("b", {}, `${swingText(review, point, seat)}. `), story.filter((line) => line !== turn).join(" ")),
  ];
}

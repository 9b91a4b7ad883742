// The words under the replay: what was played and what came of it, or what would have been better.

import { art, icon } from "../art.js";
import { adviceText, withoutOdds } from "../coach/marks.js";
import { h } from "../dom.js";
import { HEADINGS } from "../table/log.js";
import { say, t } from "../text.js";
import { placeOf, swingText, turningText } from "./report.js";

/**
 * @param {Api.Review} review
 * @param {Api.Mistake} mistake
 * @param {number | null} seat whose review it is
 * @param {string} [drawing] for the better action
 */
export function captionOfMistake(review, { frame, seat: mover, played, better, worth }, seat, drawing) {
  const who = review.cooperative && seat !== mover ? t("review.team") : { seat: mover };
  const [action, advised] = [say(withoutOdds(played.text)), adviceText(better, better.next)];
  const number = review.turning_points.findIndex(
    (point) => point.cause === "mistake" && placeOf(point).frame === frame,
  );
  return [
    h(
      "p.headline.better",
      {},
      number >= 0 && h("b.turn", {}, number + 1),
      h("span.lamp", {}, drawing ? art(drawing) : icon("bulb")),
      t("ui.review.better", { action: advised }),
    ),
    h(
      "p",
      {},
      say(better.reason),
      " ",
      h(
        "span.instead",
        {},
        t(action === advised ? "ui.review.instead.twin" : "ui.review.instead", { who, action, worth }),
      ),
    ),
  ];
}

/**
 * @param {Api.Review} review
 * @param {Api.Snapshot} table
 * @param {number} at
 * @param {number | null} seat whose review it is
 * @param {import("./report.js").Show} [show]
 */
export function captionOfFrame(review, { outcome }, at, seat, show) {
  const { played, lines, seat: mover } = review.frames[at];
  const told = lines.filter(({ type }) => !HEADINGS.includes(type)).map(({ text }) => say(text));
  if (at === review.frames.length - 1 && outcome) told.push(say(outcome.text));
  const number = review.turning_points.findIndex(({ frame, cause }) => frame === at && cause === "luck");
  if (number >= 0 && show !== "story") {
    const point = review.turning_points[number];
    const turn = turningText(review, point, seat);
    return [
      h("p.headline", {}, h("b.turn", {}, number + 1), turn),
      h("p", {}, h("b", {}, `${swingText(review, point, seat)}. `), told.filter((line) => line !== turn).join(" ")),
    ];
  }
  if (!played) return [h("p.headline", {}, t("ui.review.beginning")), h("p", {}, t("ui.review.how"))];
  const moments = review.story
    .filter(({ frame, kind }) => frame === at && kind === "event")
    .map(({ text }) => say(text));
  const move = t("ui.review.played", { who: { seat: mover }, action: withoutOdds(played) });
  return [h("p.headline", {}, moments.join(" ") || move), h("p", {}, told.join(" "))];
}

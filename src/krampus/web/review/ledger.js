// Luck apart from skill: a picture of how the chance at the start became the result.

import { art, icon } from "../art.js";
import { h } from "../dom.js";
import { say } from "../text.js";

/** @type {Record<string, string>} */
const DRAWINGS = {
  start: "candle",
  luck: "face-wild",
  rest: "blizzard",
  resigned: "hourglass",
  won: "present",
  lost: "coal",
  left: "candle",
};

/** @param {Api.Ledger} ledger */
export function drawLedger({ rows, notes }) {
  const levels = [0, 100, ...rows.map(({ after }) => after)];
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  /** @param {number} level */
  const along = (level) => (100 * (level - low)) / (high - low);
  const lines = rows.map(({ part, label, before, after, figure }, at) =>
    h(
      "li",
      { class: at === 0 || at === rows.length - 1 ? "level" : after < before ? "down" : "up", "data-part": part },
      part in DRAWINGS ? art(DRAWINGS[part]) : icon("bulb"),
      h("span", {}, say(label)),
      h("span.lane", { vars: { from: along(Math.min(before, after)), to: along(Math.max(before, after)) } }),
      h("b", {}, say(figure)),
    ),
  );
  return [
    lines.length > 0 && h("ul.ledger", { vars: { zero: along(0), full: along(100) } }, lines),
    h("p.small-note", {}, notes.map((note) => say(note)).join(" ")),
  ];
}

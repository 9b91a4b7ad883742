// A rival's name and score.

import { art, icon, token } from "../art.js";
import { h, range } from "../dom.js";
import { seatBadge, seatNote } from "../multiplayer/presence.js";
import { t } from "../text.js";

export const FACES = ["santa-face", "krampus-face"];

/**
 * @param {SleighState} state
 * @param {number} seat
 */
export function drawScore({ table, view, components }, seat) {
  const score = view.scores[seat];
  const note = seatNote(table.seats[seat]);
  const hints = table.hints[seat] > 0 && t("ui.hint.had", { count: table.hints[seat] });
  return h(
    "button.score",
    {
      "data-seat": seat,
      "data-explain": `score:${seat}`,
      "aria-label":
        t("ui.score", { who: { seat }, count: score }) + (note && ` (${note})`) + (hints ? `. ${hints}` : ""),
      class: view.seat === seat && !table.outcome && "active",
    },
    token(FACES[seat]),
    h("span.name", {}, h("b.one-line", {}, table.seats[seat].label), note && h("small", {}, note)),
    h(
      "span.haul",
      {},
      h("b", {}, score),
      score <= components.to_win[seat] && h("small", {}, t("ui.to_win", { count: components.to_win[seat] })),
    ),
    h(
      "span.winnings",
      {},
      range(score).map(() => art("present")),
    ),
    hints && h("span.hints", { title: hints }, icon("bulb"), table.hints[seat]),
    seatBadge(table.seats[seat]),
  );
}

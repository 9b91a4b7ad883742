// How a board marks a player who is not playing for themselves just now.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { t } from "../text.js";

/** @param {Seat} seat */
export function playedByBot({ bot, lent }) {
  return Boolean(bot || lent);
}

/** "bot" or "away", to go beside a name. @param {Seat} seat */
export function seatNote(seat) {
  return playedByBot(seat) ? t("ui.bot") : seat.away ? t("ui.away") : "";
}

/** The same as a badge, as a phone has no room for the word. @param {Seat} seat */
export function seatBadge({ lent, away }) {
  return (lent || away) && h("span.absence", {}, icon(lent ? "bot" : "moon"));
}

// The fields that a seat has in any game.

import { IN_BROWSER } from "../edition.js";
import { defaultName, dropdown, nameField } from "../forms.js";
import { say, t } from "../text.js";

/**
 * @param {{name: string, bot: string}} seat `bot` is empty for a person here, and "open" for one elsewhere
 * @param {number} at
 * @param {Api.Piece} piece
 */
export function seatFields(seat, at, piece) {
  const players = ["", ...(IN_BROWSER ? [] : ["open"]), "casual", "steady", "expert"].map((bot) => [
    bot,
    t(`ui.player.${bot || "person"}`),
  ]);
  return [
    nameField({ id: `name-${at}`, value: seat.name, placeholder: say(piece.name) }, (name) => (seat.name = name)),
    dropdown(`bot-${at}`, t("ui.played_by"), players, seat.bot, (bot) => (seat.bot = bot)),
  ];
}

/**
 * @param {{name: string, bot: string}} seat
 * @param {Api.Piece} piece
 */
export function seatRequest(seat, piece) {
  if (seat.bot === "open") return IN_BROWSER ? {} : { open: true };
  return { name: seat.name.trim() || defaultName(piece), bot: seat.bot || null };
}

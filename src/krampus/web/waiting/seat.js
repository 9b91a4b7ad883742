// A seat's row in the waiting room.

import { iconButton, token } from "../art.js";
import { askToConfirm } from "../dialogs.js";
import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { openSeatLink } from "../multiplayer/players.js";
import { say, t } from "../text.js";
import { openSeatDialog } from "./seat-dialog.js";

/**
 * @param {import("../table/session.js").TableSession} session
 * @param {number} seat
 * @param {string} level of the bot that the host would give it to
 */
export function drawSeat(session, seat, level) {
  const { table, components, credentials } = session;
  const { seating } = GAMES[table.game];
  const { label: name, open, bot, piece } = table.seats[seat];
  const list = table.options.lists?.[seat];
  const [mine, host, stored] = [
    session.mine.includes(seat),
    credentials.tokens.host_token,
    credentials.stored.tokens[seat],
  ];
  const who = { who: { seat } };
  const side = seating.freePieces ? null : say(components.pieces[piece].name);

  const sit = () => openSeatDialog(session, seat);
  async function reopen() {
    const [title, question] = [t("ui.seat.reopen"), t("ui.seat.unseat.question", who)];
    if (bot || (await askToConfirm(title, question, title))) session.send("VacateSeat", { seat });
  }
  /** @type {(look: string, key: string, onclick: () => unknown) => HTMLElement} */
  const button = (look, key, onclick) => h(`button.${look}`, { "data-key": key, onclick }, t(key));
  /** @type {(drawing: Parameters<typeof iconButton>[0], label: string, onclick: () => unknown) => HTMLElement} */
  const tool = (drawing, label, onclick) => iconButton(drawing, label, { "data-key": drawing, onclick });
  const empty = [
    button(session.token ? "plain" : "gold", "ui.seat.sit_here", sit),
    host &&
      tool("bot", t("ui.seat.give_to_bot", { number: seat + 1 }), () =>
        session.send("VacateSeat", { seat, bot: level }),
      ),
  ];
  const own = [
    tool("pencil", t("ui.seat.change", who), sit),
    tool("phone", t("ui.seat.move.named", who), () => openSeatLink(session, seat)),
  ];
  const theirs = [
    stored && !bot && button("plain", "ui.seat.play_here", () => session.hold(seat, stored)),
    host && tool("close", t("ui.seat.reopen.named", who), reopen),
  ];
  return h(
    "li.place",
    { class: [open && "open", mine && "mine", session.isAway(seat) && "away"] },
    token(session.artOf(seat)),
    h(
      "div.who",
      {},
      h("b.one-line", {}, open ? (side ?? t("ui.seat.open")) : name),
      h("small", {}, open && !side ? t("ui.seat.anybody") : session.seatStatus(seat)),
    ),
    h("div.wants", {}, list && !open && seating.drawList?.(components, list)),
    h("div.place-tools", {}, open ? empty : mine ? own : theirs),
    !open && seating.drawKit?.(components, piece),
  );
}

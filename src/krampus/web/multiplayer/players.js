// The Players dialog: who is here, lending a seat to a bot, and moving one to another screen.

import { icon, token } from "../art.js";
import { notify, openLiveDialog } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { IN_BROWSER } from "../edition.js";
import { explainInstalled } from "../installed.js";
import { t } from "../text.js";
import { copyField, lanOffNotice, maySwitchLan, otherAddresses, qrCode } from "./share.js";

/** @import { TableSession } from "../table/session.js" */

/**
 * @param {TableSession} session
 * @param {number} seat
 */
export async function openSeatLink(session, seat) {
  if (IN_BROWSER) return explainInstalled("ui.installed.phones");
  const who = { who: { seat } };
  /** @type {Api.DeviceLink[]} */
  let links = [];
  let [home, maySwitch] = ["", false];
  async function fetchLink() {
    const answer = await session.send("LinkSeat", { seat }, session.tokenOf(seat));
    links = answer?.links ?? links;
    if (answer && !links.length) maySwitch = await maySwitchLan().catch(() => false);
    return answer;
  }
  if (!(await fetchLink())) return;
  const { element: body } = mount(() => {
    const shown = links.find((link) => link.home === home) ?? links[0];
    if (!shown) return h("div.seat-link", {}, lanOffNotice(maySwitch, fetchLink));
    const others = otherAddresses(links, shown, (other) => (home = other));
    return h("div.seat-link", {}, qrCode(shown.qr), h("p", {}, t("ui.seat.link", who)), copyField(shown.link), others);
  });
  const arrived = () => !session.mine.includes(seat) && !session.isAway(seat);
  const wasMine = session.mine.includes(seat);
  const dialog = openLiveDialog(t("ui.seat.move.named", who), body, "small", session, () => {
    if (arrived() || (wasMine && !session.mine.includes(seat))) dialog.close();
  });
}

/**
 * Play a seat in this tab too, with a token that the browser has or that the host may borrow.
 * @param {TableSession} session
 * @param {number} seat
 */
function playHere(session, seat) {
  const stored = session.credentials.stored.tokens[seat];
  return stored ? session.hold(seat, stored) : session.borrow(seat).catch(notify);
}

/** @type {(session: TableSession, seat: number) => Promise<unknown>} */
const returnSeat = (session, seat) => session.send("ReturnSeat", { seat }, session.credentials.ownToken(seat));

/** @type {(session: TableSession, seat: number) => unknown} */
export const lendSeat = (session, seat) => session.send("LendSeat", { seat }, session.tokenOf(seat));

/**
 * Take a seat back from the host, from a bot, or from both.
 * @param {TableSession} session
 * @param {number} seat
 */
export async function reclaimSeat(session, seat) {
  const { credentials } = session;
  if (credentials.suspended.includes(seat) && (await returnSeat(session, seat)) === undefined) return;
  if (session.table.seats[seat].lent)
    session.send("ReclaimSeat", { seat }, credentials.ownToken(seat) ?? session.tokenOf(seat));
}

/**
 * @param {TableSession} session
 * @param {number} seat
 */
function drawPlayer(session, seat) {
  const { label: name, bot, lent } = session.table.seats[seat];
  const mine = session.mine.includes(seat);
  const reclaimable = session.isReclaimable(seat);
  const borrowed = mine && session.presence.borrowed.includes(seat);
  const mayRescue = session.isAway(seat) && session.credentials.tokens.host_token;
  /** @type {(look: string, label: string, onclick: () => unknown) => HTMLElement} */
  const button = (look, label, onclick) => h(`button.${look}`, { "data-key": label, onclick }, label);
  const leaveToAnotherTab = () => {
    session.credentials.release(seat);
    session.changed();
  };
  const buttons = [
    session.token && !lent && button("plain", t("ui.seat.lend"), () => lendSeat(session, seat)),
    reclaimable && button("gold", t("ui.seat.reclaim"), () => reclaimSeat(session, seat)),
    borrowed && button("gold", t("ui.seat.return"), () => returnSeat(session, seat)),
    (mine || mayRescue) &&
      button("plain", t(mine ? "ui.seat.move" : "ui.seat.new_link"), () => openSeatLink(session, seat)),
    !mine &&
      !reclaimable &&
      (mayRescue || session.credentials.stored.tokens[seat]) &&
      button("plain", t("ui.seat.play_here"), () => playHere(session, seat)),
    mine && session.mine.length > 1 && session.shared && button("plain", t("ui.seat.not_here"), leaveToAnotherTab),
  ];
  return h(
    "li",
    {},
    h(
      "div.place",
      { role: "group", "aria-label": name, class: [mine && "mine", session.isAway(seat) && "away"] },
      token(session.artOf(seat)),
      h("div.who", {}, h("b.one-line", {}, name), h("small", {}, session.seatStatus(seat))),
      !bot && !session.table.outcome && h("div.buttons", {}, buttons),
    ),
  );
}

/** @param {TableSession} session */
export function openPlayers(session) {
  const { credentials } = session;
  const toggleBoard = () => {
    credentials.showBoard(!credentials.board);
    credentials.chooseSeats(session.presence, true);
    session.changed();
  };
  const { element, redraw } = mount(() => {
    const { watchers } = session;
    return h(
      "div.roster",
      {},
      h(
        "ul.places",
        {},
        session.table.seats.map((_, seat) => drawPlayer(session, seat)),
      ),
      h("p.watchers", {}, watchers > 0 && t("ui.watchers", { count: watchers })),
      !IN_BROWSER &&
        (credentials.board || !session.isBoard) &&
        h(
          "button.plain",
          { onclick: toggleBoard },
          icon("screen"),
          t(credentials.board ? "ui.board.off" : "ui.board.on"),
        ),
    );
  });
  openLiveDialog(t("ui.players"), element, "players-sheet", session, redraw);
}

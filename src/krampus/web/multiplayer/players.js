// The Players sheet: who is here, lending a seat to a bot, and moving one to another screen.

import { icon, token } from "../art.js";
import { openLiveDialog } from "../dialogs.js";
import { h, update } from "../dom.js";
import { t } from "../text.js";
import { copyField, lanOffNotice, maySwitchLan, otherAddresses, qrCode } from "./share.js";

/** @import { TableSession } from "../table/session.js" */
/** @typedef {{token: string, links: Address[]}} SeatLink */

/**
 * @param {TableSession} session
 * @param {number} seat
 */
export async function openSeatLink(session, seat) {
  const who = { who: { seat } };
  const body = h("div.seat-link");
  /** @type {(links: Address[], home?: string) => void} */
  const draw = (links, home) => {
    const shown = links.find((link) => link.home === home) ?? links[0];
    update(body, [
      qrCode(shown.qr),
      h("p", {}, t("ui.seat.link", who)),
      copyField(shown.link),
      otherAddresses(links, shown, (other) => draw(links, other)),
    ]);
  };
  async function fetchLink() {
    /** @type {SeatLink | undefined} */
    const answer = await session.send(`seats/${seat}/link`, session.tokenOf(seat));
    if (answer?.links.length) draw(answer.links);
    else if (answer) update(body, lanOffNotice(await maySwitchLan().catch(() => false), fetchLink));
    return answer;
  }
  if (!(await fetchLink())) return;
  const arrived = () => !session.mine.includes(seat) && !session.isAway(seat);
  const wasMine = session.mine.includes(seat);
  const dialog = openLiveDialog(t("ui.seat.move.named", who), body, "small", session, () => {
    if (arrived() || (wasMine && !session.mine.includes(seat))) dialog.close();
  });
}

/**
 * Play a seat in this tab too, with a token that the browser has or that the host may ask for.
 * @param {TableSession} session
 * @param {number} seat
 */
async function playHere(session, seat) {
  const stored = session.credentials.stored.tokens[seat];
  /** @type {{token: string} | undefined} */
  const answer = stored ? { token: stored } : await session.send(`seats/${seat}/link`, session.token);
  if (answer) session.hold(seat, answer.token);
}

/**
 * @param {TableSession} session
 * @param {number} seat
 * @param {"lend" | "reclaim"} what
 */
export function lendOrReclaim(session, seat, what) {
  return session.send(`seats/${seat}/${what}`, session.tokenOf(seat));
}

/**
 * @param {TableSession} session
 * @param {number} seat
 */
function drawPlayer(session, seat) {
  const { name, bot, lent } = session.table.seats[seat];
  const mine = session.mine.includes(seat);
  const mayRescue = session.isAway(seat) && session.credentials.tokens.host_token;
  /** @type {(look: string, label: string, onclick: () => unknown) => HTMLElement} */
  const button = (look, label, onclick) => h(`button.${look}`, { "data-key": label, onclick }, label);
  const leaveToAnotherTab = () => {
    session.credentials.release(seat);
    session.changed();
  };
  const buttons = [
    session.token && !lent && button("plain", t("ui.seat.lend"), () => lendOrReclaim(session, seat, "lend")),
    mine && lent && button("gold", t("ui.seat.reclaim"), () => lendOrReclaim(session, seat, "reclaim")),
    (mine || mayRescue) &&
      button("plain", t(mine ? "ui.seat.move" : "ui.seat.new_link"), () => openSeatLink(session, seat)),
    !mine &&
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
      h("div.who", {}, h("b", {}, name), h("small", {}, session.seatStatus(seat))),
      !bot && !session.table.outcome && h("div.buttons", {}, buttons),
    ),
  );
}

/** @param {TableSession} session */
export function openPlayers(session) {
  const body = h("div.roster");
  const { credentials } = session;
  const toggleBoard = () => {
    credentials.showBoard(!credentials.board);
    credentials.chooseSeats(session.presence, true);
    session.changed();
  };
  function draw() {
    const { watchers } = session;
    update(body, [
      h(
        "ul.places",
        {},
        session.table.seats.map((_, seat) => drawPlayer(session, seat)),
      ),
      h("p.watchers", {}, watchers > 0 && t("ui.watchers", { count: watchers })),
      (credentials.board || session.mine.length > 0) &&
        h(
          "button.plain",
          { onclick: toggleBoard },
          icon("screen"),
          t(credentials.board ? "ui.board.off" : "ui.board.on"),
        ),
    ]);
  }
  draw();
  openLiveDialog(t("ui.players"), body, "players-sheet", session, draw);
}

// The Players sheet: who is here, lending a seat to a bot, and moving one to another screen.

import { icon, token } from "../art.js";
import { openLiveDialog } from "../dialogs.js";
import { h, update } from "../dom.js";
import { t } from "../text.js";
import { closedDoor, copyField, maySwitchLan, otherAddresses, qrCode } from "./share.js";

/** @import { Company } from "./company.js" */
/** @typedef {{token: string, links: Address[]}} SeatLink */

/**
 * @param {Company} company
 * @param {number} seat
 */
export async function openSeatLink(company, seat) {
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
    const answer = await company.send(`seats/${seat}/link`, company.tokenOf(seat));
    if (answer?.links.length) draw(answer.links);
    else if (answer) update(body, closedDoor(await maySwitchLan().catch(() => false), fetchLink));
    return answer;
  }
  if (!(await fetchLink())) return;
  const arrived = () => !company.mine.includes(seat) && !company.isAway(seat);
  const wasMine = company.mine.includes(seat);
  const dialog = openLiveDialog(t("ui.seat.move.named", who), body, "small", company, () => {
    if (arrived() || (wasMine && !company.mine.includes(seat))) dialog.close();
  });
}

/**
 * Play a seat in this tab too, with a token that the browser has or that the host may ask for.
 * @param {Company} company
 * @param {number} seat
 */
async function playHere(company, seat) {
  const stored = company.keys.stored.tokens[seat];
  /** @type {{token: string} | undefined} */
  const answer = stored ? { token: stored } : await company.send(`seats/${seat}/link`, company.token);
  if (answer) company.hold(seat, answer.token);
}

/**
 * @param {Company} company
 * @param {number} seat
 * @param {"lend" | "reclaim"} what
 */
export function lendOrReclaim(company, seat, what) {
  return company.send(`seats/${seat}/${what}`, company.tokenOf(seat));
}

/**
 * @param {Company} company
 * @param {number} seat
 */
function drawPlayer(company, seat) {
  const { name, bot, lent } = company.table.seats[seat];
  const mine = company.mine.includes(seat);
  const mayRescue = company.isAway(seat) && company.keys.tokens.host_token;
  /** @type {(look: string, label: string, onclick: () => unknown) => HTMLElement} */
  const button = (look, label, onclick) => h(`button.${look}`, { "data-key": label, onclick }, label);
  const leaveToAnotherTab = () => {
    company.keys.release(seat);
    company.changed();
  };
  const buttons = [
    company.token && !lent && button("plain", t("ui.seat.lend"), () => lendOrReclaim(company, seat, "lend")),
    mine && lent && button("gold", t("ui.seat.reclaim"), () => lendOrReclaim(company, seat, "reclaim")),
    (mine || mayRescue) &&
      button("plain", t(mine ? "ui.seat.move" : "ui.seat.new_link"), () => openSeatLink(company, seat)),
    !mine &&
      (mayRescue || company.keys.stored.tokens[seat]) &&
      button("plain", t("ui.seat.play_here"), () => playHere(company, seat)),
    mine && company.mine.length > 1 && company.shared && button("plain", t("ui.seat.not_here"), leaveToAnotherTab),
  ];
  return h(
    "li",
    {},
    h(
      "div.place",
      { role: "group", "aria-label": name, class: [mine && "mine", company.isAway(seat) && "away"] },
      token(company.artOf(seat)),
      h("div.who", {}, h("b", {}, name), h("small", {}, company.whereabouts(seat))),
      !bot && !company.table.outcome && h("div.buttons", {}, buttons),
    ),
  );
}

/** @param {Company} company */
export function openPlayers(company) {
  const body = h("div.roster");
  const { keys } = company;
  const toggleBoard = () => {
    keys.showBoard(!keys.board);
    keys.meet(company.presence, true);
    company.changed();
  };
  function draw() {
    const { watchers } = company;
    update(body, [
      h(
        "ul.places",
        {},
        company.table.seats.map((_, seat) => drawPlayer(company, seat)),
      ),
      h("p.watchers", {}, watchers > 0 && t("ui.watchers", { count: watchers })),
      (keys.board || company.mine.length > 0) &&
        h("button.plain", { onclick: toggleBoard }, icon("screen"), t(keys.board ? "ui.board.off" : "ui.board.on")),
    ]);
  }
  draw();
  openLiveDialog(t("ui.players"), body, "players-sheet", company, draw);
}

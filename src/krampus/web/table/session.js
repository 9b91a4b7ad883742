// Who is at the table, which of them are on this screen, and what they have said.

import { notify } from "../dialogs.js";
import { go, pageUrl, thisScreen } from "../navigation.js";
import { canStore, readStored } from "../storage.js";
import { t } from "../text.js";
import { ask, isFinal, randomId } from "../transport/index.js";
import { seatsOf } from "./credentials.js";
import { carrySeats } from "./rematches.js";

/** @import { Credentials } from "./credentials.js" */

const PHONE = matchMedia("(max-width: 600px), (max-height: 500px)");

/** Dispatches "change" whenever anything here changes, and "chat", "point" and "call" with the line or notice. */
export class TableSession extends EventTarget {
  /** @type {Api.Presence} */
  presence = { type: "presence", seats: [], host: false, borrowed: [], watchers: 0 };
  /** @type {Api.ChatLine[]} */
  lines = [];
  /** The last one given, here or on a rival's screen. @type {Api.TableHint | null} */
  hint = null;
  /** @type {Components} */
  components = { pieces: {}, minutes: {}, pack: null, house_rules: [] };
  /** Whether the browser has failed to store the table. */
  unsaved = false;
  /** Whether the server counts this tab among the watchers. */
  #watching = false;
  /** Who sat in this tab's seats at the last welcome. Somebody else may have one by the next. @type {string[]} */
  #seated = [];
  /** @type {Promise<number | null> | undefined} */
  #requesting;
  /** Whether the seat to act has held up the table for so long that it counts as away. */
  #stalled = false;
  #stallTimer = 0;

  /**
   * @param {Credentials} credentials
   * @param {Api.Snapshot} table kept up to date, ahead of any animation
   */
  constructor(credentials, table) {
    super();
    this.credentials = credentials;
    this.table = table;
    PHONE.addEventListener("change", () => this.changed(), thisScreen());
  }

  /** The seats that this tab plays. */
  get mine() {
    return seatsOf(this.credentials.tokens.tokens);
  }

  /** Any token of this tab's, for what every member may do. */
  get token() {
    const { host_token, tokens } = this.credentials.tokens;
    return host_token ?? tokens.find(Boolean) ?? null;
  }

  /** Whether this screen shows the board to the room: it was told to, or it is a large one whose host has no seat. */
  get isBoard() {
    const { board, tokens } = this.credentials;
    return board || (Boolean(tokens.host_token) && !this.mine.length && !PHONE.matches);
  }

  /** Whether this is a player's phone, at a table where another screen shows the board. */
  get hasBoardInView() {
    return Boolean(this.presence.board) && this.mine.length > 0 && PHONE.matches;
  }

  /** @returns {BoardState["screen"]} */
  get screen() {
    if (this.isBoard) return "tv";
    return this.hasBoardInView && !readStored("own-board", false) ? "controller" : "own";
  }

  /** How many other screens watch without a seat. */
  get watchers() {
    return this.presence.watchers - Number(this.#watching);
  }

  /** Whether there is anybody on another screen to talk to. */
  get shared() {
    const { mine, table } = this;
    const elsewhere = table.seats.some(({ bot }, seat) => !bot && !mine.includes(seat));
    return elsewhere || this.watchers > 0 || this.lines.length > 0;
  }

  /** The seat that chats and points from here: the one to act if it is here, or else the first. Null for the host. */
  get speaker() {
    return this.mine.find((seat) => seat === this.table.to_act) ?? this.mine[0] ?? null;
  }

  /** @param {number} seat */
  isAway(seat) {
    const { bot, open } = this.table.seats[seat];
    return !bot && !open && !this.mine.includes(seat) && !this.presence.seats.includes(seat);
  }

  /** @param {number} seat */
  isStalling(seat) {
    return this.#stalled && seat === this.table.to_act && !this.table.seats[seat].bot && !this.mine.includes(seat);
  }

  /** Whether this tab can take the seat back, from a bot or the host. @param {number} seat */
  isReclaimable(seat) {
    return this.credentials.suspended.includes(seat) || (this.table.seats[seat].lent && this.mine.includes(seat));
  }

  /** @param {number | null} seat null for the host */
  tokenOf(seat) {
    return (seat !== null && this.credentials.tokens.tokens[seat]) || this.token;
  }

  /** @param {number | null} seat null for the host */
  nameOf(seat) {
    return (seat !== null && this.table.seats[seat]?.label) || t("ui.host");
  }

  /** @param {number | null} seat null for the host */
  artOf(seat) {
    return (seat !== null && this.components.pieces[this.table.seats[seat]?.piece]?.art) || "candle";
  }

  /** @param {number} seat */
  seatStatus(seat) {
    const { bot, open, lent } = this.table.seats[seat];
    if (open) return t("ui.seat.open");
    if (bot) return t("ui.bot.named", { bot });
    if (lent) return t("ui.seat.lent");
    if (this.mine.includes(seat)) return t("ui.seat.mine");
    if (this.presence.borrowed.includes(seat)) return t("ui.seat.borrowed");
    return t(this.isAway(seat) ? "ui.seat.away" : "ui.seat.here");
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {number} seat
   * @param {string} token
   */
  hold(seat, token) {
    this.credentials.hold(seat, token);
    this.changed();
  }

  /**
   * Ask for a seat, and hold it. Unless the request is refused, it is sent until it has been answered.
   * @param {SeatRequest["name"]} name
   * @param {Omit<Api.Fields["TakeSeat"], "table">} fields
   * @param {string | null} [token]
   */
  async requestSeat(name, fields, token = null) {
    if (!canStore()) throw new Error(t("ui.no_storage"));
    // An earlier request comes first, and may be for this very seat.
    const earlier = await this.resumeRequest();
    if (earlier === fields.seat) return earlier;
    this.credentials.request = { name, fields: { table: this.table.id, id: randomId(), ...fields }, token };
    return this.#sendOnce();
  }

  /** Send the request that has had no answer yet, if there is one. Gives the seat that it brings, or null. */
  resumeRequest() {
    return this.#sendOnce().catch((problem) => (isFinal(problem) ? null : Promise.reject(problem)));
  }

  #sendOnce() {
    this.#requesting ??= this.#sendRequest().finally(() => (this.#requesting = undefined));
    return this.#requesting;
  }

  async #sendRequest() {
    const { request } = this.credentials;
    if (!request) return null;
    try {
      const { seat, token } = await ask(request.name, request.fields, request.token);
      if (seat !== null) this.hold(seat, token);
      this.credentials.request = undefined;
      return seat;
    } catch (problem) {
      if (isFinal(problem)) this.credentials.request = undefined;
      throw problem;
    }
  }

  /** As the host, play an absent player's seat here until one of them hands it back. @param {number} seat */
  borrow(seat) {
    return this.requestSeat("BorrowSeat", { seat }, this.credentials.tokens.host_token);
  }

  /**
   * Send a command to this table. If it fails, tell the player why, and return undefined.
   * @template {keyof Api.Fields} Name
   * @param {Name} name
   * @param {Omit<Api.Fields[Name], "table">} fields
   * @param {string | null} [token]
   */
  send(name, fields, token = this.token) {
    return ask(name, /** @type {Api.Fields[Name]} */ ({ table: this.table.id, ...fields }), token).catch(notify);
  }

  /** Go to a rematch, or to any later one, in the same seats. @param {string} rematch */
  follow(rematch) {
    carrySeats({ id: this.table.id, rematch });
    go(pageUrl(`t/${rematch}#latest`));
  }

  /** @param {Api.Update} table */
  receiveUpdate(table) {
    const rematch = table.rematch !== this.table.rematch && table.rematch;
    if (table.revision !== this.table.revision) this.#stallIn(null);
    this.table = table;
    this.components = table.components ?? this.components;
    // Players are asked first, and those who only watch go along.
    if (rematch && !this.mine.length) this.follow(rematch);
    else carrySeats(table);
  }

  /** @param {number | null} seconds */
  #stallIn(seconds) {
    clearTimeout(this.#stallTimer);
    this.#stalled = seconds === 0;
    if (!seconds) return;
    this.#stallTimer = setTimeout(() => {
      this.#stalled = true;
      this.changed();
    }, 1000 * seconds);
  }

  /** @param {Api.Welcome} welcome */
  #receiveWelcome(welcome) {
    const { credentials, table } = this;
    /** @param {number[]} seats */
    const names = (seats) => ({ names: seats.map((seat) => this.nameOf(seat)) });
    const borrowed = welcome.suspended.filter((seat) => !credentials.suspended.includes(seat));
    const lost = credentials.dropRevoked(welcome);
    const moved = table.started && lost.every((seat) => this.#seated[seat] === this.nameOf(seat));
    if (lost.length) notify(moved ? t("ui.seat.moved", names(lost)) : t("ui.seat.lost"));
    else if (borrowed.length) notify(t("ui.seat.suspended", names(borrowed)));
    this.#seated = table.seats.map(({ label }, seat) => (welcome.seats.includes(seat) ? label : ""));
    this.lines = welcome.chat;
    this.#watching = !welcome.seats.length;
  }

  /** @param {Api.Notice} notice */
  receiveNotice(notice) {
    if (notice.type === "welcome") return this.#receiveWelcome(notice); // the presence that goes with it is next
    if (notice.type === "pong") {
      if (!this.#requesting) this.#sendOnce().catch((problem) => isFinal(problem) && notify(problem));
      const was = this.#stalled;
      this.#stallIn(notice.revision === this.table.revision ? (notice.patience ?? null) : null);
      if (was === this.#stalled) return;
    } else if (notice.type === "presence") {
      this.presence = notice;
      this.credentials.chooseSeats(notice, this.table.started);
    } else if (notice.type === "chat") {
      if (this.lines.at(-1)?.number !== notice.line.number) this.lines.push(notice.line);
      this.dispatchEvent(new CustomEvent("chat", { detail: notice.line }));
    } else if (notice.type === "hint") {
      this.hint = notice;
    } else if (notice.type === "point" || notice.type === "call") {
      this.dispatchEvent(new CustomEvent(notice.type, { detail: notice }));
    }
    this.changed();
  }
}

// Who is at the table, which of them are on this screen, and what they have said.

import { notify } from "../dialogs.js";
import { pageUrl } from "../navigation.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";
import { seatsOf } from "./credentials.js";

/** @import { Credentials } from "./credentials.js" */

/** Dispatches "change" whenever anything here changes, and "chat" and "point" with the line or notice as detail. */
export class TableSession extends EventTarget {
  /** @type {Api.Presence} */
  presence = { type: "presence", seats: [], host: false, watchers: 0 };
  /** @type {Api.ChatLine[]} */
  lines = [];
  /** The last one given, here or on a rival's screen. @type {Api.TableHint | null} */
  hint = null;
  /** @type {Components} */
  components = { pieces: {}, minutes: {}, pack: null, house_rules: [] };
  /** Whether the server counts this tab among the watchers. */
  #watching = false;

  /**
   * @param {Credentials} credentials
   * @param {Api.Snapshot} table kept up to date, ahead of any animation
   */
  constructor(credentials, table) {
    super();
    this.credentials = credentials;
    this.table = table;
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
   * Send a command to this table. If it fails, tell the player why, and return undefined.
   * @template {keyof Api.Fields} Name
   * @param {Name} name
   * @param {Omit<Api.Fields[Name], "table">} fields
   * @param {string | null} [token]
   */
  send(name, fields, token = this.token) {
    return ask(name, /** @type {Api.Fields[Name]} */ ({ table: this.table.id, ...fields }), token).catch(notify);
  }

  /** Go to a rematch, in the same seats. @param {string} id */
  follow(id) {
    this.credentials.copyTo(id);
    location.assign(pageUrl(`t/${id}`));
  }

  /** @param {Api.Update} table */
  receiveUpdate(table) {
    const rematch = table.rematch !== this.table.rematch && table.rematch;
    this.table = table;
    this.components = table.components ?? this.components;
    // Players are asked first, and those who only watch go along.
    if (rematch && !this.mine.length) this.follow(rematch);
    else if (table.rematch) this.credentials.copyTo(table.rematch);
  }

  /** @param {Api.Notice} notice */
  receiveNotice(notice) {
    if (notice.type === "welcome") {
      const lost = this.credentials.dropRevoked(notice).map((seat) => this.nameOf(seat));
      if (lost.length) notify(this.table.started ? t("ui.seat.moved", { names: lost }) : t("ui.seat.lost"));
      this.lines = notice.chat;
      this.#watching = !notice.seats.length;
      return; // the presence that goes with it is next
    }
    if (notice.type === "presence") {
      this.presence = notice;
      this.credentials.chooseSeats(notice, this.table.started);
    } else if (notice.type === "chat") {
      if (this.lines.at(-1)?.number !== notice.line.number) this.lines.push(notice.line);
      this.dispatchEvent(new CustomEvent("chat", { detail: notice.line }));
    } else if (notice.type === "hint") {
      this.hint = notice;
    } else if (notice.type === "point") {
      this.dispatchEvent(new CustomEvent("point", { detail: notice }));
    }
    this.changed();
  }
}

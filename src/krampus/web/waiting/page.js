// The waiting room, where guests take their seats and the host starts the game.

import { icon, iconButton, picture, token } from "../art.js";
import { askToConfirm, openRulebook } from "../dialogs.js";
import { h, update } from "../dom.js";
import { dropdown } from "../forms.js";
import { customPack, packNote, subtitle } from "../labels.js";
import { drawGifts } from "../mall/gifts.js";
import { Chat } from "../multiplayer/chat.js";
import { InvitationCard } from "../multiplayer/invitation.js";
import { openSeatLink } from "../multiplayer/players.js";
import { sound } from "../sound.js";
import { say, setPlayers, t } from "../text.js";
import { openSeatDialog } from "./seat-dialog.js";

/** @import { LiveConnection } from "../table/connection.js" */
/** @import { TableSession } from "../table/session.js" */

/**
 * Show the room until play starts.
 * @param {LiveConnection} connection
 * @param {boolean} joining whether the visitor came by invitation
 * @returns {Promise<void>}
 */
export function waitForStart(connection, joining) {
  const room = new WaitingRoom(connection.session, joining);
  return new Promise((resolve) => {
    connection.connect(
      ({ started, outcome }) => {
        if (!started && !outcome) return room.enter();
        room.leave();
        resolve();
      },
      (error) => room.report(error),
    );
  });
}

class WaitingRoom {
  #session;
  #chat;
  #invitation;
  #joining;
  #entered = false;
  #left = new AbortController();
  #tools = h("div.tools");
  #inviting = h("section.inviting", { "aria-label": t("ui.invite") });
  #party = h("section.seat-list", { "aria-label": t("ui.players") });
  #launch = h("div.start-bar");
  #root;
  #bot = "steady";
  /** @type {number | null} */
  #first = null;
  /** @type {string | null} */
  #error = null;
  #starting = false;
  #seated = Number.POSITIVE_INFINITY;

  /**
   * @param {TableSession} session
   * @param {boolean} joining
   */
  constructor(session, joining) {
    const { table } = session;
    this.#session = session;
    this.#joining = joining;
    this.#chat = new Chat(session, this.#left.signal);
    this.#invitation = new InvitationCard(session);
    const head = h(
      "div.waiting-head",
      {},
      h("a.round", { href: "/", "aria-label": t("ui.home") }, icon("back")),
      h("div.titles", {}, h("h1", {}, t(`title.${table.game}`)), h("p", {}, `${t("ui.waiting")} · ${subtitle(table)}`)),
      this.#tools,
    );
    const backdrop = h("div.backdrop", {}, picture(`scene-${table.game}`));
    const floor = h("div.scroller", { tabindex: 0 }, h("div.waiting-floor", {}, this.#inviting, this.#party));
    this.#root = h("main.waiting", {}, backdrop, head, floor, this.#launch, this.#chat.bubbles);
    this.#root.addEventListener("click", ({ target }) => {
      const control = target instanceof Element ? target.closest("[data-command]") : null;
      if (control instanceof HTMLElement) this.#command(control.dataset.command ?? "", Number(control.dataset.seat));
    });
    session.addEventListener("change", () => this.#draw(), { signal: this.#left.signal });
    document.title = `${t("ui.waiting")} · ${t(`title.${table.game}`)}`;
    document.body.append(this.#root);
  }

  enter() {
    if (this.#entered) return;
    this.#entered = true;
    this.#draw();
    const open = this.#session.table.seats.findIndex((seat) => seat.open);
    if (this.#joining && open >= 0 && !this.#session.mine.length) openSeatDialog(this.#session, open);
  }

  leave() {
    this.#left.abort();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.#root.remove();
  }

  /** @param {string | null} error */
  report(error) {
    this.#error = error;
    if (this.#entered) this.#draw();
    else update(this.#launch, h("p", { role: "status" }, error));
  }

  get #host() {
    return this.#session.credentials.tokens.host_token;
  }

  /**
   * @param {string} name
   * @param {number} seat
   */
  #command(name, seat) {
    const session = this.#session;
    const { seats, game } = session.table;
    /** @param {string} [bot] */
    const vacate = (bot) => session.send(`seats/${seat}/vacate`, this.#host, { bot });
    /** @type {Record<string, () => unknown>} */
    const commands = {
      sit: () => openSeatDialog(session, seat),
      resume: () => session.hold(seat, session.credentials.stored.tokens[seat] ?? ""),
      move: () => openSeatLink(session, seat),
      bot: () => vacate(this.#bot),
      open: () => vacate(),
      unseat: async () => {
        const question = t("ui.seat.unseat.question", { who: { seat } });
        if (await askToConfirm(t("ui.seat.reopen"), question, t("ui.seat.reopen"))) vacate();
      },
      add: () => session.send("size", this.#host, { seats: seats.length + 1 }),
      remove: () => session.send("size", this.#host, { seats: seats.length - 1 }),
      start: () => this.#start(),
      chat: () => this.#chat.open(),
      rules: () => openRulebook(game, session.components),
    };
    commands[name]();
  }

  async #start() {
    if (this.#starting) return;
    this.#starting = true;
    await this.#session.send("start", this.#session.token, { bot: this.#bot, first: this.#first ?? undefined });
    this.#starting = false;
  }

  #draw() {
    if (!this.#entered) return;
    const { table, token: member, presence, mine, components, watchers } = this.#session;
    setPlayers(table.seats);
    if (this.#first !== null && this.#first >= table.seats.length) this.#first = null;
    const open = table.seats.filter((seat) => seat.open).length;
    const seated = table.seats.filter((seat) => !seat.open && !seat.bot).length;
    if (seated > this.#seated) sound("jingle");
    this.#seated = seated;

    this.#root.classList.toggle("hosting", Boolean(this.#host));
    // A guest's first business is to sit down. A screen that only watches, such as a TV, shows others the way in.
    this.#inviting.hidden = !member && this.#joining;
    if (this.#inviting.hidden) this.#invitation.element.remove();
    else if (!this.#invitation.element.isConnected) {
      this.#inviting.append(this.#invitation.element);
      this.#invitation.refresh();
    }

    const mayStart = Boolean(this.#host) || (mine.length > 0 && !presence.host);
    const sizes = table.game === "mall" ? /** @type {MallComponents} */ (components).player_counts : [];
    /** @type {(name: "add" | "remove", by: number) => Child} */
    const resize = (name, by) =>
      this.#host &&
      sizes.includes(table.seats.length + by) &&
      button("quiet", name, undefined, icon(by > 0 ? "plus" : "minus"), t(`ui.seat.${name}`));
    update(this.#tools, [iconButton("rules", t("ui.rules"), { "data-command": "rules" }), this.#chat.button()]);
    update(this.#party, [
      packNote(customPack(components)),
      h("h2", {}, t(table.game === "mall" ? "ui.shoppers" : "ui.rivals")),
      h(
        "ul.places",
        {},
        table.seats.map((_, seat) => this.#drawSeat(seat)),
      ),
      h(
        "div.buttons",
        {},
        resize("add", 1),
        resize("remove", -1),
        watchers > 0 && h("p.watchers", { "data-key": "watchers" }, t("ui.watchers", { count: watchers })),
      ),
      mayStart && h("div.start-options", {}, this.#drawSettings(open)),
    ]);
    const bots = open ? t("ui.waiting.bots", { count: open }) : t("ui.waiting.ready");
    const timeout = mine.length || open ? t("ui.waiting.host") : `${t("ui.waiting.full")} ${t("ui.waiting.watch")}`;
    update(this.#launch, [
      h("p", { role: "status", class: this.#error && "disconnected" }, this.#error ?? (mayStart ? bots : timeout)),
      mayStart && button(seated ? "gold.big" : "plain.big", "start", undefined, t("ui.start")),
    ]);
  }

  /** @param {number} open how many seats are */
  #drawSettings(open) {
    const { table } = this.#session;
    /** @type {[string, string][]} */
    const names = table.seats.map((seat, at) => [
      String(at),
      seat.open ? t("ui.player_number", { number: at + 1 }) : seat.name,
    ]);
    /** @type {[string, string][]} */
    const bots = ["casual", "steady", "expert"].map((bot) => [bot, t(`ui.player.${bot}`)]);
    const first = dropdown("first", t("ui.first"), names, String(this.#first ?? table.options.first ?? 0), (seat) => {
      this.#first = Number(seat);
    });
    const level = dropdown("fill", t("ui.waiting.fill"), bots, this.#bot, (bot) => {
      this.#bot = bot;
    });
    first.dataset.key = "first";
    level.dataset.key = "fill";
    return [table.game === "mall" && first, open > 0 && level];
  }

  /** @param {number} seat */
  #drawSeat(seat) {
    const session = this.#session;
    const { name, open, bot, piece } = session.table.seats[seat];
    const list = session.table.options.lists?.[seat];
    const mine = session.mine.includes(seat);
    const who = { who: { seat } };
    const side = session.table.game === "sleigh" ? say(session.components.pieces[piece].name) : null;
    /** @type {(drawing: Parameters<typeof icon>[0], command: string, label: string) => HTMLElement} */
    const tool = (drawing, command, label) =>
      iconButton(drawing, label, { "data-key": command, "data-command": command, "data-seat": seat });
    const theirs = [
      session.credentials.stored.tokens[seat] && !bot && button("plain", "resume", seat, t("ui.seat.play_here")),
      this.#host && tool("close", bot ? "open" : "unseat", t("ui.seat.reopen.named", who)),
    ];
    const empty = [
      button(session.token ? "plain" : "gold", "sit", seat, t("ui.seat.sit_here")),
      this.#host && tool("bot", "bot", t("ui.seat.give_to_bot", { number: seat + 1 })),
    ];
    const own = [tool("pencil", "sit", t("ui.seat.change", who)), tool("phone", "move", t("ui.seat.move.named", who))];
    return h(
      "li.place",
      { class: [open && "open", mine && "mine", session.isAway(seat) && "away"] },
      token(session.artOf(seat)),
      h(
        "div.who",
        {},
        h("b", {}, open ? (side ?? t("ui.seat.open")) : name),
        h("small", {}, open && !side ? t("ui.seat.anybody") : session.seatStatus(seat)),
      ),
      h("div.wants", {}, list && !open && drawGifts(/** @type {MallComponents} */ (session.components), list)),
      h("div.place-tools", {}, open ? empty : mine ? own : theirs),
    );
  }
}

/** @type {(look: string, command: string, seat: number | undefined, ...label: Child[]) => HTMLElement} */
const button = (look, command, seat, ...label) =>
  h(`button.${look}`, { "data-key": command, "data-command": command, "data-seat": seat }, label);

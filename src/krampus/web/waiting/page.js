// The waiting room, where guests take their seats and the host starts the game.

import { icon, iconButton, picture } from "../art.js";
import { h, memoized, mount } from "../dom.js";
import { dropdown } from "../forms.js";
import { GAMES } from "../games.js";
import { openingOf, packNote, subtitle } from "../labels.js";
import { Chat } from "../multiplayer/chat.js";
import { invitationCard } from "../multiplayer/invitation.js";
import { pageUrl } from "../navigation.js";
import { openRulebook } from "../rulebook.js";
import { sound } from "../sound.js";
import { setPlayers, t } from "../text.js";
import { drawSeat } from "./seat.js";
import { openSeatDialog } from "./seat-dialog.js";
import { drawTvNote } from "./tv.js";

/**
 * Show the room until play starts.
 * @param {import("../table/connection.js").LiveConnection} connection
 * @param {boolean} joining whether the visitor came by invitation
 * @returns {Promise<void>}
 */
export function waitForStart(connection, joining) {
  const { session } = connection;
  const { id, game } = session.table;
  const { seating } = GAMES[game];
  const left = new AbortController();
  const chat = new Chat(session, left.signal);
  /** Choices that are on their way to the table. @type {{bot?: string, first?: number}} */
  let unsent = {};
  /** @type {string | null} */
  let error = null;
  let [connected, starting, seated] = [false, false, Number.POSITIVE_INFINITY];

  const isHost = () => Boolean(session.credentials.tokens.host_token);
  const mayStart = () => connected && (isHost() || (session.mine.length > 0 && !session.presence.host));
  const openSeats = () => session.table.seats.filter((seat) => seat.open).length;

  async function start() {
    if (starting) return;
    starting = true;
    await session.send("Start", unsent);
    starting = false;
  }

  /** @param {typeof unsent} choice */
  async function plan(choice) {
    const sent = { ...unsent, ...choice };
    unsent = sent;
    await session.send("PlanStart", sent);
    if (unsent === sent) unsent = {};
  }

  function drawSettings() {
    const { seats, options, fill } = session.table;
    const names = seats.map(({ open, label }, at) => [
      String(at),
      open ? t("ui.player_number", { number: at + 1 }) : label,
    ]);
    const bots = ["casual", "steady", "expert"].map((bot) => [bot, t(`ui.player.${bot}`)]);
    const first = String(unsent.first ?? options.first ?? 0);
    return [
      seating.chooseFirst && dropdown("first", t("ui.first"), names, first, (seat) => plan({ first: Number(seat) })),
      openSeats() > 0 && dropdown("fill", t("ui.waiting.fill"), bots, unsent.bot ?? fill, (bot) => plan({ bot })),
    ];
  }

  function drawSeats() {
    const { table, components, watchers } = session;
    /** @type {(name: string, drawing: "plus" | "minus", seats: number) => Child} */
    const resize = (name, drawing, seats) =>
      isHost() &&
      components.player_counts?.includes(seats) &&
      h("button.quiet", { "data-key": name, onclick: () => session.send("Resize", { seats }) }, icon(drawing), t(name));
    const rows = table.seats.map((_, seat) => drawSeat(session, seat, unsent.bot ?? table.fill));
    return [
      openingOf(game, components).tale,
      packNote(components),
      h("h2", {}, t(seating.heading)),
      h("ul.places", {}, rows),
      h(
        "div.buttons",
        {},
        resize("ui.seat.add", "plus", rows.length + 1),
        resize("ui.seat.remove", "minus", rows.length - 1),
        watchers > 0 && h("p.watchers", { "data-key": "watchers" }, t("ui.watchers", { count: watchers })),
      ),
      mayStart() && h("div.start-options", {}, drawSettings()),
    ];
  }

  function status() {
    const count = openSeats();
    if (mayStart()) return count ? t("ui.waiting.bots", { count }) : t("ui.waiting.ready");
    return session.mine.length || count ? t("ui.waiting.host") : `${t("ui.waiting.full")} ${t("ui.waiting.watch")}`;
  }

  const { element, redraw } = mount(() => {
    const { table } = session;
    const rules = iconButton("rules", t("ui.rules"), { onclick: () => openRulebook(game, id) });
    const floor = h(
      "div.waiting-floor",
      {},
      h(
        "section.inviting",
        { "aria-label": t("ui.invite"), hidden: !connected },
        connected && memoized([], () => invitationCard(id)),
      ),
      h("section.seat-list", { "aria-label": t("ui.players") }, connected && drawSeats()),
      connected && drawTvNote(session),
    );
    return h(
      "div.waiting-room",
      { class: isHost() && "hosting" },
      h("div.backdrop", {}, picture(openingOf(game, session.components).art)),
      h(
        "div.waiting-head",
        {},
        h("a.round", { href: pageUrl(), "aria-label": t("ui.home") }, icon("back")),
        h(
          "div.titles",
          {},
          h("h1", {}, t(`title.${game}`)),
          h("p", {}, `${t("ui.waiting")} · ${subtitle(table, session.components)}`),
        ),
        h("div.tools", {}, connected && [rules, chat.button(() => chat.open())]),
      ),
      h("div.scroller", { tabindex: 0 }, floor),
      h(
        "div.start-bar",
        {},
        h("p", { role: "status", class: error && "disconnected" }, error ?? (connected && status())),
        mayStart() && h("button.big", { class: seated ? "gold" : "plain", onclick: start }, t("ui.start")),
      ),
    );
  });

  function onChange() {
    const { seats } = session.table;
    setPlayers(seats);
    const people = seats.filter(({ open, bot }) => !open && !bot).length;
    if (people > seated) sound("jingle");
    seated = people;
    redraw();
  }

  function onConnected() {
    connected = true;
    onChange();
    const open = session.table.seats.findIndex((seat) => seat.open);
    if (joining && open >= 0 && !session.mine.length) openSeatDialog(session, open);
  }

  const main = h("main.waiting", {}, element, chat.bubbles);
  session.addEventListener("change", onChange, { signal: left.signal });
  document.title = `${t("ui.waiting")} · ${t(`title.${game}`)}`;
  document.body.append(main);
  return new Promise((resolve) => {
    connection.connect(
      ({ started, outcome }) => {
        if (!started && !outcome) return connected || onConnected();
        left.abort();
        for (const dialog of document.querySelectorAll("dialog")) dialog.close();
        main.remove();
        resolve();
      },
      (message) => {
        error = message;
        redraw();
      },
    );
  });
}

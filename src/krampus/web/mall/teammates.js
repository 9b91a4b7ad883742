// What teammates say and plan, and what a person can answer.

import { art, icon, token } from "../art.js";
import { openDialog } from "../dialogs.js";
import { find, h } from "../dom.js";
import { sound } from "../sound.js";
import { shake } from "../table/motion.js";
import { say, t } from "../text.js";
import { named, PORTAL, pieceOf } from "./pieces.js";

const MOST_LINES = 2;
const MOST_FACES = 3;
const RATTLE_MS = 700;
const ANSWERS = /** @type {const} */ (["follow", "wait", "finish"]);

/** What each table's screen has last read out. @type {WeakMap<Connection, string[]>} */
const announced = new WeakMap();

/**
 * What the team has to say to this screen, in at most two short lines.
 * @param {MallState} state
 * @returns {Child}
 */
export function drawTalk(state) {
  const all = (state.table.talk?.lines ?? []).filter((line) => concerns(state, line));
  // Only one line may fit, and a captive would rather see the answer than their own cry.
  const first = all[1]?.urgent && state.mine.length === 1 && all[0].seats.includes(state.mine[0]) ? 1 : 0;
  const lines = all.slice(first, first + MOST_LINES);
  attend(state, lines);
  if (!lines.length) return null;
  return h(
    "div.talk",
    {},
    lines.map(({ seats, text, urgent, to }) =>
      h(
        "p.said",
        { "data-key": gist(text), class: [urgent && "urgent", to !== undefined && "advice"] },
        h(
          "span.speakers",
          {},
          seats.slice(0, MOST_FACES).map((seat) => token(pieceOf(state, seat).art)),
        ),
        to === undefined && h("span.sr-only", {}, say(named(seats))),
        h("span.words", {}, say(text)),
      ),
    ),
  );
}

/**
 * A line for one seat shows on that seat's own screen, and on a shared one in its turn.
 * @param {MallState} state
 * @param {Api.TalkLine} line
 */
function concerns({ table, mine, screen }, { to }) {
  if (to === undefined) return true;
  return mine.includes(to) ? mine.length === 1 || table.to_act === to : screen === "tv" && table.to_act === to;
}

/**
 * Listen for rattles, and read out what is new: an urgent line at once, and any other only when it is our turn.
 * @param {MallState} state
 * @param {Api.TalkLine[]} lines
 */
function attend({ connection, offers, components }, lines) {
  if (!connection?.session) return;
  if (!announced.has(connection)) {
    connection.session.addEventListener("call", (event) => {
      const { call, seat } = /** @type {CustomEvent<Api.Called>} */ (event).detail;
      if (call === "help") rattle(seat, components.gentle);
    });
  }
  const recent = announced.get(connection) ?? [];
  const due = lines.filter(({ urgent }) => urgent || offers.length).filter(({ text }) => !recent.includes(gist(text)));
  for (const { seats, text, to } of due) {
    const words = to === undefined ? t("ui.talk.said", { players: named(seats), words: text }) : say(text);
    find("main > [aria-live]")?.append(h("p", {}, words));
  }
  announced.set(connection, [...recent, ...due.map(({ text }) => gist(text))].slice(-2 * MOST_LINES));
}

/** A line is no news because one more bot has joined in it. @param {Api.Phrase} text */
function gist({ key, args }) {
  return JSON.stringify([key, args?.store, args?.friends]);
}

let rattledAt = -RATTLE_MS;

/**
 * @param {number} seat
 * @param {boolean} gentle
 */
function rattle(seat, gentle) {
  if (performance.now() - rattledAt < RATTLE_MS) return;
  rattledAt = performance.now();
  for (const name of gentle ? ["jingle"] : ["knock", "clang"]) sound(name);
  const parts = `.portal .well, .call.rattle .art, .shopper[data-seat="${seat}"] .token, .said[data-key*="talk.cry"] .token`;
  for (const part of document.querySelectorAll(parts)) shake(part, RATTLE_MS);
}

/**
 * Small marks for those who are heading to a store, or to the portal.
 * @param {MallState} state
 * @param {number} store
 * @returns {Child}
 */
export function drawHeadings(state, store) {
  // The view runs ahead of the talk while a move is shown.
  const coming = (state.table.talk?.headings ?? []).filter(
    ({ seat, place }) => place === store && ![store, PORTAL].includes(state.view.shoppers[seat].place),
  );
  if (!coming.length) return null;
  const label = t("ui.talk.heading", { players: named(coming.map(({ seat }) => seat)) });
  return h(
    "span.headings",
    { role: "img", "aria-label": label, class: !coming.some(({ sure }) => sure) && "unsure" },
    coming.slice(0, MOST_FACES).map(({ seat }) => token(pieceOf(state, seat).art)),
    icon("heading"),
  );
}

/**
 * The calls as they stand, ahead of any animation, and the seats here that can make one.
 * @param {MallState} state
 */
function callers({ connection, mine, view }) {
  const table = connection?.session?.table;
  const { calls = [], can_call = [] } = /** @type {Api.Update | undefined} */ (table)?.talk ?? {};
  const leaders = mine.filter((seat) => can_call[seat]?.includes("follow"));
  const order = calls.find(({ name }) => name !== "help");
  return {
    order,
    can_call,
    leader: leaders.find((seat) => seat === table?.to_act) ?? leaders[0],
    captive: mine.find((seat) => can_call[seat]?.includes("help") && view.shoppers[seat].place === PORTAL),
  };
}

/**
 * One round button, which opens the answers, or rattles the portal.
 * @param {MallState} state
 * @returns {Child}
 */
export function drawCall(state) {
  const { order, leader, captive } = callers(state);
  if (leader === undefined && captive === undefined) return null;
  const rattles = leader === undefined;
  const label = rattles ? t("ui.call.rattle") : order ? `${t("ui.call")}. ${inForce(order)}` : t("ui.call");
  return h(
    "button.round.call",
    {
      "data-key": "call",
      "data-command": rattles ? "rattle" : "call",
      "data-repeat": rattles,
      "aria-label": label,
      title: label,
      class: rattles ? "rattle" : order && "in-force",
    },
    rattles
      ? [art(state.components.gentle ? "bell" : "chains"), h("small", {}, t("ui.call.rattle.short"))]
      : [
          icon(ANSWERS.find((call) => call === order?.name) ?? "call"),
          h("small", {}, t("ui.call.short")),
          order && h("b", {}, order.rounds),
        ],
  );
}

/** @param {Api.CallView} call */
function inForce({ name, seat, rounds }) {
  return t("ui.call.in_force", { who: { seat }, call: t(`ui.call.${name}`), count: rounds });
}

/**
 * @param {MallState} state
 * @param {number | undefined} seat
 * @param {string | null} call
 */
function send({ connection }, seat, call) {
  const session = connection?.session;
  if (seat !== undefined) session?.send("CallTeam", { call }, session.tokenOf(seat));
}

let sentAt = -RATTLE_MS;

/**
 * @param {MallState} state
 * @param {string} name
 */
export function answerTeam(state, name) {
  if (name === "call") openAnswers(state);
  // A child will drum on the button, and the table takes only so many calls a minute.
  if (name === "rattle" && performance.now() - sentAt > 1.5 * RATTLE_MS) {
    sentAt = performance.now();
    send(state, callers(state).captive, "help");
  }
}

/** @param {MallState} state */
function openAnswers(state) {
  const { order, can_call, leader, captive } = callers(state);
  if (leader === undefined) return;
  /** @type {(seat: number, call: string | null) => () => void} */
  const choose = (seat, call) => () => {
    send(state, seat, call);
    dialog.close();
  };
  const answers = ANSWERS.map((call) => {
    const possible = can_call[leader].includes(call);
    return h(
      "button.answer",
      { "data-call": call, disabled: !possible, "aria-pressed": order?.name === call, onclick: choose(leader, call) },
      icon(call),
      h("b", {}, t(`ui.call.${call}`)),
      h("small", {}, possible ? t(`ui.call.${call}.about`) : t("ui.call.finish.idle")),
    );
  });
  const footer = h(
    "div.call-status",
    {},
    h("p", {}, order ? inForce(order) : t("ui.call.lasts")),
    order &&
      state.mine.includes(order.seat) &&
      h("button.plain", { onclick: choose(order.seat, null) }, t("ui.call.withdraw")),
    captive !== undefined && h("button.plain", { onclick: choose(captive, "help") }, t("ui.call.rattle")),
  );
  const dialog = openDialog(t("ui.call"), [h("div.answers", {}, answers), footer], { kind: "calling" });
}

// What surrounds every board: the bar, the prompt, and the controls that are not the game's own.

import { icon, iconButton, token } from "../art.js";
import { h } from "../dom.js";
import { houseRules, subtitle } from "../labels.js";
import { playedByBot } from "../multiplayer/presence.js";
import { pageUrl } from "../navigation.js";
import { isMuted } from "../sound.js";
import { say, t } from "../text.js";

/**
 * @typedef {{playing: boolean, error: string | null, latest: string, canSkip: boolean, pointing: boolean,
 *   autoplay?: {art: string, text: string} | null}} Status
 */

/**
 * Whose turn it is, and what they can do.
 * @param {Table} table
 * @param {Tokens} tokens
 * @param {BoardState["screen"]} [screen]
 */
export function sentence(table, { tokens }, screen = "own") {
  if (table.note) return say(table.note);
  if (table.outcome) return say(table.outcome.text);
  if (table.to_act === null) return t("refused.waiting");
  const who = { seat: table.to_act };
  const { bot, lent, away, stalling } = table.seats[table.to_act];
  if (bot) return t("ui.bot_plays", { who });
  if (lent) return t("ui.bot_stands_in", { who });
  if (away) return t("ui.waiting_for_absent", { who });
  if (stalling) return t("ui.waiting_for_slow", { who });
  if (tokens[table.to_act]) return say(table.prompt);
  // In one room, everybody knows where the others play.
  return t(screen === "own" ? "ui.watching" : "ui.bot_plays", { who });
}

/**
 * @param {BoardState} state
 * @param {Tokens} tokens
 * @param {Child} social the buttons of a table that has people on other screens
 * @param {Child} chance the win-chance bar
 */
export function drawBar({ table, view, components }, { tokens }, social, chance) {
  const canUndo =
    table.undo.seat !== undefined && tokens[table.undo.seat] && !playedByBot(table.seats[table.undo.seat]);
  const title = components.pack ? say(components.pack) : t(`title.${table.game}`);
  const standing = `${t("ui.round", { round: view.round || 1 })} · ${subtitle(table, components)}`;
  const rules = houseRules(components);
  return [
    iconButton("menu", t("ui.menu"), { "data-command": "menu" }),
    h("div.titles", {}, h("h1", {}, title), h("p", {}, standing), chance),
    table.id
      ? iconButton("undo", t("ui.undo"), { "data-command": "undo", class: !canUndo && "idle" })
      : h(
          "a.round",
          { href: pageUrl(), "aria-label": t("ui.leave_lesson"), title: t("ui.leave_lesson") },
          icon("close"),
        ),
    iconButton("log", t("ui.log"), { "data-command": "log" }),
    iconButton("rules", t("ui.rules"), { "data-command": "rules" }),
    iconButton(isMuted() ? "muted" : "sound", t("ui.mute"), { "data-command": "mute", "aria-pressed": isMuted() }),
    social,
    rules && h("p.house-rules", { "data-key": "house-rules" }, rules),
  ];
}

/**
 * @param {BoardState} state
 * @param {Tokens} tokens
 * @param {Status} status
 * @param {Child} hint its button
 */
export function drawPrompt(
  { table, view, components, screen },
  tokens,
  { playing, error, latest, pointing, autoplay },
  hint,
) {
  const seat = playing ? view.seat : (table.to_act ?? view.seat);
  const meanwhile = autoplay?.text ?? t("ui.bot_plays", { who: { seat } });
  const now = pointing ? t("ui.point.prompt") : playing ? meanwhile : sentence(table, tokens, screen);
  return h(
    "div.prompt",
    { class: error && "disconnected", tabindex: -1 },
    (playing || !table.outcome) && token(autoplay?.art ?? components.pieces[table.seats[seat].piece].art),
    // A small screen may cut a long event short, and a tap then shows the rest.
    h(
      "div",
      {},
      h("p.latest", { "data-command": !playing && latest ? "log" : null }, latest || t(`ui.goal.${table.game}`)),
      h("p.sentence", {}, error ?? now),
    ),
    hint,
  );
}

/**
 * @param {BoardState} state
 * @param {Tokens} tokens
 * @param {Child} own the game's controls
 * @param {Status} status
 */
export function drawControls({ table, offers }, { tokens, host_token }, own, { playing, canSkip, error }) {
  /** @type {(look: string, command: string, ...label: Child[]) => HTMLElement} */
  const button = (look, command, ...label) =>
    h(`button.${look}`, { "data-key": command, "data-command": command }, label);
  if (table.outcome && !playing) return h("div.controls", {}, button("gold", "ending", t("ui.result")));
  const [first] = table.legal;
  if (first?.kind === "begin" && !playing) {
    return h(
      "div.controls",
      {},
      own,
      h("button.gold.begin", { "data-key": "begin", "data-act": first.id }, say(first.text)),
    );
  }
  const waitsFor = table.to_act === null || playing || error ? null : table.seats[table.to_act];
  const mayLend = (waitsFor?.away || waitsFor?.stalling) && !waitsFor.lent && (host_token || tokens.some(Boolean));
  const mayReclaim = !offers.length && table.seats.some((seat) => seat.reclaimable);
  return h(
    "div.controls",
    {},
    own,
    mayReclaim
      ? button("gold.stand-in", "reclaim", t("ui.seat.reclaim"))
      : mayLend && button("plain.stand-in", "lend", icon("bot"), t("ui.seat.lend")),
    canSkip && button("plain.skip", "skip", icon("skip"), t("ui.skip")),
  );
}

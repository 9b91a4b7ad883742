// The table's own commands, as against the game's actions: undo, speed, stopping, rematch.

import { goToTable, request } from "../api.js";
import { picture } from "../art.js";
import { ask, notify, openDialog, openRulebook } from "../dialogs.js";
import { h } from "../dom.js";
import { nameField, tiles } from "../forms.js";
import { keepTokens, remember } from "../memory.js";
import { isMuted, sound } from "../sound.js";
import { say, t } from "../text.js";
import { openLuck } from "./luck.js";
import { anyToken } from "./server-link.js";

/** @import { TablePage } from "./page.js" */

/**
 * @template T
 * @param {TablePage} page
 * @param {string} route
 * @param {string | null} token
 * @param {object} [body]
 * @returns {Promise<T | undefined>} nothing if it was refused, which the player has then been told
 */
async function send(page, route, token, body) {
  try {
    return await request("POST", `/tables/${page.link.tokens.id}/${route}`, { token, body });
  } catch (problem) {
    notify(problem);
    return undefined;
  }
}

/** @param {TablePage} page */
export async function undo(page) {
  // Go by the latest revision, and not by one that is still being played out.
  page.playback.skip();
  await new Promise((resolve) => setTimeout(resolve));
  if (!page.moment) return;
  const { undo, revision } = page.moment.table;
  if (undo.seat === undefined) return notify(say(undo.why));
  const token = page.link.tokens.tokens[undo.seat];
  if (!token) return notify(t("undo.not_yours", { who: { seat: undo.seat } }));
  // What one tap did, one undo takes back.
  const actions = page.compoundTap.revision === revision ? page.compoundTap.actions : 1;
  for (let taken = 0; taken < actions; taken++) {
    if (!(await send(page, "undo", token, { revision: revision + taken }))) return;
  }
}

/** @param {TablePage} page */
export async function stopEarly(page) {
  if (await ask(t("ui.stop.title"), t("ui.stop.question"), t("ui.stop.title"))) {
    await send(page, "stop", anyToken(page.link.tokens), { how: "stopped" });
  }
}

/** @param {TablePage} page */
export function takeSeat(page) {
  const seat = page.moment?.table.seats.findIndex(({ open }) => open) ?? -1;
  const usual = page.moment?.table.seats[seat]?.name ?? "";
  let name = "";
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    /** @type {{token: string} | undefined} */
    const answer = await send(page, `seats/${seat}`, null, { name: name.trim() || usual });
    if (!answer) return;
    page.link.tokens.tokens[seat] = answer.token;
    keepTokens(page.link.tokens);
    location.reload();
  }
  const field = nameField("guest", "", t("ui.name"), usual, (typed) => {
    name = typed;
  });
  const button = h("div.buttons", {}, h("button.gold", { type: "submit" }, t("ui.take_seat")));
  openDialog(t("ui.take_seat"), h("form", { onsubmit: submit }, field, button), { kind: "small" });
}

/** @param {Snapshot} table */
function downloadLink(table) {
  return h("a.plain", { href: `/api/tables/${table.id}/record`, download: true }, t("ui.download"));
}

/** @param {TablePage} page */
export function openMenu(page) {
  if (!page.moment) return;
  const { table } = page.moment;
  const { tokens } = page.link;
  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  const item = (label, action) => {
    const onclick = () => {
      dialog.close();
      action();
    };
    return h("button.plain", { onclick }, label);
  };
  /** @type {(label: string, how: string, token: string | null) => Child} */
  const giveUp = (label, how, token) =>
    token &&
    item(label, async () => (await ask(label, t(`ui.${how}.question`), label)) && send(page, "stop", token, { how }));

  const speeds = ["slow", "normal", "fast", "instant"].map((value) => ({ value, label: t(`speed.${value}`) }));
  const speed = tiles("speed", t("ui.speed"), speeds, table.speed, (speed) => {
    remember("speed", speed);
    send(page, "speed", anyToken(tokens), { speed });
  });
  const resignations = table.seats.map((_, seat) =>
    giveUp(t("ui.resign", { who: { seat } }), "resigned", tokens.tokens[seat]),
  );
  const dialog = openDialog(
    t("ui.menu"),
    [
      table.id && anyToken(tokens) && speed,
      h(
        "div.menu",
        {},
        item(t("ui.rules"), () => openRulebook(table.game)),
        item(t("ui.log"), () => page.log.open()),
        item(t(isMuted() ? "ui.unmute" : "ui.mute"), () => page.command("mute")),
        table.id && [
          item(t("ui.luck"), () => openLuck(page.link, table.seats)),
          downloadLink(table),
          table.can_stop && anyToken(tokens) && item(t("ui.stop"), () => stopEarly(page)),
          !table.outcome && table.game === "sleigh" && resignations,
          !table.outcome && giveUp(t("ui.abandon"), "abandoned", tokens.host_token),
        ],
        h("a.gold", { href: "/" }, t(table.id && !table.outcome ? "ui.home_saved" : "ui.home")),
      ),
    ],
    { kind: "small" },
  );
}

/** @param {TablePage} page */
export function openEnding(page) {
  if (!page.moment?.table.outcome) return;
  const { table } = page.moment;
  const { outcome } = page.moment.table;
  const { host_token: host } = page.link.tokens;
  const { art, headline, recap } = page.board.scene(page.moment, outcome);
  async function rematch() {
    /** @type {Tokens | undefined} */
    const tokens = await send(page, "rematch", host);
    if (tokens) goToTable(tokens);
  }
  const again = table.id
    ? host && h("button.gold", { autofocus: true, onclick: rematch }, t("ui.rematch"))
    : h("a.gold", { href: `/new/${table.game}`, autofocus: true }, t("ui.play_for_real"));
  const luck = h("button.plain", { onclick: () => openLuck(page.link, table.seats) }, t("ui.luck"));
  for (const open of document.querySelectorAll("dialog")) open.close();
  openDialog(
    outcome.reason === "abandoned" ? t("ui.abandoned") : headline,
    [
      h("p.verdict", {}, say(outcome.text)),
      table.note && h("p", {}, say(table.note)),
      recap,
      h(
        "div.buttons",
        {},
        again,
        h("a.plain", { href: "/" }, t("ui.home")),
        table.id && h("div.asides", {}, luck, downloadLink(table)),
      ),
    ],
    { kind: "ending", banner: picture(outcome.reason === "abandoned" ? "scene-title" : art) },
  );
  sound(outcome.winners.some((seat) => !table.seats[seat].bot) ? "win" : "lose");
}

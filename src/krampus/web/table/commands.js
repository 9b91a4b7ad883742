// The menu, and the commands that are not game actions: undo, speed and stopping.

import { askToConfirm, notify, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { IN_BROWSER } from "../edition.js";
import { tiles } from "../forms.js";
import { GAMES } from "../games.js";
import { saveToFile } from "../home/files.js";
import { explainInstalled } from "../installed.js";
import { packNote } from "../labels.js";
import { openInvitation } from "../multiplayer/invitation.js";
import { lendSeat, openPlayers, reclaimSeat } from "../multiplayer/players.js";
import { pageUrl } from "../navigation.js";
import { openRulebook } from "../rulebook.js";
import { isMuted } from "../sound.js";
import { store } from "../storage.js";
import { say, t } from "../text.js";
import { openLuck } from "./luck.js";

/** @import { TablePage } from "./page.js" */

/** @param {TablePage} page */
export async function undo(page) {
  // Go by the latest revision, and not by one that is still being played out.
  page.playback.skip();
  await new Promise((resolve) => setTimeout(resolve));
  const { session } = page.connection;
  if (!page.state || !session) return;
  const { undo, revision } = page.state.table;
  if (undo.seat === undefined) return notify(say(undo.why));
  const token = page.connection.tokens.tokens[undo.seat];
  if (!token) return notify(t("undo.not_yours", { who: { seat: undo.seat } }));
  // One undo takes back all the actions that one tap sent.
  const actions = page.compoundTap.revision === revision ? page.compoundTap.actions : 1;
  for (let taken = 0; taken < actions; taken++) {
    if (!(await session.send("Undo", { revision: revision + taken }, token))) return;
  }
}

/** @param {TablePage} page */
export async function stopEarly(page) {
  const { session } = page.connection;
  if (await askToConfirm(t("ui.stop.title"), t("ui.stop.question"), t("ui.stop.title"))) {
    await session?.send("StopGame", { how: "stopped" });
  }
}

/** Let a bot play for the absent player whom the game waits for. @param {TablePage} page */
export function lendAbsentSeat({ connection: { session }, state }) {
  const seat = state?.table.to_act ?? null;
  if (session && seat !== null) lendSeat(session, seat);
}

/** @param {TablePage} page */
export function reclaimSeats({ connection: { session } }) {
  if (!session) return;
  for (const seat of session.table.seats.keys()) if (session.isReclaimable(seat)) reclaimSeat(session, seat);
}

/** @param {Api.Snapshot} table */
function downloadLink({ id }) {
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault();
    saveToFile(id);
  }
  return h("a.plain", { href: "#", onclick }, t("ui.download"));
}

/** @param {TablePage} page */
export function openMenu(page) {
  if (!page.state) return;
  const { table, components } = page.state;
  const { tokens, session } = page.connection;
  const { coaching } = page;
  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  const item = (label, action) => {
    const onclick = () => {
      dialog.close();
      action();
    };
    return h("button.plain", { onclick }, label);
  };
  /** @type {(label: string, how: "resigned" | "abandoned", token: string | null) => Child} */
  const giveUp = (label, how, token) =>
    token &&
    item(
      label,
      async () =>
        (await askToConfirm(label, t(`ui.${how}.question`), label)) && session?.send("StopGame", { how }, token),
    );

  const speeds = /** @type {const} */ (["slow", "normal", "fast", "instant"]).map((value) => ({
    value,
    label: t(`speed.${value}`),
  }));
  const speed = tiles("speed", t("ui.speed"), speeds, table.speed, (speed) => {
    store("speed", speed);
    session?.send("SetSpeed", { speed });
  });
  const resignations = table.seats.map((_, seat) =>
    giveUp(t("ui.resign", { who: { seat } }), "resigned", tokens.tokens[seat]),
  );
  const dialog = openDialog(
    t("ui.menu"),
    [
      packNote(components),
      session?.token && speed,
      h(
        "div.menu",
        {},
        session && item(t("ui.players"), () => openPlayers(session)),
        session &&
          item(t("ui.invite"), () => (IN_BROWSER ? explainInstalled("ui.installed.phones") : openInvitation(table.id))),
        coaching &&
          !table.outcome && [
            table.coach &&
              item(t(coaching.showsChance ? "ui.chance.hide" : "ui.chance.show"), () => coaching.toggleChance()),
            tokens.host_token &&
              item(t(table.coach ? "ui.coach.off" : "ui.coach.on"), () =>
                session?.send("SetCoach", { on: !table.coach }),
              ),
          ],
        item(t("ui.rules"), () => openRulebook(table.game, table.id)),
        item(t("ui.log"), () => page.log.open()),
        item(t(isMuted() ? "ui.unmute" : "ui.mute"), () => page.command("mute")),
        table.id && [
          item(t("ui.luck"), () => openLuck(page.connection, table.seats)),
          downloadLink(table),
          table.can_stop && session?.token && item(t("ui.stop"), () => stopEarly(page)),
          !table.outcome && !GAMES[table.game].cooperative && resignations,
          !table.outcome && giveUp(t("ui.abandon"), "abandoned", tokens.host_token),
        ],
        h(
          "a.gold",
          { href: pageUrl() },
          t(table.id && !table.outcome && !session?.unsaved ? "ui.home_saved" : "ui.home"),
        ),
      ),
    ],
    { kind: "small" },
  );
}

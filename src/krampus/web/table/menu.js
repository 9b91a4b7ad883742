// The table's menu: the speed, a tile for each setting and sheet, and in small print the ways to give up.

import { icon } from "../art.js";
import { askToConfirm, notify, openDialog } from "../dialogs.js";
import { h, mount, svg } from "../dom.js";
import { IN_BROWSER } from "../edition.js";
import { tiles } from "../forms.js";
import { GAMES } from "../games.js";
import { saveToFile } from "../home/files.js";
import { explainInstalled } from "../installed.js";
import { packNote } from "../labels.js";
import { openInvitation } from "../multiplayer/invitation.js";
import { openPlayers } from "../multiplayer/players.js";
import { isMusicMuted, toggleMusic } from "../music.js";
import { pageUrl } from "../navigation.js";
import { printTable } from "../print/dialog.js";
import { isMuted } from "../sound.js";
import { store } from "../storage.js";
import { t } from "../text.js";
import { openLuck } from "./luck.js";

/** @import { TablePage } from "./page.js" */
/** @import { TableSession } from "./session.js" */

const NOTES = "M9 18V6l10-2v12M9 18a2.5 2.2 0 1 1 0-.1M19 16a2.5 2.2 0 1 1 0-.1";
const ICONS = {
  music: NOTES,
  noMusic: `${NOTES}M3 3l19 18`,
  people: "M9 5a3 3 0 1 0 .1 0M3 20c0-8 12-8 12 0M16 5a3 3 0 0 1 0 6M18 14.5c2 1 3 3 3 5.5",
  die: "M4 4h16v16H4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
};

/** @param {keyof typeof ICONS} name */
const ownIcon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** @param {TableSession} session */
function speedTiles(session) {
  const speeds = /** @type {const} */ (["slow", "normal", "fast", "instant"]).map((value) => ({
    value,
    label: t(`speed.${value}`),
  }));
  return tiles("speed", t("ui.speed"), speeds, session.table.speed, (speed) => {
    store("speed", speed);
    session.send("SetSpeed", { speed });
  });
}

/** These leave the menu open. @param {TablePage} page */
function soundSwitches(page) {
  const [muted, musicMuted] = [isMuted(), isMusicMuted()];
  const [sound, music] = [t(muted ? "ui.unmute" : "ui.mute"), t(musicMuted ? "ui.music.on" : "ui.music.off")];
  return [
    h("button.plain", { onclick: () => page.command("mute") }, icon(muted ? "muted" : "sound"), sound),
    page.state?.screen !== "controller" &&
      h("button.plain", { onclick: toggleMusic }, ownIcon(musicMuted ? "noMusic" : "music"), music),
  ];
}

/** @param {TablePage} page */
export function openMenu(page) {
  if (!page.state) return;
  const { table, components, screen } = page.state;
  const { tokens, session } = page.connection;
  const coaching = table.outcome ? undefined : page.coaching;
  /** @param {() => unknown} action */
  const closing = (action) => (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close();
    action();
  };
  /** @type {(drawing: Element, label: string, action: () => unknown) => HTMLElement} */
  const tile = (drawing, label, action) => h("button.plain", { onclick: closing(action) }, drawing, label);
  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  const aside = (label, action) => h("button.quiet", { onclick: closing(action) }, label);
  /** @type {(label: string, how: "resigned" | "abandoned", token: string | null) => Child} */
  const giveUp = (label, how, token) =>
    token &&
    aside(
      label,
      async () =>
        (await askToConfirm(label, t(`ui.${how}.question`), label)) && session?.send("StopGame", { how }, token),
    );

  const isController = screen === "controller";
  function switchScreen() {
    store("own-board", isController);
    session?.changed();
  }
  const invite = () => (IN_BROWSER ? explainInstalled("ui.installed.phones") : openInvitation(table.id));
  const save = { href: "#", onclick: closing(() => saveToFile(table.id)) };
  const grid = mount(() =>
    h(
      "div.menu-tiles",
      {},
      session?.hasBoardInView &&
        (isController
          ? tile(icon("screen"), t("ui.screen.own"), switchScreen)
          : tile(icon("phone"), t("ui.screen.controller"), switchScreen)),
      table.can_stop && session?.token && tile(icon("tick"), t("ui.stop"), () => page.command("stop")),
      soundSwitches(page),
      tile(icon("rules"), t("ui.rules"), () => page.command("rules")),
      tile(icon("log"), t("ui.log"), () => page.command("log")),
      session && [
        tile(ownIcon("people"), t("ui.players"), () => openPlayers(session)),
        tile(icon("wifi"), t("ui.invite"), invite),
        coaching &&
          table.coach &&
          tile(icon("bulb"), t(coaching.showsChance ? "ui.chance.hide" : "ui.chance.show"), () =>
            coaching.toggleChance(),
          ),
        tile(ownIcon("die"), t("ui.luck"), () => openLuck(page.connection, table.seats)),
        h("a.plain", save, ownIcon("save"), t("ui.download")),
      ],
    ),
  );
  const inPlay = session && !table.outcome;
  const foot = h(
    "div.menu-foot",
    {},
    inPlay && [
      tokens.host_token &&
        aside(t(table.coach ? "ui.coach.off" : "ui.coach.on"), () => session.send("SetCoach", { on: !table.coach })),
      !GAMES[table.game].cooperative &&
        table.seats.map((_, seat) => giveUp(t("ui.resign", { who: { seat } }), "resigned", tokens.tokens[seat])),
      giveUp(t("ui.abandon"), "abandoned", tokens.host_token),
    ],
    session && !IN_BROWSER && aside(t("ui.print"), () => printTable(table, components).catch(notify)),
    h("a.gold", { href: pageUrl() }, t(inPlay && !session.unsaved ? "ui.home_saved" : "ui.home")),
  );
  const dialog = openDialog(
    t("ui.menu"),
    [session?.token && speedTiles(session), grid.element, foot, packNote(components)],
    {
      kind: "table-menu",
    },
  );
}

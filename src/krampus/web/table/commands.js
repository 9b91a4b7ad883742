// The table's own commands, as against the game's actions: undo, speed, stopping, rematch.

import { openInvitation } from "../apart/invitation.js";
import { lendOrReclaim, openPlayers } from "../apart/players.js";
import { icon, picture } from "../art.js";
import { ask, notify, openDialog, openRulebook } from "../dialogs.js";
import { h } from "../dom.js";
import { tiles } from "../forms.js";
import { remember } from "../memory.js";
import { isMuted, sound } from "../sound.js";
import { say, t } from "../text.js";
import { otherPack, packNote } from "../titles.js";
import { openLuck } from "./luck.js";

/** @import { TablePage } from "./page.js" */

/** @param {TablePage} page */
export async function undo(page) {
  // Go by the latest revision, and not by one that is still being played out.
  page.playback.skip();
  await new Promise((resolve) => setTimeout(resolve));
  const { company } = page.link;
  if (!page.moment || !company) return;
  const { undo, revision } = page.moment.table;
  if (undo.seat === undefined) return notify(say(undo.why));
  const token = page.link.tokens.tokens[undo.seat];
  if (!token) return notify(t("undo.not_yours", { who: { seat: undo.seat } }));
  // What one tap did, one undo takes back.
  const actions = page.compoundTap.revision === revision ? page.compoundTap.actions : 1;
  for (let taken = 0; taken < actions; taken++) {
    if (!(await company.send("undo", token, { revision: revision + taken }))) return;
  }
}

/** @param {TablePage} page */
export async function stopEarly(page) {
  const { company } = page.link;
  if (await ask(t("ui.stop.title"), t("ui.stop.question"), t("ui.stop.title"))) {
    await company?.send("stop", company.token, { how: "stopped" });
  }
}

/** Let a bot play for the absent player whom the game waits for. @param {TablePage} page */
export function lendAwaited({ link: { company }, moment }) {
  const seat = moment?.table.to_act ?? null;
  if (company && seat !== null) lendOrReclaim(company, seat, "lend");
}

/** @param {TablePage} page */
export function reclaimSeats({ link: { company } }) {
  if (!company) return;
  for (const seat of company.mine) if (company.table.seats[seat].lent) lendOrReclaim(company, seat, "reclaim");
}

/** @param {Snapshot} table */
function downloadLink(table) {
  return h("a.plain", { href: `/api/tables/${table.id}/record`, download: true }, t("ui.download"));
}

/** @param {TablePage} page */
export function openMenu(page) {
  if (!page.moment) return;
  const { table, components } = page.moment;
  const { tokens, company } = page.link;
  const { coaching } = page;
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
    item(
      label,
      async () => (await ask(label, t(`ui.${how}.question`), label)) && company?.send("stop", token, { how }),
    );

  const speeds = ["slow", "normal", "fast", "instant"].map((value) => ({ value, label: t(`speed.${value}`) }));
  const speed = tiles("speed", t("ui.speed"), speeds, table.speed, (speed) => {
    remember("speed", speed);
    company?.send("speed", company.token, { speed });
  });
  const resignations = table.seats.map((_, seat) =>
    giveUp(t("ui.resign", { who: { seat } }), "resigned", tokens.tokens[seat]),
  );
  const dialog = openDialog(
    t("ui.menu"),
    [
      packNote(otherPack(components)),
      company?.token && speed,
      h(
        "div.menu",
        {},
        company && item(t("ui.players"), () => openPlayers(company)),
        company && item(t("ui.invite"), () => openInvitation(company)),
        coaching &&
          !table.outcome && [
            table.coach &&
              item(t(coaching.showsChance ? "ui.chance.hide" : "ui.chance.show"), () => coaching.toggleChance()),
            tokens.host_token &&
              item(t(table.coach ? "ui.coach.off" : "ui.coach.on"), () =>
                company?.send("coach", tokens.host_token, { on: !table.coach }),
              ),
          ],
        item(t("ui.rules"), () => openRulebook(table.game, components)),
        item(t("ui.log"), () => page.log.open()),
        item(t(isMuted() ? "ui.unmute" : "ui.mute"), () => page.command("mute")),
        table.id && [
          item(t("ui.luck"), () => openLuck(page.link, table.seats)),
          downloadLink(table),
          table.can_stop && company?.token && item(t("ui.stop"), () => stopEarly(page)),
          !table.outcome && table.game === "sleigh" && resignations,
          !table.outcome && giveUp(t("ui.abandon"), "abandoned", tokens.host_token),
        ],
        h("a.gold", { href: "/" }, t(table.id && !table.outcome ? "ui.home_saved" : "ui.home")),
      ),
    ],
    { kind: "small" },
  );
}

/**
 * @param {TablePage} page
 * @param {boolean} [fresh] whether the end has only just come
 */
export function openEnding(page, fresh = true) {
  if (!page.moment?.table.outcome) return;
  const { table } = page.moment;
  const { outcome } = page.moment.table;
  const { company } = page.link;
  const { art, headline, recap } = page.board.scene(page.moment, outcome);
  async function rematch() {
    /** @type {{id: string} | undefined} */
    const next = table.rematch ? { id: table.rematch } : await company?.send("rematch", company.token);
    if (next) company?.follow(next.id);
  }
  const label = t(table.rematch ? "ui.rematch.join" : "ui.rematch");
  const again = company
    ? (company.token || table.rematch) && h("button.gold", { autofocus: true, onclick: rematch }, label)
    : h("a.gold", { href: `/new/${table.game}`, autofocus: true }, t("ui.play_for_real"));
  const luck = h("button.plain", { onclick: () => openLuck(page.link, table.seats) }, t("ui.luck"));
  for (const open of document.querySelectorAll("dialog")) open.close();
  openDialog(
    outcome.reason === "abandoned" ? t("ui.abandoned") : headline,
    [
      h("p.verdict", {}, say(outcome.text)),
      table.note && h("p", {}, say(table.note)),
      recap,
      table.rematch && h("p.offered", {}, t("ui.rematch.offered")),
      h(
        "div.buttons",
        {},
        again,
        table.id &&
          table.started &&
          h("a.plain.to-review", { href: `/t/${table.id}?review` }, icon("bulb"), t("ui.review.open")),
        h("a.plain", { href: "/" }, t("ui.home")),
        table.id && h("div.asides", {}, luck, downloadLink(table)),
      ),
    ],
    { kind: "ending", banner: picture(outcome.reason === "abandoned" ? "scene-title" : art) },
  );
  if (fresh) sound(outcome.winners.some((seat) => !table.seats[seat].bot) ? "win" : "lose");
}

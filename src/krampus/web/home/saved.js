// The saved games. Only the latest stands above the games' cards, so that Play stays in view.

import { iconButton, token } from "../art.js";
import { askToConfirm, notify } from "../dialogs.js";
import { h, update } from "../dom.js";
import { GAMES } from "../games.js";
import { houseRules, subtitle } from "../labels.js";
import { pageUrl } from "../navigation.js";
import { forgetTable, ownerKey, storedTables } from "../storage.js";
import { carrySeats, MAX_IDS } from "../table/rematches.js";
import { say, sayTime, t } from "../text.js";
import { ask } from "../transport/index.js";
import { noteEnding } from "./results.js";

export class SavedGames {
  latest = h("section.saved.latest-game");
  unfinished = h("details.saved");
  finished = h("details.saved");
  older = h("button.plain.older", { onclick: () => this.loadMore().catch(notify) }, t("ui.older"));
  owner = false;
  /** @type {Map<string, Api.Summary>} */
  #tables = new Map();
  /** This browser's tables that have not been asked about, newest first. The owner is told of all anyway. */
  #ids = Object.keys(storedTables()).reverse();
  #skip = 0;
  /** @type {Promise<void> | undefined} */
  #loading;
  #games;

  /** @param {Record<string, Components>} games */
  constructor(games) {
    this.#games = games;
  }

  loadMore() {
    this.#loading ??= this.#load().finally(() => (this.#loading = undefined));
    return this.#loading;
  }

  /** @returns {Promise<void>} */
  async #load() {
    const request = ask("ListTables", { ids: this.#ids.slice(0, MAX_IDS), skip: this.#skip }, ownerKey());
    const { owner, tables, next } = await request;
    // The host may know games that have no board.
    for (const table of tables) if (table.game in GAMES) this.#tables.set(table.id, table);
    // A game may have ended while this browser was away.
    for (const table of this.#sorted().reverse()) noteEnding(table, table.cards?.pack);
    if (owner || next === null) this.#ids.splice(0, owner ? this.#ids.length : MAX_IDS);
    if (this.latest.isConnected) for (const list of [this.unfinished, this.finished]) list.setAttribute("open", "");
    this.owner = owner;
    this.#skip = next ?? 0;
    const rematches = tables.filter(carrySeats).flatMap(({ rematch }) => rematch ?? []);
    if (!owner && rematches.length) {
      this.#ids.unshift(...rematches);
      return this.#load();
    }
    this.older.hidden = next === null && !this.#ids.length;
    this.#draw();
  }

  get isEmpty() {
    return !this.#tables.size;
  }

  /** Newest first. */
  async all() {
    while (!this.older.hidden) await this.loadMore();
    return this.#sorted();
  }

  #sorted() {
    return [...this.#tables.values()].sort((one, other) => other.updated - one.updated);
  }

  /** @param {string} id */
  #forget(id) {
    this.#tables.delete(id);
    this.#skip = Math.max(0, this.#skip - 1); // the older ones have moved up
    this.#draw();
  }

  #draw() {
    const tables = this.#sorted();
    const [playing, finished] = [tables.filter(({ outcome }) => !outcome), tables.filter(({ outcome }) => outcome)];
    /** @type {(part: HTMLElement, heading: Child, some: Api.Summary[]) => void} */
    const fill = (part, heading, some) => {
      const rows = some.map((table) => savedGame(table, this.#games, this.owner, () => this.#forget(table.id)));
      part.hidden = !rows.length;
      update(part, [heading, h("ul", {}, rows)]);
    };
    const more = this.older.hidden ? "" : "+";
    const [latest, others] = [playing.slice(0, 1), playing.slice(1)];
    fill(this.latest, h("h2", {}, t("ui.carry_on")), latest);
    fill(this.unfinished, h("summary", {}, t("ui.unfinished", { count: others.length + more })), others);
    fill(this.finished, h("summary", {}, t("ui.finished", { count: finished.length + more })), finished);
  }
}

/**
 * @param {Api.Summary} table
 * @param {Record<string, Components>} games
 * @param {boolean} owner
 * @param {() => void} onDeleted
 */
function savedGame(table, games, owner, onDeleted) {
  const names = table.seats.map((seat) => seat.label);
  const players = say(table.seats.map(({ open, label }) => (open ? t("ui.seat.open") : label)));
  const { cards } = table;
  const title = t(`title.${table.game}`);
  const open = table.seats.filter((seat) => seat.open).length;
  const standing = table.outcome
    ? t(
        `ui.ended.${table.outcome.winners.length ? "won" : table.outcome.reason === "abandoned" ? "abandoned" : "lost"}`,
        { winners: table.outcome.winners.map((seat) => ({ seat })) },
        names,
      )
    : table.started
      ? t("ui.standing", { round: table.round, who: { seat: table.to_act } }, names)
      : t(open ? "ui.waiting.seats" : "ui.waiting.to_start", { count: open });
  const when = sayTime(table.updated * 1000);
  const key = owner ? ownerKey() : storedTables()[table.id]?.host_token;

  async function remove() {
    const question = t("ui.delete.question", { game: title, players, when });
    if (!(await askToConfirm(t("ui.delete"), question, t("ui.delete")))) return;
    await ask("DeleteTable", { table: table.id }, key);
    forgetTable(table.id);
    onDeleted();
  }
  const pieces = table.seats.map((seat) =>
    token((cards ?? games[table.game]).pieces[seat.piece]?.art ?? "granny", { class: seat.open && "vacant" }),
  );
  return h(
    "li",
    { "data-key": table.id },
    h(
      "a",
      { href: pageUrl(`t/${table.id}`) },
      h("span.crowd", {}, pieces),
      h(
        "span",
        {},
        h("strong", {}, title),
        h("span.names", {}, players),
        h("span", {}, standing),
        h("small", {}, `${subtitle(table)} · ${when}`),
        cards &&
          h(
            "small",
            {},
            t("ui.cards.named", { pack: cards.pack }),
            cards.house_rules.length > 0 && [" · ", houseRules(cards)],
          ),
      ),
      !table.outcome && h("span.gold", {}, t("ui.continue")),
    ),
    table.outcome && table.started && h("a.plain.to-review", { href: pageUrl(`t/${table.id}?review`) }, t("ui.review")),
    key && iconButton("bin", t("ui.delete"), { onclick: () => remove().catch(notify) }),
  );
}

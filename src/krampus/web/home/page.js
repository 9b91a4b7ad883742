// The home page: the games, and the tables to go back to.

import { art, icon, iconButton, picture, token } from "../art.js";
import { askToConfirm, notify } from "../dialogs.js";
import { h } from "../dom.js";
import { fileButton, withControl } from "../forms.js";
import { GAMES } from "../games.js";
import { houseRules, subtitle } from "../labels.js";
import { goToTable, pageUrl } from "../navigation.js";
import { openPrinting } from "../print/dialog.js";
import { openRulebook } from "../rulebook.js";
import { forgetTable, ownerKey, store, storedSpeed, storedTables } from "../storage.js";
import { listTables } from "../table/rematches.js";
import { languages, t } from "../text.js";
import { ask } from "../transport/index.js";
import { joinForm } from "./join.js";

export async function showHome() {
  const [games, listing] = await Promise.all([ask("GetGames", {}), listTables(ownerKey())]);
  const { owner } = listing;
  const tables = listing.tables.filter(({ game }) => game in GAMES); // the host may know games that have no board
  const cards = Object.keys(GAMES).map((game) => gameCard(game, games[game]));
  /** @param {Api.Summary} table */
  const row = (table) => savedGame(table, games, owner);
  const playing = tables.filter((table) => !table.outcome);
  const finished = tables.filter((table) => table.outcome);
  document.body.append(
    h(
      "main.home",
      {},
      h("div.hero", {}, h("div", {}, h("h1", {}, t("title")), h("p", {}, t("ui.tagline"))), picture("scene-title")),
      // A guest has come to type a code, and the owner to pick a game.
      !owner && joinForm(),
      playing.length > 0 && h("section.saved", {}, h("h2", {}, t("ui.carry_on")), h("ul", {}, playing.map(row))),
      h("div.games", {}, cards),
      owner && joinForm(),
      finished.length > 0 &&
        h(
          "details.saved",
          {},
          h("summary", {}, t("ui.finished", { count: finished.length })),
          h("ul", {}, finished.map(row)),
        ),
      h(
        "div.small-print",
        {},
        h("div.buttons", {}, printButton(), uploadButton(), languagePicker()),
        !owner && h("p", {}, t("ui.not_owner")),
        h("p", {}, t("ui.credits")),
      ),
    ),
  );
}

/**
 * @param {string} game
 * @param {Components} components
 */
function gameCard(game, { minutes }) {
  const lengths = Object.values(minutes);
  return h(
    "section.game-card",
    { "data-game": game },
    picture(`scene-${game}`),
    h("h2", {}, t(`title.${game}`)),
    h("p.facts", {}, t(`ui.facts.${game}`, { least: Math.min(...lengths), most: Math.max(...lengths) })),
    h("p", {}, t(`ui.blurb.${game}`)),
    Object.entries(GAMES[game].packs ?? {}).map(([pack, drawing]) =>
      h("a.for-children", { href: pageUrl(`new/${game}?cards=${pack}`) }, art(drawing), t(`ui.cards.${pack}.link`)),
    ),
    h(
      "div.buttons",
      {},
      h("a.gold", { href: pageUrl(`new/${game}`) }, t("ui.play")),
      h("a.plain", { href: pageUrl(`learn/${game}`) }, t("ui.learn")),
      h("button.plain", { onclick: () => openRulebook(game) }, t("ui.rules")),
    ),
  );
}

/**
 * @param {Api.Summary} table
 * @param {Record<string, Components>} games
 * @param {boolean} owner
 */
function savedGame(table, games, owner) {
  const names = table.seats.map((seat) => seat.label);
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
  const when = new Date(table.updated * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const key = owner ? ownerKey() : storedTables()[table.id]?.host_token;

  async function remove() {
    if (!(await askToConfirm(t("ui.delete"), t("ui.delete.question"), t("ui.delete")))) return;
    await ask("DeleteTable", { table: table.id }, key);
    forgetTable(table.id);
    location.reload();
  }
  const pieces = table.seats.map((seat) =>
    token((cards ?? games[table.game]).pieces[seat.piece]?.art ?? "granny", { class: seat.open && "vacant" }),
  );
  return h(
    "li",
    {},
    h(
      "a",
      { href: pageUrl(`t/${table.id}`) },
      h("span.crowd", {}, pieces),
      h(
        "span",
        {},
        h("strong", {}, title),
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

function printButton() {
  return h("button.plain", { onclick: () => openPrinting() }, icon("printer"), t("ui.print"));
}

function uploadButton() {
  return fileButton("upload", t("ui.upload"), ".json,application/json", (file) =>
    ask("OpenRecord", { file, speed: storedSpeed() })
      .then(goToTable)
      .catch((problem) => notify(t("ui.upload.refused", { why: problem.message }))),
  );
}

function languagePicker() {
  const { current, all } = languages();
  if (Object.keys(all).length < 2) return null;
  const options = Object.entries(all).map(([tag, name]) =>
    h("option", { value: tag, selected: tag === current }, name),
  );
  const onchange = withControl(({ value }) => {
    store("language", value);
    location.reload();
  });
  return h("select", { "aria-label": t("ui.language"), onchange }, options);
}

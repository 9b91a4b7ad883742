// The home page: the games, and the tables to go back to.

import { art, icon, picture } from "../art.js";
import { notify } from "../dialogs.js";
import { h } from "../dom.js";
import { fileButton, withControl } from "../forms.js";
import { GAMES } from "../games.js";
import { goToTable, pageUrl } from "../navigation.js";
import { openPrinting } from "../print/dialog.js";
import { openRulebook } from "../rulebook.js";
import { store, storedSpeed } from "../storage.js";
import { languages, t } from "../text.js";
import { ask, Refusal } from "../transport/index.js";
import { joinForm } from "./join.js";
import { SavedGames } from "./saved.js";

export async function showHome() {
  const games = await ask("GetGames", {});
  const saved = new SavedGames(games);
  await saved.loadMore();
  const { owner } = saved;
  const cards = Object.keys(GAMES).map((game) => gameCard(game, games[game]));
  document.body.append(
    h(
      "main.home",
      {},
      h("div.hero", {}, h("div", {}, h("h1", {}, t("title")), h("p", {}, t("ui.tagline"))), picture("scene-title")),
      // A guest has come to type a code, and the owner to pick a game.
      !owner && joinForm(),
      saved.latest,
      h("div.games", {}, cards),
      owner && joinForm(),
      saved.unfinished,
      saved.finished,
      saved.older,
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

function printButton() {
  return h("button.plain", { onclick: () => openPrinting() }, icon("printer"), t("ui.print"));
}

function uploadButton() {
  return fileButton("upload", t("ui.upload"), ".json,application/json", async (file) => {
    try {
      goToTable(await ask("OpenRecord", { file, speed: storedSpeed() }));
    } catch (problem) {
      const wrong = problem instanceof Refusal && !problem.temporary && !(await mayBeRecord(file));
      const why = /** @type {Error} */ (problem).message;
      notify(wrong ? t("ui.upload.not_a_game", { file: file.name }) : t("ui.upload.refused", { file: file.name, why }));
    }
  });
}

/** Whether the host's reason for refusing a file is worth telling. @param {File} file */
async function mayBeRecord(file) {
  try {
    return "format" in JSON.parse(await file.text());
  } catch {
    return false;
  }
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

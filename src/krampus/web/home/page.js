// The home page: the games, and the tables to go back to.

import { art, icon, picture } from "../art.js";
import { notify } from "../dialogs.js";
import { h } from "../dom.js";
import { IN_BROWSER } from "../edition.js";
import { fileButton, withControl } from "../forms.js";
import { GAMES } from "../games.js";
import { installedNote } from "../installed.js";
import { BASE, pageUrl } from "../navigation.js";
import { openPrinting } from "../print/dialog.js";
import { openRulebook } from "../rulebook.js";
import { store } from "../storage.js";
import { languages, t } from "../text.js";
import { ask } from "../transport/index.js";
import { drawChallenge, drawRecord } from "./family.js";
import { openFile, saveAllToFile } from "./files.js";
import { joinForm } from "./join.js";
import { readResults } from "./results.js";
import { SavedGames } from "./saved.js";

export async function showHome() {
  const games = await ask("GetGames", {});
  const saved = new SavedGames(games);
  await saved.loadMore();
  const { owner } = saved;
  const cards = Object.keys(GAMES).map((game) => gameCard(game, games[game]));
  const record = readResults();
  const challenge = drawChallenge(record);
  // Only one thing stands above the games, and for a newcomer nothing does.
  const leads = saved.latest.hidden && record.results.length + record.lessons.length > 0;
  document.body.append(
    h(
      "main.home",
      {},
      h("div.hero", {}, h("div", {}, h("h1", {}, t("title")), h("p", {}, t("ui.tagline"))), picture("scene-title")),
      // A guest has come to type a code, and the owner to pick a game.
      !owner && joinForm(),
      saved.latest,
      leads && challenge,
      h("div.games", {}, cards),
      owner && !IN_BROWSER && joinForm(),
      !leads && challenge,
      studioLink(),
      drawRecord(record),
      saved.unfinished,
      saved.finished,
      saved.older,
      h(
        "div.small-print",
        {},
        h("div.buttons", {}, printButton(), fileButtons(saved), languagePicker()),
        t("language.note") && h("p", {}, t("language.note")),
        !owner && h("p", {}, t("ui.not_owner")),
        IN_BROWSER && aboutThisEdition(),
        h("p", {}, t("ui.credits"), IN_BROWSER && [" ", h("a", { href: `${BASE}licences.txt` }, t("ui.licences"))]),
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
  const packs = Object.entries(GAMES[game].packs ?? {}).map(([pack, drawing]) =>
    h("a", { href: pageUrl(`new/${game}?cards=${pack}`) }, art(drawing), t(`ui.cards.${pack}.link`)),
  );
  return h(
    "section.game-card",
    { "data-game": game },
    picture(`scene-${game}`),
    h("h2", {}, t(`title.${game}`)),
    h("p.facts", {}, t(`ui.facts.${game}`, { least: Math.min(...lengths), most: Math.max(...lengths) })),
    h("p", {}, t(`ui.blurb.${game}`)),
    packs.length > 0 && h("div.pack-links", {}, packs),
    h(
      "div.buttons",
      {},
      h("a.gold", { href: pageUrl(`new/${game}`) }, t("ui.play")),
      h("a.plain", { href: pageUrl(`learn/${game}`) }, t("ui.learn")),
      h("button.plain", { onclick: () => openRulebook(game) }, t("ui.rules")),
    ),
  );
}

function studioLink() {
  return h(
    "a.to-studio",
    { href: pageUrl("studio") },
    art("nutcracker"),
    h("span", {}, h("strong", {}, t("studio.title")), t("studio.blurb")),
    icon("pencil"),
  );
}

function printButton() {
  return h("button.plain", { onclick: () => openPrinting() }, icon("printer"), t("ui.print"));
}

/** @param {SavedGames} saved */
function fileButtons(saved) {
  const saveAll = () => saveAllToFile(saved).catch(notify);
  return [
    fileButton("upload", t("ui.upload"), ".json,application/json", (file) => openFile(file, saved)),
    !saved.isEmpty && h("button.plain", { onclick: saveAll }, t("ui.files.save_all")),
  ];
}

/** The offline status is filled in by inbrowser/offline.js. */
function aboutThisEdition() {
  return [h("div.offline-status", { role: "status" }), installedNote("ui.installed.all")];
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

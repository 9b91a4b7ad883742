// The family's record on the home page, and the challenge that it leads to.

import { art, icon, token } from "../art.js";
import { askToConfirm } from "../dialogs.js";
import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { pageUrl, showAgain } from "../navigation.js";
import { t } from "../text.js";
import { isSame, isWon, suggest } from "./challenge.js";
import { clearResults } from "./results.js";

/** @import { Result, Results } from "./results.js" */

const MAX_RIVALRIES = 4;

/** @param {Results} record */
export function drawChallenge(record) {
  const suggestion = suggest(record);
  if (!suggestion) return null;
  const { why, game, challenge } = suggestion;
  const { name, query, drawing } = GAMES[game].challenges;
  const href = pageUrl(challenge ? `new/${game}?${new URLSearchParams(query(challenge))}` : `learn/${game}`);
  const title = challenge ? name(challenge) : t("ui.challenge.lesson", { game: t(`title.${game}`) });
  return h(
    "a.challenge",
    { href },
    token(challenge ? drawing(challenge.kind) : "candle"),
    h("span.words", {}, h("small", {}, t(why)), h("strong", {}, title)),
    icon("send"),
  );
}

/** @param {Result[]} results */
function tally(results) {
  const won = results.filter(isWon).length;
  return { won, lost: results.length - won };
}

/** A star to be earned, over the wins and losses. @param {Result[]} results of one challenge */
function drawCell(results) {
  const { won, lost } = tally(results);
  const shown = h(
    "span",
    { "aria-hidden": true },
    icon("star"),
    results.length > 0 && t("ui.record.score", { won, lost }),
  );
  const spoken = results.length ? t("ui.record.tally", { won, lost }) : t("ui.record.untried");
  return h("td", { class: won > 0 && "earned", title: spoken }, shown, h("span.sr-only", {}, spoken));
}

/**
 * A row for each kind that has been played, and a column for each level.
 * @param {string} game
 * @param {Result[]} results
 */
function drawStars(game, results) {
  const { all, levels, levelName, kindName, drawing } = GAMES[game].challenges;
  const place = (/** @type {string} */ kind) => [...all.map((each) => each.kind), kind].indexOf(kind);
  const kinds = [...new Set(results.map(({ kind }) => kind))].sort((one, other) => place(one) - place(other));
  const rows = kinds.map((kind) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span", {}, art(drawing(kind)), kindName(kind))),
      levels.map((level) => drawCell(results.filter((result) => isSame(result, { kind, level })))),
    ),
  );
  const head = levels.map((level) => h("th", { scope: "col" }, levelName(level)));
  return rows.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, h("td"), head)), h("tbody", {}, rows));
}

/** Who has beaten whom, the latest pair first. @param {Result[]} duels */
function drawRivalries(duels) {
  /** @type {Map<string, {name: string, wins: number}[]>} */
  const pairs = new Map();
  for (const { players } of [...duels].reverse()) {
    const sorted = [...players].sort((one, other) => one.name.localeCompare(other.name));
    const key = JSON.stringify(sorted.map(({ name }) => name.toLowerCase()));
    const pair = pairs.get(key) ?? sorted.map(({ name }) => ({ name, wins: 0 }));
    for (const [at, { won }] of sorted.entries()) pair[at].wins += Number(Boolean(won));
    pairs.set(key, pair);
  }
  const lines = [...pairs.values()].slice(0, MAX_RIVALRIES).map((pair) => {
    const [ahead, behind] = pair.sort((one, other) => other.wins - one.wins);
    const score = t("ui.record.score", { won: ahead.wins, lost: behind.wins });
    return h(
      "li",
      {},
      h("span.one-line", {}, ahead.name),
      " ",
      h("b", {}, score),
      " ",
      h("span.one-line", {}, behind.name),
    );
  });
  return lines.length > 0 && h("ul.rivalries", {}, lines);
}

/** @param {Result[]} results against Krampus or a bot */
function summary(results) {
  let [streak, best] = [0, 0];
  for (const result of results) {
    streak = isWon(result) ? streak + 1 : 0;
    best = Math.max(best, streak);
  }
  const run = streak === best ? t("ui.record.streak", { count: streak }) : t("ui.record.best", { count: best });
  return results.length > 0 && h("p", {}, t("ui.record.tally", tally(results)), best > 1 && [" ", h("b", {}, run)]);
}

/** @param {Results} record */
export function drawRecord({ results }) {
  async function clear() {
    if (!(await askToConfirm(t("ui.record.clear"), t("ui.record.clear.question"), t("ui.record.clear")))) return;
    clearResults();
    showAgain();
  }
  const parts = Object.keys(GAMES).map((game) => {
    const played = results.filter((result) => result.game === game);
    const [levelled, duels] = [played.filter(({ level }) => level), played.filter(({ level }) => !level)];
    const heading = h("h3", {}, t(`title.${game}`));
    return (
      played.length > 0 && h("div", {}, heading, summary(levelled), drawStars(game, levelled), drawRivalries(duels))
    );
  });
  return (
    results.length > 0 &&
    h(
      "section.family-record",
      { "aria-label": t("ui.record") },
      h("header", {}, h("h2", {}, t("ui.record")), h("button.quiet", { onclick: clear }, t("ui.record.clear"))),
      h("div.by-game", {}, parts),
    )
  );
}

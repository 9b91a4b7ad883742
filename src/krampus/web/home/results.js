// The family's record, as this browser stores it: how each of its games ended. It outlasts the games themselves.

import { GAMES } from "../games.js";
import { readStored, store } from "../storage.js";

const FORMAT = 1;
const MAX_BEGUN = 500;

/**
 * `kind` and `level` are those of a `Challenge`. `begun` has the tables that were seen in play here, and have not ended.
 * @typedef {{name: string, bot: boolean, won: boolean}} Player
 * @typedef {{id: string, game: string, kind: string, level: string, players: Player[]}} Result
 * @typedef {{format: number, results: Result[], begun: string[], lessons: string[]}} Results
 */

/** @type {(...values: unknown[]) => boolean} */
const areText = (...values) => values.every((value) => typeof value === "string");
/** @type {(list: any, isSound: (item: any) => boolean) => any[]} */
const soundOnes = (list, isSound) => (Array.isArray(list) ? list.filter((item) => item && isSound(item)) : []);

/** @param {Result} result */
function isResult({ id, game, kind, level, players }) {
  const named = soundOnes(players, ({ name }) => areText(name));
  return (
    areText(id, game, kind, level) && Object.hasOwn(GAMES, game) && named.length > 1 && named.length === players.length
  );
}

/** Oldest first, without whatever is damaged. A later format reads as empty, and is never written over. @returns {Results} */
export function readResults() {
  const { format, ...stored } = readStored("results", /** @type {Partial<Results>} */ ({}));
  if (typeof format === "number" && format > FORMAT) return { format, results: [], begun: [], lessons: [] };
  return {
    format: FORMAT,
    results: soundOnes(stored.results, isResult),
    begun: soundOnes(stored.begun, areText),
    lessons: soundOnes(stored.lessons, areText),
  };
}

/** @param {(now: Results) => Partial<Results> | false} changes */
function change(changes) {
  const now = readResults();
  const changed = now.format === FORMAT && changes(now);
  if (changed) store("results", { ...now, ...changed });
}

/** Games that are under way still count when they end. */
export function clearResults() {
  change(() => ({ results: [], lessons: [] }));
}

/** @param {string} game */
export function noteLesson(game) {
  change(({ lessons }) => !lessons.includes(game) && { lessons: [...lessons, game] });
}

/**
 * Count a game, if it has ended since it was seen in play here.
 * @param {Api.Summary | Api.Snapshot} table
 * @param {Api.Phrase | null | undefined} pack its title
 */
export function noteEnding(table, pack) {
  const { id, game, seats, outcome } = table;
  if (!outcome) return;
  change(({ results, begun }) => {
    if (!begun.includes(id)) return false;
    const players = seats.map(({ label, bot }, at) => ({ name: label, bot: !!bot, won: outcome.winners.includes(at) }));
    // Another tab may have counted it, while this one was behind.
    const counts = outcome.reason !== "abandoned" && results.every((result) => result.id !== id);
    if (counts) results.push({ id, game, ...GAMES[game].challenges.of(table, pack), players });
    return { results, begun: begun.filter((other) => other !== id) };
  });
}

/** Follow a table at which people play, if this tab has a seat or is the TV. @param {import("../table/session.js").TableSession} session */
export function keepResult(session) {
  let seenInPlay = false;
  session.addEventListener("change", () => {
    const { table, components } = session;
    const { id, started, outcome, seats } = table;
    // A table's cards come with its first update.
    if (outcome) return Object.keys(components.pieces).length && noteEnding(table, components.pack);
    if (seenInPlay || !started || seats.every(({ bot }) => bot) || !(session.mine.length || session.isBoard)) return;
    seenInPlay = true;
    change(({ begun }) => !begun.includes(id) && { begun: [...begun, id].slice(-MAX_BEGUN) });
  });
}

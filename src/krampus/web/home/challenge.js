// What a family might play next, from how its games have gone.

import { GAMES } from "../games.js";

/** @import { Result, Results } from "./results.js" */

/**
 * A way to play a game: a `kind`, such as its cards, at a `level`, such as a bot's strength. People who play each other
 * have no level, which is "".
 * @typedef {{kind: string, level: string}} Challenge
 */
/**
 * @typedef {object} Challenges a game's entry has them
 * @property {string[]} levels easiest first
 * @property {Challenge[]} all in the order in which they are suggested
 * @property {number} first where in that order a new family begins
 * @property {(table: Api.Summary | Api.Snapshot, pack?: Api.Phrase | null) => Challenge} of
 * @property {(kind: string) => string} kindName
 * @property {(level: string) => string} levelName
 * @property {(challenge: Challenge) => string} name
 * @property {(kind: string) => string} drawing
 * @property {(challenge: Challenge) => Record<string, string>} query of the set-up screen that offers it
 * @property {(choices: any, query: URLSearchParams, piece: string | null) => void} preset changes the set-up form's
 *   choices to suit that query, and gives a person the piece that they played in the lesson
 */
/**
 * `why` is a message key. With no challenge, it is the game's lesson.
 * @typedef {{why: string, game: string, challenge?: Challenge}} Suggestion
 */

const LOSSES_FOR_KINDER = 2;

/** @param {Result} result */
export const isWon = ({ players }) => players.some(({ bot, won }) => won && !bot);
/** @type {(one: Challenge, other: Challenge) => boolean} */
export const isSame = (one, other) => one.kind === other.kind && one.level === other.level;

/**
 * The first from a place in the game's order that has not been won, nor outdone by a win at a higher level.
 * @param {Result[]} results
 * @param {string} game
 * @param {number} [from]
 */
function nextUnbeaten(results, game, from) {
  const { all, levels, first } = GAMES[game].challenges;
  const wins = results.filter((result) => result.game === game && isWon(result));
  return all
    .slice(from ?? first)
    .find(
      ({ kind, level }) => !wins.some((win) => win.kind === kind && levels.indexOf(win.level) >= levels.indexOf(level)),
    );
}

/**
 * @param {Results} record
 * @returns {Suggestion | null} null once everything has been won
 */
export function suggest({ results, lessons }) {
  const last = results.at(-1);
  if (!last) {
    const game = lessons.findLast((lesson) => Object.hasOwn(GAMES, lesson));
    return game
      ? { why: "ui.challenge.why.learnt", game, challenge: nextUnbeaten([], game) }
      : { why: "ui.challenge.why.new", game: Object.keys(GAMES)[0] };
  }
  const { game, kind, level } = last;
  const { all, levels } = GAMES[game].challenges;
  const place = all.findIndex((each) => isSame(each, last));
  if (!level) {
    const kinds = [...new Set(all.map((each) => each.kind))];
    return {
      why: "ui.challenge.why.change",
      game,
      challenge: { kind: kinds[(kinds.indexOf(kind) + 1) % kinds.length], level },
    };
  }
  if (place >= 0 && !isWon(last)) {
    const latest = results.filter((result) => result.game === game).slice(-LOSSES_FOR_KINDER);
    const stuck = latest.filter((result) => isSame(result, last) && !isWon(result)).length === LOSSES_FOR_KINDER;
    const easier = levels[levels.indexOf(level) - 1];
    if (stuck && easier) return { why: "ui.challenge.why.kinder", game, challenge: { kind, level: easier } };
    if (stuck && !lessons.includes(game)) return { why: "ui.challenge.why.kinder", game };
    return { why: "ui.challenge.why.again", game, challenge: { kind, level } };
  }
  const onward = place >= 0 && nextUnbeaten(results, game, place);
  if (onward) return { why: "ui.challenge.why.won", game, challenge: onward };
  for (const other of [game, ...Object.keys(GAMES)]) {
    const challenge = nextUnbeaten(results, other);
    if (challenge) return { why: "ui.challenge.why.change", game: other, challenge };
  }
  return null;
}

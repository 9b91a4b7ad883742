// The page's words, from the same catalogues that Python reads. A language is one more JSON file.

import { loadFile } from "./art.js";
import { readStored } from "./storage.js";

/** @type {Record<string, string>} */
let messages = {};
/** @type {{languages: Record<string, string>}} */
let available = { languages: {} };
let language = "en";
let plurals = new Intl.PluralRules("en");
let lists = new Intl.ListFormat("en-GB");
/** @type {string[]} */
let players = [];

/** @param {string} name */
async function load(name) {
  return JSON.parse(await loadFile(name));
}

export async function loadText() {
  [messages, available] = await Promise.all([load("text/en.json"), load("languages.json")]);
  const wishes = [readStored("language", ""), ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]])];
  language = wishes.find((tag) => tag in available.languages) ?? "en";
  if (language !== "en") {
    messages = { ...messages, ...(await load(`text/${language}.json`)) };
    plurals = new Intl.PluralRules(language);
    lists = new Intl.ListFormat(language);
  }
  document.documentElement.lang = language;
}

export function languages() {
  return { current: language, all: available.languages };
}

/** @param {Seat[]} seats */
export function setPlayers(seats) {
  players = seats.map((seat) => seat.label);
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} [args]
 * @param {string[]} [names]
 * @returns {string}
 */
export function t(key, args = {}, names = players) {
  const form = typeof args.count === "number" ? messages[`${key}.${plurals.select(args.count)}`] : undefined;
  const template = form ?? messages[key];
  if (template === undefined) console.error(`The catalogue has no "${key}".`);
  return (template ?? key).replace(/\{(\w+)\}(\.?)/g, (_, name, stop) => {
    const words = say(args[name], names);
    return /[.!?]$/.test(words) ? words : words + stop; // such as a card named "Cuckoo!"
  });
}

/**
 * A phrase, or any part of one. A pack's own text is translated under the key "pack:" and that text.
 * @param {unknown} part
 * @param {string[]} [names]
 * @returns {string}
 */
export function say(part, names = players) {
  if (Array.isArray(part)) return lists.format(part.map((each) => say(each, names)));
  if (typeof part !== "object" || part === null) return messages[`pack:${part}`] ?? String(part);
  if ("seat" in part) return names[Number(part.seat)];
  const { key, args } = /** @type {Api.Phrase} */ (part);
  return t(key, args, names);
}

/**
 * "1, 3 or 4"
 * @param {number[]} choices
 */
export function either(choices) {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language, { type: "disjunction" }).format(
    choices.map(String),
  );
}

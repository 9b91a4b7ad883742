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
    const own = await load(`text/${language}.json`);
    for (const key in own) delete messages[`${key}.one`]; // or an English singular would outrank it
    Object.assign(messages, own);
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
export function t(key, args = {}, names = players, form = "") {
  const plural = typeof args.count === "number" && `${key}.${plurals.select(args.count)}`;
  const stem = plural && plural in messages ? plural : key;
  const template = messages[`${stem}:${form}`] ?? messages[stem];
  if (template === undefined) console.error(`The catalogue has no "${key}".`);
  return (template ?? key).replace(/\{(\w+):?(\w*)\}(\.?)/g, (_, name, wanted, stop) => {
    let words = inForm(args[name], names, name, wanted.toLowerCase());
    if (/^[A-Z]/.test(wanted)) words = words.charAt(0).toUpperCase() + words.slice(1);
    return /[.!?]$/.test(words) ? words : words + stop; // such as a card named "Cuckoo!"
  });
}

/** @type {(part: unknown, names: string[], argument: string, form: string) => string} */
function inForm(part, names, argument, form) {
  if (Array.isArray(part)) return lists.format(part.map((each) => inForm(each, names, argument, form)));
  if (typeof part !== "object" || part === null) {
    const plain = () => messages[`pack:${part}`] ?? String(part);
    return (
      messages[`pack:${part}:${form}`] ?? (messages[`own:${argument}:${form}`] ?? "{text}").replace("{text}", plain)
    );
  }
  if ("seat" in part) return names[Number(part.seat)];
  const { key, args } = /** @type {Api.Phrase} */ (part);
  return t(key, args, names, form);
}

/**
 * A phrase, or any part of one, such as a pack's text.
 * @param {unknown} part
 * @param {string[]} [names]
 */
export function say(part, names = players) {
  return inForm(part, names, "", "");
}

/** @type {(time: number, timeStyle?: "short" | "medium") => string} */
export const sayTime = (time, timeStyle = "short") =>
  new Date(time).toLocaleString(navigator.languages.find((tag) => tag.startsWith(language)) ?? language, {
    dateStyle: "medium",
    timeStyle,
  });

/**
 * "1, 3 or 4"
 * @param {number[]} choices
 */
export function either(choices) {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language, { type: "disjunction" }).format(
    choices.map(String),
  );
}

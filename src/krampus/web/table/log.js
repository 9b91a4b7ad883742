// The game's log: beside the board, in a dialog, and read out to a screen reader.

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { say, t } from "../text.js";

const LINES_BESIDE_BOARD = 120;
// The event types that are shown as headings.
export const HEADINGS = ["round_began", "phase_began", "turn_began"];

/** @typedef {Api.LogLine & {revision?: number}} Line */

/** @param {Line} line */
function entry({ type, text }) {
  return h("li", { class: HEADINGS.includes(type) && type }, say(text));
}

export class Log {
  /** @type {Line[]} */
  #lines = [];
  #loadedUpTo = -1;
  #seenUpTo = 0;
  #list = h("ol.lines");
  // Reversed in CSS, so that it stays at its end without anybody measuring it.
  element = h("section.log", { tabindex: 0, "aria-label": t("ui.log") }, this.#list);
  voice = h("div.sr-only", { "aria-live": "polite" });

  /**
   * Replace the lines with a fetched history, which may be older or newer than what has been played here.
   * @param {Api.History} history
   */
  reset({ log, revision }) {
    if (revision < this.#loadedUpTo) return;
    this.#loadedUpTo = revision;
    this.#lines = [...log, ...this.#lines.filter((line) => (line.revision ?? revision) > revision)];
    this.#list.replaceChildren(...this.#lines.slice(-LINES_BESIDE_BOARD).map(entry));
  }

  /**
   * @param {Line} line
   * @param {number} revision
   */
  add({ type, text }, revision) {
    this.speak(say(text));
    if (revision <= this.#loadedUpTo) return;
    this.#lines.push({ type, text, revision });
    this.#list.append(entry({ type, text }));
    if (this.#list.childElementCount > LINES_BESIDE_BOARD) this.#list.firstChild?.remove();
  }

  /** @param {string} sentence */
  speak(sentence) {
    this.voice.append(h("p", {}, sentence));
    if (this.voice.childElementCount > 40) this.voice.firstChild?.remove();
  }

  /** @param {number} revision at which a player last acted here */
  markSeen(revision) {
    this.#seenUpTo = revision;
  }

  /**
   * What last happened, from the roll that caused it. At the start of a turn, the highlights since the last turn.
   * @param {Board["events"]} events
   * @param {boolean} idle
   */
  latest({ dealing, consequences = [], rewards = [], highlights }, idle) {
    const recent = this.#lines.slice(-LINES_BESIDE_BOARD);
    const unseen = recent.filter(({ revision = 0 }) => revision > this.#seenUpTo);
    const missed = highlights.flatMap((kind) => unseen.filter(({ type }) => type === kind));
    const told = recent.filter(({ type }) => !HEADINGS.includes(type) && !dealing.includes(type));
    const [cause, ...after] = told.slice(told.findLastIndex(({ type }) => !consequences.includes(type)));
    const gains = after.filter(({ type }) => rewards.includes(type));
    const newTurn = idle && recent.at(-1)?.type === "turn_began";
    const lines = newTurn && missed.length ? missed.slice(0, 3) : gains.length ? gains : [cause, after.at(-1)];
    return lines.flatMap((line) => (line ? say(line.text) : [])).join(" ");
  }

  open() {
    const dialog = openDialog(t("ui.log"), h("ol.lines", {}, this.#lines.map(entry)), { kind: "reading" });
    dialog.querySelector("li:last-child")?.scrollIntoView();
  }
}

// The story so far: beside the board, in a sheet of its own, and read out to a screen reader.

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { say, t } from "../text.js";

const LINES_BESIDE_BOARD = 120;
// Lines that give the story its shape, but tell of nothing that happened.
const HEADINGS = ["round_began", "phase_began", "turn_began"];

const CONSEQUENCES = [
  "entered",
  "monster_defeated",
  "store_cleared",
  "gift_gained",
  "wounded",
  "captured",
  "rescued",
  "hour_struck",
  "hour_warded",
];

/** @param {Line} line */
function entry({ type, text }) {
  return h("li", { class: HEADINGS.includes(type) && type }, say(text));
}

export class Log {
  /** @type {Line[]} */
  #lines = [];
  #list = h("ol.lines");
  // Reversed in CSS, so that it stays at its end without anybody measuring it.
  element = h("section.log", { tabindex: 0, "aria-label": t("ui.log") }, this.#list);
  voice = h("div.unseen", { "aria-live": "polite" });

  /** @param {Line[]} lines */
  reset(lines) {
    this.#lines = lines;
    this.#list.replaceChildren(...lines.slice(-LINES_BESIDE_BOARD).map(entry));
  }

  /** @param {Line} line */
  add({ type, text }) {
    this.#lines.push({ type, text });
    this.#list.append(entry({ type, text }));
    if (this.#list.childElementCount > LINES_BESIDE_BOARD) this.#list.firstChild?.remove();
    if (type !== "turn_began") this.speak(say(text));
  }

  /** @param {string} sentence */
  speak(sentence) {
    this.voice.append(h("p", {}, sentence));
    if (this.voice.childElementCount > 40) this.voice.firstChild?.remove();
  }

  /** What last happened, from the roll that caused it, since a turn can end with nothing else to show for it. */
  latest() {
    const recent = this.#lines.slice(-12).filter(({ type }) => !HEADINGS.includes(type));
    const cause = recent.findLastIndex(({ type }) => !CONSEQUENCES.includes(type));
    const last = recent.length - 1;
    return [...new Set([cause, last])].flatMap((at) => (recent[at] ? say(recent[at].text) : [])).join(" ");
  }

  open() {
    const dialog = openDialog(t("ui.log"), h("ol.lines", {}, this.#lines.map(entry)), { kind: "reading" });
    dialog.querySelector("li:last-child")?.scrollIntoView();
  }
}

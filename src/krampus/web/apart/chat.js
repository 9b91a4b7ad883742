// A short chat: a sheet to read and write in, and bubbles that show new lines for a moment.

import { icon, iconButton, token } from "../art.js";
import { openLiveDialog } from "../dialogs.js";
import { h, update } from "../dom.js";
import { dropdown } from "../forms.js";
import { recall, remember } from "../memory.js";
import { sound } from "../sound.js";
import { t } from "../text.js";

/** @import { Company } from "./company.js" */

const MOST_LETTERS = 200;
const MOST_BUBBLES = 3;
const MOST_TABLES = 50; // whose last read line is remembered
const PHRASES = ["yes", "no", "help", "wait", "cheer", "merry"];

export class Chat {
  bubbles = h("div.bubbles", { role: "log", "aria-label": t("ui.chat.new") });
  #company;
  #isOpen = false;
  /** The number of the last line that has been read. */
  #read;

  /**
   * @param {Company} company
   * @param {AbortSignal} [signal] ends it
   */
  constructor(company, signal) {
    this.#company = company;
    this.#read = readMarks()[company.keys.id] ?? -1;
    company.addEventListener("chat", (event) => this.#pop(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** @param {ChatLine} line */
  #isOwn({ seat }) {
    const { mine, keys } = this.#company;
    return seat === null ? Boolean(keys.tokens.host_token) && !mine.length : mine.includes(seat);
  }

  /** @param {ChatLine} line */
  #drawLine(line) {
    const company = this.#company;
    return h(
      "div.remark",
      { "data-key": line.number, class: this.#isOwn(line) && "own" },
      token(company.artOf(line.seat)),
      h("p", {}, h("b", {}, company.nameOf(line.seat)), " ", h("bdi", {}, line.text)),
    );
  }

  /** @param {ChatLine} line */
  #pop(line) {
    if (this.#isOpen) return;
    const bubble = this.#drawLine(line);
    this.bubbles.append(bubble);
    if (this.bubbles.childElementCount > MOST_BUBBLES) this.bubbles.firstChild?.remove();
    if (!this.#isOwn(line)) sound("card");
    setTimeout(() => bubble.remove(), 4000 + 50 * line.text.length);
  }

  /** The button that opens it, for a page that handles the command. */
  button() {
    const count = this.#company.lines.filter((line) => line.number > this.#read && !this.#isOwn(line)).length;
    const label = count ? t("ui.chat.unread", { count }) : t("ui.chat");
    const button = iconButton("chat", label, { "data-key": "chat", "data-command": "chat" });
    if (count) button.append(h("span.unread", {}, count));
    return button;
  }

  #markRead() {
    const { lines, keys } = this.#company;
    this.#read = lines.at(-1)?.number ?? this.#read;
    const others = Object.entries(readMarks()).filter(([id]) => id !== keys.id);
    remember("read", Object.fromEntries([...others.slice(-MOST_TABLES), [keys.id, this.#read]]));
  }

  open() {
    const company = this.#company;
    const lines = h("div.remarks", { role: "log", tabindex: 0, "aria-label": t("ui.chat") });
    const draw = () => {
      const atEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
      const drawn = company.lines.map((line) => this.#drawLine(line));
      update(lines, drawn.length ? drawn : h("p.hush", { "data-key": "hush" }, t("ui.chat.empty")));
      if (atEnd) lines.scrollTop = lines.scrollHeight;
      this.#markRead();
    };
    const writing = company.token ? this.#drawForm(() => dialog.close()) : h("p.hush", {}, t("ui.chat.watching"));
    const dialog = openLiveDialog(t("ui.chat"), [lines, writing], "chat", company, draw);
    dialog.addEventListener("close", () => {
      this.#isOpen = false;
      company.changed();
    });
    this.#isOpen = true;
    this.bubbles.replaceChildren();
    draw();
  }

  /** @param {() => void} close */
  #drawForm(close) {
    const company = this.#company;
    let { speaker } = company;
    /** @param {string} text */
    const send = (text) => company.send("chat", company.tokenOf(speaker), { text });
    const input = /** @type {HTMLInputElement} */ (
      h("input", {
        maxlength: MOST_LETTERS,
        autocomplete: "off",
        enterkeyhint: "send",
        // On a phone the keyboard would cover the lines that one came to read.
        autofocus: matchMedia("(pointer: fine)").matches,
        "aria-label": t("ui.chat.say"),
        placeholder: t("ui.chat.say"),
      })
    );
    /** @param {Event} event */
    async function submit(event) {
      event.preventDefault();
      const text = input.value.replace(/\s+/g, " ").trim();
      input.value = "";
      if (text && !(await send(text))) input.value ||= text;
    }
    const phrases = PHRASES.map((phrase) => {
      const text = t(`ui.chat.phrase.${phrase}`);
      const onclick = () => {
        close();
        send(text);
      };
      return h("button.plain", { onclick }, text);
    });
    /** @type {[string, string][]} */
    const speakers = company.mine.map((seat) => [String(seat), company.nameOf(seat)]);
    const as = dropdown("speaker", t("ui.chat.as"), speakers, String(speaker), (seat) => {
      speaker = Number(seat);
    });
    const button = h("button.gold", { type: "submit", "aria-label": t("ui.chat.send") }, icon("send"));
    return [h("div.phrases", {}, phrases), h("form", { onsubmit: submit }, speakers.length > 1 && as, input, button)];
  }
}

/** @returns {Record<string, number>} */
function readMarks() {
  return recall("read", {});
}

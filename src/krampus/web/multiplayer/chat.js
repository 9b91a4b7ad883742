// A short chat: a dialog to read and write in, and bubbles that show new lines for a moment.

import { icon, iconButton, token } from "../art.js";
import { dismissAfter, openLiveDialog } from "../dialogs.js";
import { h, update } from "../dom.js";
import { dropdown } from "../forms.js";
import { sound } from "../sound.js";
import { readStored, store } from "../storage.js";
import { t } from "../text.js";

/** @import { TableSession } from "../table/session.js" */

const MAX_LETTERS = 200;
const MAX_BUBBLES = 3;
const MAX_TABLES = 50; // whose last read line is remembered
const PHRASES = ["yes", "no", "help", "wait", "cheer", "merry"];

export class Chat {
  bubbles = h("div.bubbles", { role: "log", "aria-label": t("ui.chat.new") });
  #session;
  #isOpen = false;
  /** The number of the last line that has been read. */
  #read;

  /**
   * @param {TableSession} session
   * @param {AbortSignal} [signal] ends it
   */
  constructor(session, signal) {
    this.#session = session;
    this.#read = readMarks()[session.credentials.id] ?? -1;
    session.addEventListener("chat", (event) => this.#pop(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** @param {Api.ChatLine} line */
  #isOwn({ seat }) {
    const { mine, credentials } = this.#session;
    return seat === null ? Boolean(credentials.tokens.host_token) && !mine.length : mine.includes(seat);
  }

  /** @param {Api.ChatLine} line */
  #drawLine(line) {
    const session = this.#session;
    return h(
      "div.chat-line",
      { "data-key": line.number, class: this.#isOwn(line) && "own" },
      token(session.artOf(line.seat)),
      h("p", {}, h("b", {}, session.nameOf(line.seat)), " ", h("bdi", {}, line.text)),
    );
  }

  /** @param {Api.ChatLine} line */
  #pop(line) {
    if (this.#isOpen) return;
    const bubble = this.#drawLine(line);
    this.bubbles.append(bubble);
    if (this.bubbles.childElementCount > MAX_BUBBLES) this.bubbles.firstChild?.remove();
    if (!this.#isOwn(line)) sound("card");
    dismissAfter(bubble, 4000 + 50 * line.text.length);
  }

  /** @param {() => void} [onclick] for a page that does not handle `data-command` */
  button(onclick) {
    const count = this.#session.lines.filter((line) => line.number > this.#read && !this.#isOwn(line)).length;
    const label = count ? t("ui.chat.unread", { count }) : t("ui.chat");
    const button = iconButton("chat", label, { "data-key": "chat", "data-command": "chat", onclick });
    if (count) button.append(h("span.unread", {}, count));
    return button;
  }

  #markRead() {
    const { lines, credentials } = this.#session;
    this.#read = lines.at(-1)?.number ?? this.#read;
    const others = Object.entries(readMarks()).filter(([id]) => id !== credentials.id);
    store("read", Object.fromEntries([...others.slice(-MAX_TABLES), [credentials.id, this.#read]]));
  }

  open() {
    const session = this.#session;
    const lines = h("div.chat-lines", { role: "log", tabindex: 0, "aria-label": t("ui.chat") });
    const draw = () => {
      const atEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
      const drawn = session.lines.map((line) => this.#drawLine(line));
      update(lines, drawn.length ? drawn : h("p.chat-note", { "data-key": "hush" }, t("ui.chat.empty")));
      if (atEnd) lines.scrollTop = lines.scrollHeight;
      this.#markRead();
    };
    const writing = session.token ? this.#drawForm(() => dialog.close()) : h("p.chat-note", {}, t("ui.chat.watching"));
    const dialog = openLiveDialog(t("ui.chat"), [lines, writing], "chat", session, draw);
    dialog.addEventListener("close", () => {
      this.#isOpen = false;
      session.changed();
    });
    this.#isOpen = true;
    this.bubbles.replaceChildren();
    draw();
  }

  /** @param {() => void} close */
  #drawForm(close) {
    const session = this.#session;
    let { speaker } = session;
    /** @param {string} text */
    const send = (text) => session.send("Chat", { text }, session.tokenOf(speaker));
    const input = /** @type {HTMLInputElement} */ (
      h("input", {
        maxlength: MAX_LETTERS,
        autocomplete: "off",
        enterkeyhint: "send",
        // On a phone the keyboard would cover the lines that one came to read.
        autofocus: matchMedia("(pointer: fine)").matches,
        "aria-label": t("ui.chat.say"),
        placeholder: t("ui.chat.say"),
      })
    );
    async function submit() {
      const text = input.value.replace(/\s+/g, " ").trim();
      input.value = "";
      if (text && (await send(text)) === undefined) input.value ||= text;
    }
    const phrases = PHRASES.map((phrase) => {
      const text = t(`ui.chat.phrase.${phrase}`);
      const onclick = () => {
        close();
        send(text);
      };
      return h("button.plain", { onclick }, text);
    });
    const speakers = session.mine.map((seat) => [String(seat), session.nameOf(seat)]);
    const as = dropdown("speaker", t("ui.chat.as"), speakers, String(speaker), (seat) => {
      speaker = Number(seat);
    });
    const button = h("button.gold", { type: "submit", "aria-label": t("ui.chat.send") }, icon("send"));
    return [h("div.phrases", {}, phrases), h("form", { onsubmit: submit }, speakers.length > 1 && as, input, button)];
  }
}

/** @returns {Record<string, number>} */
function readMarks() {
  return readStored("read", {});
}

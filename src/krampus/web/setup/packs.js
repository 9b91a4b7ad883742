// The set-up screen's choice of cards: a pack that comes with the game, or a designer's own file.

import { Refusal, request } from "../api.js";
import { art } from "../art.js";
import { h, update } from "../dom.js";
import { findings, tiles } from "../forms.js";
import { packNote } from "../labels.js";
import { readStored, store } from "../storage.js";
import { t } from "../text.js";

const CHOICES = { standard: "krampus-face", "little-ones": "teddy", own: "book" };
// More than any pack and less than any request may be, so that a huge file is refused for what it is, and at once.
const MAX_BYTES = 400_000;

/** @typedef {{name: string, at: number, content: Blob | null}} PackFile its content is null if it could not be read */

/** Says "change" when `components` or `isStandard` may have changed. */
export class PackChooser extends EventTarget {
  /** Of the last pack that could be played, so that the form stays as it is while a file is mended. */
  components;
  element = h("div.pack-chooser");
  #standard;
  #choice = "standard";
  /** @type {PackFile | null} */
  #file = null;
  /** Null for the standard pack, and while there is nothing that can be played. @type {CheckedPack | null} */
  #checked = null;
  /** @type {Promise<void> | null} */
  #checking = null;
  #asked = 0;
  #input = /** @type {HTMLInputElement} */ (h("input", { type: "file", accept: ".toml,.txt", hidden: true }));
  #pick = h("button.plain", { id: "pick-pack", onclick: () => this.#input.click() });
  #about = h("p");
  #own = h("div.own-file", {}, this.#pick, this.#input, this.#about);
  #report = h("div.pack-report", { role: "status" });

  /** @param {MallComponents} standard */
  constructor(standard) {
    super();
    this.components = this.#standard = standard;
    const choices = Object.entries(CHOICES).map(([value, drawing]) => ({
      value,
      label: t(`ui.cards.${value}`),
      note: t(`ui.cards.${value}.note`),
      picture: art(drawing),
    }));
    const cards = tiles("cards", t("ui.cards"), choices, this.#choice, (choice) => this.#choose(choice));
    this.element.append(cards, this.#own, this.#report);
    this.#input.addEventListener("change", async () => {
      await this.#take(this.#input.files?.[0]);
      this.#input.value = ""; // or the same file, once edited, would not count as a change
    });
    this.#acceptDrops();
  }

  get isStandard() {
    return this.#choice === "standard";
  }

  /** Go back to the last choice, unless the address names one. */
  async restore() {
    const file = readStored("setup.file", { name: "", at: 0, text: "" });
    if (file.text) this.#file = { name: file.name, at: file.at, content: new Blob([file.text]) };
    const named = new URLSearchParams(location.search).get("cards");
    if (named) history.replaceState(null, "", location.pathname);
    const last = named ?? readStored("setup.cards", "standard");
    await this.#choose(Object.hasOwn(CHOICES, last) && (last !== "own" || this.#file) ? last : "standard");
    return this;
  }

  /** The chosen pack, or null for the standard one. Rejects if it cannot be played. */
  async ready() {
    while (this.#checking) await this.#checking;
    if (this.isStandard || this.#checked) return this.#checked;
    this.element.scrollIntoView({ block: "nearest" });
    throw new Error(t("ui.cards.needed"));
  }

  /** Anywhere on the page, where a near miss would otherwise open the file in place of the form. */
  #acceptDrops() {
    /** @param {DragEvent} event */
    const follow = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.element.classList.toggle("awaiting", event.type === "dragover");
      if (event.type === "drop") this.#take(event.dataTransfer.files[0]);
    };
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, follow);
  }

  /** @param {File | undefined} file */
  async #take(file) {
    if (!file) return;
    // A copy, as a browser will not read a file again once it has been edited.
    const bytes = await file
      .slice(0, MAX_BYTES)
      .arrayBuffer()
      .catch(() => null);
    store("setup.file", null); // a reload must not bring back an earlier file as if it were this one
    this.#file = { name: file.name, at: Date.now(), content: bytes && new Blob([bytes]) };
    this.#choose("own").then(() => this.element.scrollIntoView({ block: "nearest" }));
  }

  /** @param {string} choice */
  #choose(choice) {
    const [asked, file] = [++this.#asked, this.#file];
    this.#choice = choice;
    this.#checked = null;
    store("setup.cards", choice);
    for (const radio of this.element.querySelectorAll("input")) radio.checked = radio.value === choice;
    this.#own.hidden = choice !== "own";
    this.#pick.textContent = t(file ? "ui.cards.choose_again" : "ui.cards.choose");
    const when = file && new Date(file.at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
    this.#about.textContent = file ? t("ui.cards.read", { file: file.name, when }) : t("ui.cards.drop");
    update(this.#report, h("p", {}, t("ui.cards.checking")));

    this.#checking = this.#check(choice, file).then(({ checked, report }) => {
      if (asked !== this.#asked) return;
      this.#checking = null;
      this.#checked = checked ?? null;
      this.components = checked?.components ?? (this.isStandard ? this.#standard : this.components);
      update(this.#report, report);
      this.dispatchEvent(new Event("change"));
    });
    return this.#checking;
  }

  /**
   * @param {string} choice
   * @param {PackFile | null} file
   * @returns {Promise<{checked?: CheckedPack, report?: Child}>}
   */
  async #check(choice, file) {
    if (choice === "standard" || (choice === "own" && !file)) return {};
    const own = choice === "own" ? file : null;
    try {
      if (own && !own.content) throw new Error(t("ui.cards.unreadable"));
      /** @type {CheckedPack} */
      const checked = await (own?.content
        ? request("POST", "/packs", { body: own.content })
        : request("GET", `/packs/${choice}`));
      if (own && own === this.#file) store("setup.file", { name: own.name, at: own.at, text: checked.text });
      const { components, warnings } = checked;
      const note = packNote(components) ?? h("p", {}, t("ui.cards.same"));
      return { checked, report: [note, findings("warnings", t("ui.cards.warnings"), warnings)] };
    } catch (problem) {
      const lines = /** @type {Error} */ (problem).message.split("\n");
      const faulty = own && problem instanceof Refusal && problem.status === 422;
      const heading = faulty ? t("ui.cards.refused", { file: own.name }) : t("ui.cards.unchecked");
      return { report: findings("faults", heading, lines) };
    }
  }
}

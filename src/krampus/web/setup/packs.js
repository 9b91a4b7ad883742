// The set-up screen's choice of cards: a pack that comes with the game, or a designer's own file.

import { icon } from "../art.js";
import { notify } from "../dialogs.js";
import { find, h } from "../dom.js";
import { IN_BROWSER } from "../edition.js";
import { fileButton, findings, tiles } from "../forms.js";
import { packNote } from "../labels.js";
import { download, pageUrl, thisScreen } from "../navigation.js";
import { openPackFile, PACK_FILES, readPackFile } from "../pictures/packs.js";
import { readStored, store } from "../storage.js";
import { sayTime, t } from "../text.js";
import { ask, Refusal } from "../transport/index.js";
import { keepInLink, linkedChoice } from "./link.js";

/** @typedef {{name: string, at: number, content: Blob | null, isDraft?: boolean}} PackFile its content is null if it could not be read */

const moreCards = () => find(".more-cards");
const scrollToChooser = () => find(".pack-chooser")?.scrollIntoView({ block: "nearest" });

async function saveStandardPack() {
  download(new Blob([(await ask("GetPack", { pack: "standard" })).text]), "my-pack.toml");
}

/** Dispatches "change" when it needs to be drawn again. */
export class PackChooser extends EventTarget {
  /** Of the last pack that could be played, so that the form stays as it is while a file is mended. */
  components;
  #standard;
  #drawings;
  #choice = "standard";
  /** @type {PackFile | null} */
  #file = null;
  /** Null for the standard pack, and while there is nothing that can be played. @type {Api.CheckedPack | null} */
  #checked = null;
  /** @type {Promise<void> | null} */
  #checking = null;
  #checks = 0;
  #dragging = false;
  /** @type {() => Child} */
  #drawReport = () => null;

  /**
   * @param {Components} standard
   * @param {Record<string, string>} shipped the other packs, each with its drawing
   */
  constructor(standard, shipped) {
    super();
    this.components = this.#standard = standard;
    this.#drawings = { standard: "krampus-face", ...shipped, own: "book" };
    this.#acceptDrops();
  }

  get isStandard() {
    return this.#choice === "standard";
  }

  get isOwn() {
    return this.#choice === "own";
  }

  /** One that may need to be chosen again after an edit. */
  get #isFile() {
    return this.isOwn && !this.#file?.isDraft;
  }

  /** Go back to the last choice. */
  async restore() {
    const { text, ...file } = readStored("setup.file", { name: "", at: 0, text: "" });
    if (text) this.#file = { ...file, content: new Blob([text]) };
    const last = linkedChoice("cards", "standard") ?? readStored("setup.cards", "standard");
    await this.#choose(Object.hasOwn(this.#drawings, last) && (last !== "own" || this.#file) ? last : "standard");
    return this;
  }

  /** The chosen pack, or null for the standard one. Rejects if it cannot be played. */
  async ready() {
    if (!this.isStandard && !this.#checked && !this.#checking) this.#choose(this.#choice); // the network may be back
    while (this.#checking) await this.#checking;
    if (this.isStandard || this.#checked) return this.#checked;
    scrollToChooser();
    throw new Error(t("ui.cards.needed"));
  }

  draw() {
    const file = this.#file;
    const choices = Object.entries(this.#drawings)
      .filter(([value]) => value !== "own" || file)
      .map(([value, drawing]) =>
        value === "own" && file?.isDraft
          ? { value, drawing, label: file.name, note: t("ui.cards.draft.note") }
          : { value, drawing, label: t(`ui.cards.${value}`), note: t(`ui.cards.${value}.note`) },
      );
    const when = file && sayTime(file.at, "medium");
    const about = file
      ? t(file.isDraft ? "ui.cards.draft" : "ui.cards.read", { file: file.name, when })
      : t("ui.cards.drop");
    return h(
      "div.pack-chooser",
      { class: this.#dragging && "awaiting" },
      tiles("cards", t("ui.cards"), choices, this.#choice, (choice) => this.#choose(choice)),
      h(
        "details.more-cards",
        { open: moreCards()?.hasAttribute("open") ?? this.#isFile },
        h("summary", {}, t("ui.cards.more")),
        h(
          "div.own-file",
          {},
          fileButton("pick-pack", t("ui.cards.choose"), PACK_FILES, (picked) => this.#take(picked)),
          h("a.plain", { href: pageUrl("studio") }, icon("pencil"), t("ui.cards.studio")),
          IN_BROWSER && h("button.plain", { onclick: () => saveStandardPack().catch(notify) }, t("ui.cards.copy")),
          h("p", {}, about),
        ),
      ),
      h(
        "div.pack-report",
        { role: "status" },
        this.#checking ? h("p", {}, t("ui.cards.checking")) : this.#drawReport(),
      ),
    );
  }

  /** Anywhere on the page, where a near miss would otherwise open the file in place of the form. */
  #acceptDrops() {
    /** @param {DragEvent} event */
    const follow = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.#dragging = event.type === "dragover";
      this.dispatchEvent(new Event("change"));
      if (event.type === "drop") this.#take(event.dataTransfer.files[0]);
    };
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
      addEventListener(type, follow, thisScreen());
  }

  /** @param {File | undefined} file */
  async #take(file) {
    if (!file) return;
    const content = await readPackFile(file).catch(() => null);
    store("setup.file", null); // a reload must not bring back an earlier file as if it were this one
    this.#file = { name: file.name, at: Date.now(), content };
    this.#choose("own").then(scrollToChooser);
  }

  /** @param {string} choice */
  #choose(choice) {
    const check = ++this.#checks;
    this.#choice = choice;
    if (this.#isFile) moreCards()?.setAttribute("open", "");
    this.#checked = null;
    if (!keepInLink("cards", choice)) store("setup.cards", choice);
    this.#checking = this.#check(choice, this.#file).then(({ checked = null, drawReport = () => null }) => {
      if (check !== this.#checks) return;
      [this.#checking, this.#checked, this.#drawReport] = [null, checked, drawReport];
      this.components = checked?.components ?? (this.isStandard ? this.#standard : this.components);
      this.dispatchEvent(new Event("change"));
    });
    this.dispatchEvent(new Event("change"));
    return this.#checking;
  }

  /**
   * @param {string} choice
   * @param {PackFile | null} file
   * @returns {Promise<{checked?: Api.CheckedPack, drawReport?: () => Child}>}
   */
  async #check(choice, file) {
    if (choice === "standard" || (choice === "own" && !file)) return {};
    const own = choice === "own" ? file : null;
    try {
      if (own && !own.content) throw new Error(t("ui.cards.unreadable"));
      const checked = await (own?.content ? openPackFile(own.content) : ask("GetPack", { pack: choice }));
      if (own && own === this.#file) store("setup.file", { ...own, content: undefined, text: checked.text });
      const { components, warnings } = checked;
      const note = () => packNote(components) ?? h("p", {}, t("ui.cards.same"));
      return { checked, drawReport: () => [note(), findings("warnings", t("ui.cards.warnings"), warnings)] };
    } catch (problem) {
      const lines = /** @type {Error} */ (problem).message.split("\n");
      const faulty = own && problem instanceof Refusal && !problem.temporary;
      const heading = faulty ? t("ui.cards.refused", { file: own.name }) : t("ui.cards.unchecked");
      return { drawReport: () => findings("faults", heading, lines) };
    }
  }
}

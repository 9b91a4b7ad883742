// One draft on the bench: where in it the user is, and the frame around its cards.

import { art, icon, iconButton } from "../art.js";
import { find, h } from "../dom.js";
import { pageUrl } from "../navigation.js";
import { readStored } from "../storage.js";
import { say, t } from "../text.js";
import { drawActions, notesButton } from "./actions.js";
import { drawCards, mark } from "./cards.js";
import { Checker } from "./checker.js";
import { drawEditor, drawSettings } from "./editor.js";
import { Edits } from "./edits.js";
import { indexOf, isSame, pathKey } from "./values.js";

/** @import { Draft } from "./draft.js" */

const SETTINGS = "settings";

export class Bench {
  search = "";
  asTable = readStored("studio-table", false);
  /** The fields whose details are on show, by their keys. @type {Set<string>} */
  unfolded = new Set();
  /** A number as it is being typed, such as "07". */
  typed = { key: "", text: "" };

  /**
   * @param {string} game
   * @param {Studio.Look} look
   * @param {Api.Forms} forms
   * @param {Draft} draft
   * @param {Studio.Place} place
   * @param {() => void} redraw
   */
  constructor(game, look, forms, draft, place, redraw) {
    this.game = game;
    this.look = look;
    this.forms = forms;
    this.draft = draft;
    this.place = place;
    this.redraw = redraw;
    this.edits = new Edits(forms, look, draft.base);
    this.checker = new Checker(redraw);
  }

  get pack() {
    return this.draft.pack;
  }

  /** @param {Studio.Path} path */
  keyOf(path) {
    return pathKey(this.pack, path);
  }

  /** The faults and warnings at a key, and beneath it. @param {string} key */
  notesIn(key) {
    return this.checker.notes.filter((note) => `${note.key}/`.startsWith(`${key}/`));
  }

  /** @param {string} key */
  isFaulty(key) {
    return this.notesIn(key).some(({ isFault }) => isFault);
  }

  /**
   * @param {(pack: Studio.Data) => Studio.Data} edit
   * @param {string} [typing] the key of the field, if this is one letter of many
   */
  change(edit, typing) {
    const { id } = this.draft;
    this.draft.change(edit, this.place, typing);
    if (this.draft.id !== id) this.#setAddress("replace");
    this.changed();
  }

  /**
   * A value that leaving the field out would give is left out, so that a card which is set back is as it was.
   * @param {Studio.Field} field
   * @param {Studio.Path} path
   * @param {unknown} value
   * @param {boolean} [isTyped]
   */
  set(field, path, value, isTyped) {
    const stored = isSame(value, field.default) ? undefined : value;
    this.change((pack) => this.edits.set(pack, path, stored), isTyped ? this.keyOf(path) : undefined);
  }

  changed() {
    this.checker.check(this.pack);
    this.redraw();
  }

  catchUp() {
    this.draft.catchUp(this.place);
    this.changed();
  }

  /** Undo or redo, and show where. @param {"undo" | "redo"} way */
  step(way) {
    find(".notice")?.remove(); // it may tell of what is being undone
    const place = this.draft.step(way);
    if (!place) return;
    this.checker.check(this.pack);
    if (isSame(this.#existing(place), this.place)) this.redraw();
    else this.show(place, "replace");
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const key = event.key?.toLowerCase();
    if (find("dialog[open]") || document.activeElement?.id === "card-search" || event.isComposing) return;
    if (key === "escape" && this.place.card) this.show({ section: this.place.section });
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    this.step(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  /**
   * Go to a place, and put the keyboard there.
   * @param {Studio.Place} place
   * @param {"push" | "replace"} [how] it enters the browser's history
   * @param {string} [focus] the id of a control
   */
  show(place, how = "push", focus = undefined) {
    const left = this.place;
    this.place = this.#existing(place);
    this.draft.endTyping();
    this.#setAddress(isSame(left, this.place) ? "replace" : how);
    this.redraw();
    find(".bench-top")?.scrollTo(0, 0);
    const cameFrom = !this.place.card && left.card && `open/${left.section}/${left.card}`;
    const target = document.getElementById(focus || cameFrom || "") ?? find("#bench-heading");
    target?.focus({ preventScroll: target.id === "bench-heading" });
  }

  /** The place, or the nearest that there is. @param {Studio.Place} place */
  #existing({ section, card }) {
    if (!this.edits.section(section)) return { section: section === SETTINGS ? section : this.forms.sections[0].name };
    return indexOf(this.pack, section, card) < 0 ? { section } : { section, card };
  }

  /** @param {"push" | "replace"} how */
  #setAddress(how) {
    const query = new URLSearchParams({ draft: this.draft.id, ...this.place });
    history[`${how}State`](null, "", pageUrl(`studio?${query}`));
  }

  draw() {
    const { draft, checker, place } = this;
    const name = say(this.pack.name.trim()) || t("studio.unnamed");
    document.title = `${name} · ${t("studio.title")}`;
    const at = place.card ? indexOf(this.pack, place.section, place.card) : -1;
    const stepButton = (/** @type {"undo" | "redo"} */ way, /** @type {unknown[]} */ steps) =>
      iconButton("undo", t(`studio.${way}`), {
        class: way,
        "aria-disabled": !steps.length,
        "data-repeat": true,
        onclick: () => this.step(way),
      });
    const toShelf = (/** @type {Event} */ event) => {
      event.preventDefault(); // a new page would lose a draft that could not be kept
      history.pushState(null, "", pageUrl("studio"));
      dispatchEvent(new PopStateEvent("popstate"));
    };
    return h(
      "div.bench",
      { "data-checked": String(checker.isCurrent), class: at >= 0 && "editing" },
      h(
        "header",
        { "data-key": "bench" },
        h("a.round", { href: pageUrl("studio"), "aria-label": t("studio.to_shelf"), onclick: toShelf }, icon("back")),
        h("h1.one-line", {}, name),
        notesButton(this),
        stepButton("undo", draft.past),
        stepButton("redo", draft.future),
      ),
      h(
        "div.bench-alerts",
        { role: "alert" },
        !draft.isKept && h("p", {}, t("studio.unkept")),
        checker.problem && h("p", {}, t("studio.unchecked", { why: checker.problem })),
      ),
      h(
        "div.bench-top",
        {},
        this.#drawers(),
        place.section === SETTINGS
          ? drawSettings(this)
          : at < 0
            ? drawCards(this)
            : drawEditor(this, place.section, at),
      ),
      drawActions(this),
    );
  }

  #drawers() {
    const sections = this.forms.sections.map(({ name, label }) => ({ name, label: say(label), fields: [name] }));
    const settings = {
      name: SETTINGS,
      label: t("studio.settings"),
      fields: this.forms.settings.map(({ name }) => name),
    };
    const drawers = [...sections, settings].map(({ name, label, fields }) => {
      const isFaulty = fields.some((field) => this.isFaulty(field));
      const onclick = () => {
        this.search = "";
        this.show({ section: name }, "push", `drawer/${name}`);
      };
      return h(
        "button.drawer",
        { id: `drawer/${name}`, "aria-current": name === this.place.section && !this.search, onclick },
        art(this.look.emblems[name]),
        h("span", {}, label),
        isFaulty && mark("faulty"),
      );
    });
    return h("nav.drawers", { "aria-label": t("studio.sections") }, drawers);
  }
}

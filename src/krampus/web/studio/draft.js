// A pack that is being edited: its history, and keeping it in the browser.

import { notify } from "../dialogs.js";
import { t } from "../text.js";
import { allDrafts, newDraftId, readDraft, writeDraft } from "./stored.js";
import { isSame } from "./values.js";

const MOST_STEPS = 500;

/** A pack, with the place where it was changed. @typedef {{pack: Studio.Data, place: Studio.Place}} Step */

export class Draft {
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} */
  future = [];
  isKept = true;
  /** The field that is being typed in. All that is typed there is one step. @type {string | undefined} */
  #typing;
  #stamp;
  #takenNames;

  /**
   * @param {string} id
   * @param {{file: string | null, original: Studio.Data, pack: Studio.Data | null, stamp?: string}} stored
   * @param {Studio.Data} base the original, in the form that is edited
   * @param {string[]} takenNames which a changed pack must not keep
   */
  constructor(id, { file, original, pack, stamp }, base, takenNames) {
    this.id = id;
    this.file = file;
    this.original = original;
    this.base = base;
    this.pack = pack ?? base;
    this.#stamp = stamp;
    this.#takenNames = takenNames;
    if (!stamp) this.#keep();
  }

  /**
   * @param {(pack: Studio.Data) => Studio.Data} edit while typing goes on, it gets the pack from before the first letter
   * @param {Studio.Place} place
   * @param {string} [typing]
   */
  change(edit, place, typing) {
    const from = (typing && typing === this.#typing && this.past.pop()?.pack) || this.pack;
    const edited = edit(from);
    const changed = !isSame(edited, from);
    if (changed) [this.past, this.future] = [[...this.past.slice(-MOST_STEPS), { pack: from, place }], []];
    this.#typing = changed ? typing : undefined;
    const needsName = changed && edited.name === from.name && this.#takenNames.includes(from.name);
    this.pack = needsName ? { ...edited, name: this.#ownName() } : edited;
    this.#keep();
  }

  endTyping() {
    this.#typing = undefined;
  }

  /** Gives the place of the change. @param {"undo" | "redo"} way */
  step(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const step = from.pop();
    if (!step) return null;
    to.push({ pack: this.pack, place: step.place });
    this.pack = step.pack;
    this.endTyping();
    this.#keep();
    return step.place;
  }

  /**
   * Take on what another tab has stored, as a step that can be undone. Changes that were not kept stay.
   * @param {Studio.Place} place
   */
  catchUp(place) {
    const stored = readDraft(this.id);
    if (!stored || stored.stamp === this.#stamp || !this.isKept) return;
    this.#stamp = stored.stamp;
    this.past.push({ pack: this.pack, place });
    [this.pack, this.future] = [stored.pack ?? this.base, []];
    this.endTyping();
  }

  #ownName() {
    const others = allDrafts().flatMap(({ id, stored }) => (id === this.id ? [] : [stored?.pack?.name]));
    let name = t("studio.own_name");
    for (let number = 2; others.includes(name); number++) name = t("studio.own_name.next", { number });
    return name;
  }

  #keep() {
    const stored = readDraft(this.id);
    if (stored && stored.stamp !== this.#stamp) {
      this.id = newDraftId();
      notify(t("studio.forked"));
    }
    const stamp = writeDraft(this.id, {
      file: this.file,
      original: this.original,
      pack: isSame(this.pack, this.base) ? null : this.pack,
    });
    this.isKept = stamp !== null;
    this.#stamp = stamp ?? this.#stamp;
  }
}

// What Python has to say of a draft. One question is out at a time, and only the newest draft waits its turn.

import { say } from "../text.js";
import { ask } from "../transport/index.js";
import { pathKey } from "./values.js";

/** `key` is its place, as `pathKey` spells it. @typedef {{key: string, text: string, isFault: boolean}} Note */

export class Checker {
  /** @type {Note[]} */
  notes = [];
  /** @type {Api.Components | null} */
  components = null;
  /** @type {Api.CheckedDraft["effects"]} */
  effects = {};
  /** Why the newest draft has no answer. */
  problem = "";
  /** @type {Studio.Data | null} */
  #wanted = null;
  /** @type {Studio.Data | null} */
  #answered = null;
  /** @type {Promise<void> | null} */
  #asking = null;
  #onAnswer;

  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
  }

  get isCurrent() {
    return this.#answered === this.#wanted;
  }

  get faults() {
    return this.notes.filter(({ isFault }) => isFault);
  }

  /** Settles when the newest draft has its answer, or a `problem`. @param {Studio.Data} pack */
  async check(pack) {
    this.#wanted = pack;
    if (!this.isCurrent) this.#asking ??= this.#catchUp();
    await this.#asking;
  }

  async #catchUp() {
    do {
      const draft = /** @type {Studio.Data} */ (this.#wanted);
      try {
        this.#take(draft, await ask("CheckDraft", { draft }));
        this.problem = "";
      } catch (problem) {
        this.problem = /** @type {Error} */ (problem).message;
      }
      this.#onAnswer();
    } while (!this.isCurrent && !this.problem);
    this.#asking = null;
  }

  /**
   * The faults of a draft that has been typed over are dropped. Its faces are still newer than those on show.
   * @param {Studio.Data} draft
   * @param {Api.CheckedDraft} answer
   */
  #take(draft, { faults, warnings, components, effects }) {
    if (components) [this.components, this.effects] = [components, effects];
    if (draft !== this.#wanted) return;
    this.#answered = draft;
    const notes = [...faults, ...warnings].map(({ where, text }, at) => {
      return { key: pathKey(draft, where), text: say(text), isFault: at < faults.length };
    });
    this.notes = [...new Map(notes.map((note) => [note.key + note.text, note])).values()];
  }
}

// The table's side of the coach: the hint button and the settings. All else is fetched when it is first needed.

import { icon, loadFile, loadStyle } from "../art.js";
import { h } from "../dom.js";
import { unlessLeft } from "../navigation.js";
import { readStored, store } from "../storage.js";
import { t } from "../text.js";

/** @import { TableSession } from "./session.js" */
/** @import { TablePage } from "./page.js" */

const MODULES = ["chance", "format", "hint", "marks", "placement"];

export class Coaching {
  /** @type {import("../coach/hint.js").HintNote | undefined} */
  #note;
  /** @type {import("../coach/chance.js").ChanceBar | undefined} */
  #bar;
  #loading = false;
  /** The revision for which an answer is awaited. */
  #askedAt = -1;
  #page;
  #session;
  #redraw;
  showsChance = readStored("chance", false);

  /**
   * @param {TablePage} page
   * @param {TableSession} session
   * @param {() => void} redraw
   */
  constructor(page, session, redraw) {
    this.#page = page;
    this.#session = session;
    this.#redraw = redraw;
  }

  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    // A module that has failed stays failed until a reload, so these are brought into the cache first.
    const files = MODULES.map((name) => loadFile(`coach/${name}.js`));
    await unlessLeft(Promise.all([...files, loadStyle("coach/coach.css"), loadStyle(`${this.#page.game}/coach.css`)]));
    const imports = Promise.all([import("../coach/hint.js"), import("../coach/chance.js")]);
    const modules = await unlessLeft(imports).catch(() => null);
    if (!modules) return location.reload();
    this.#note = new modules[0].HintNote(this.#page, this.#redraw);
    this.#bar = new modules[1].ChanceBar(this.#redraw);
    this.#redraw();
  }

  /** The hint for the position on show, if anybody has asked for one. */
  #hint() {
    const { state, playback } = this.#page;
    const { hint } = this.#session;
    return state?.table.coach && hint?.revision === state.table.revision && !playback.playing ? hint : null;
  }

  /** Whether the hint on show names this action as the best, or as good as it. @param {string} action */
  advises(action) {
    return Boolean(this.#hint()?.options.some(({ id, close }, at) => id === action && (close || at === 0)));
  }

  /** Ask for a hint, or show or hide the one that has been given. */
  async toggleHint() {
    if (this.#hint()) return this.#note?.toggle();
    const table = this.#page.state?.table;
    if (!table || table.to_act === null || this.#askedAt === table.revision) return;
    const { revision } = table;
    this.#askedAt = revision;
    this.#load();
    this.#redraw();
    const hint = await this.#session.send("AskHint", { revision }, this.#session.tokenOf(table.to_act));
    if (this.#askedAt === revision) this.#askedAt = -1;
    if (hint?.revision === this.#session.table.revision) this.#session.hint = hint;
    this.#redraw();
  }

  toggleChance() {
    this.showsChance = !this.showsChance;
    store("chance", this.showsChance);
    this.#redraw();
  }

  /**
   * The coach's parts of the page. This comes before the board is drawn, as a new hint picks the dice to keep.
   * @param {BoardState} state
   */
  draw(state) {
    const { table, offers } = state;
    const hint = this.#hint();
    const wantsBar = this.showsChance && table.coach && !table.outcome;
    if (hint || wantsBar) this.#load();
    this.#note?.follow(hint, state);
    const thinking = this.#askedAt === table.revision;
    const attributes = { "data-command": "hint", "aria-expanded": Boolean(this.#note?.open), "aria-busy": thinking };
    const solving = table.solving && !table.outcome && table.seats.some(({ bot }) => bot === "expert");
    return {
      button:
        table.coach && (offers.length > 0 || hint) && h("button.ask-hint", attributes, icon("bulb"), t("ui.hint")),
      chance: wantsBar && this.#bar?.draw(state),
      notice: solving && h("p.solving-note", { role: "status" }, t("ui.solving.expert")),
    };
  }

  /** Mark the hint's action. Call it after the board is drawn. */
  markBoard() {
    this.#note?.markBoard();
  }
}

// A hint: the best action lit on the board, and a note with its reason and the other choices.

import { art, icon, iconButton } from "../art.js";
import { find, h, update } from "../dom.js";
import { GAMES } from "../games.js";
import { thisScreen } from "../navigation.js";
import { say, t } from "../text.js";
import { percent } from "./format.js";
import { adviceText, clearMarks, mark, withoutOdds } from "./marks.js";
import { place } from "./placement.js";

/** @import { TablePage } from "../table/page.js" */

// How much it costs for the note to cover each of these.
const VISIBILITY_WEIGHTS = {
  ".piece, .board .token.active": 5,
  ".dock button, .bar button, .chance, .fighting:has(.active) .slot": 1,
  ".board [data-act], .presents, .crowd .token": 0.25,
};

export class HintNote {
  #element = h("section.hint", { hidden: true, tabindex: 0, "aria-label": t("ui.hint") });
  /** @type {Api.TableHint | null} */
  #hint = null;
  #revision = -1;
  #closed = false;
  #unfolded = false;
  #page;
  #redraw;

  /**
   * @param {TablePage} page
   * @param {() => void} redraw
   */
  constructor(page, redraw) {
    this.#page = page;
    this.#redraw = redraw;
    find(".dock")?.after(this.#element);
    this.#element.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element)) return;
      if (target.closest(".round")) this.toggle();
      if (!target.closest(".unfold")) return;
      this.#unfolded = !this.#unfolded;
      redraw();
    });
    addEventListener("resize", () => this.markBoard(), thisScreen());
    // Ahead of the explainer, as one Escape closes one thing.
    const covered = () => page.explainer.pinned || find("dialog[open]");
    addEventListener("keydown", ({ key }) => key === "Escape" && this.open && !covered() && this.toggle(), {
      capture: true,
      ...thisScreen(),
    });
    // An item is used from its own note, whose button is then lit too.
    new MutationObserver(() => this.markBoard()).observe(page.explainer.element, { childList: true });
  }

  get open() {
    return this.#hint !== null && !this.#closed;
  }

  toggle() {
    this.#closed = !this.#closed;
    if (this.#element.contains(document.activeElement)) find(".ask-hint")?.focus();
    if (this.#hint && this.#page.state && this.open) this.#introduce(this.#hint, this.#page.state);
    this.#redraw();
  }

  /**
   * @param {Api.TableHint | null} hint
   * @param {BoardState} state
   */
  follow(hint, state) {
    this.#hint = hint;
    if (hint && hint.revision !== this.#revision) {
      this.#revision = hint.revision;
      this.#closed = this.#unfolded = false;
      this.#element.style.cssText = "";
      this.#introduce(hint, state);
    }
    clearMarks(this.#page.root);
    this.#page.root.classList.toggle("advised", this.open);
    this.#element.hidden = !this.open;
    update(this.#element, hint && this.open && this.#draw(hint, state.table));
  }

  /**
   * Read a hint out, and make its picks. Nothing is sent.
   * @param {Api.TableHint} hint
   * @param {BoardState} state
   */
  #introduce(hint, state) {
    const { log, board } = this.#page;
    log.speak(t("ui.hint.spoken", { action: adviceText(hint.options[0], hint.next), reason: hint.reason }));
    if (state.offers.length) board.pickFor?.(state, hint);
  }

  markBoard() {
    const { root, board, state } = this.#page;
    if (!this.#hint || !this.open || !state) return;
    const { options, next } = this.#hint;
    const lit = mark(root, board, state, next ? [options[0].id, next.id] : [options[0].id]);
    root.querySelector(".hand .best-mark")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    place(
      this.#element,
      lit.filter((part) => !part.closest(".explainer")),
      Object.entries(VISIBILITY_WEIGHTS).flatMap(([parts, weight]) =>
        [...root.querySelectorAll(parts)].map((part) => ({ box: part.getBoundingClientRect(), weight })),
      ),
    );
  }

  /**
   * @param {Api.TableHint} hint
   * @param {Api.Snapshot} table
   */
  #draw({ seat, exact, options, next, reason }, table) {
    const [best, ...others] = options;
    const rivals = !GAMES[table.game].cooperative;
    const chance = t(rivals ? "ui.hint.chance" : "ui.hint.chance.team", {
      who: { seat },
      percent: percent(best.chance, exact, 1),
    });
    const estimate = this.#page.state?.components.pack ? "ui.hint.rough" : "ui.hint.estimate";
    const basis = t(exact ? "ui.hint.exact" : table.solving ? "ui.hint.solving" : estimate);
    const counts = table.hints.map((count, seat) => t("ui.hint.count", { who: { seat }, count }));
    const rows = others.map(({ text, chance, close }) =>
      h(
        "li",
        {},
        h(
          "span",
          {},
          say(withoutOdds(text)),
          close && [" ", h("em", {}, t(exact ? "ui.hint.equal" : "ui.hint.close"))],
        ),
        h("b", {}, percent(chance, exact, 1)),
      ),
    );
    const tied = others.filter(({ close }) => close).length;
    return [
      h(
        "div.advice",
        {},
        art("angel"),
        h("h2", {}, adviceText(best, next)),
        iconButton("close", t("ui.hint.hide"), {}),
      ),
      h("p.reason", {}, say(reason)),
      h(
        "div.outlook",
        {},
        h("p", {}, h("b", {}, chance), " ", basis, " ", rivals && h("span.asked", {}, t("ui.hint.counts", { counts }))),
        rows.length > 0 &&
          h(
            "button.unfold",
            { "aria-expanded": this.#unfolded },
            h("span", {}, t("ui.hint.others"), tied > 0 && h("small", {}, t("ui.hint.tied", { count: tied }))),
            icon("back"),
          ),
      ),
      rows.length > 0 &&
        h("div.options", { class: this.#unfolded && "unfolded" }, h("h3", {}, t("ui.hint.others")), h("ul", {}, rows)),
    ];
  }
}

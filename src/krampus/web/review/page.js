// The review's page: the replay on the real board, its graph, and the report beside it.

import { icon, iconButton } from "../art.js";
import { drawChance } from "../coach/chance.js";
import { percent } from "../coach/format.js";
import { clearMarks, mark } from "../coach/marks.js";
import { notify } from "../dialogs.js";
import { h, nodes, update } from "../dom.js";
import { dropdown, tiles } from "../forms.js";
import { GAMES } from "../games.js";
import { packNote } from "../labels.js";
import { goToTable, pageUrl, thisScreen } from "../navigation.js";
import { storedSpeed, storedTables } from "../storage.js";
import { Explainer } from "../table/explainer.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";
import { captionOfFrame, captionOfMistake } from "./caption.js";
import { Graph } from "./graph.js";
import { drawReport, mistakesOf, placeOf } from "./report.js";
import { drawStory } from "./story.js";

/** @import { Show } from "./report.js" */

export class ReviewPage {
  #parts = {
    titles: h("div.titles"),
    board: h("div.board"),
    players: h("div.players"),
    dice: h("div.thrown"),
    caption: h("div.caption", { role: "status", tabindex: 0 }),
    findings: h("div.findings"),
  };
  #report = h("section.report", { "aria-label": t("ui.review.report") });
  #at = 0;
  /** @type {BoardState["picks"]} */
  #picks = {};
  /** @type {Show | undefined} */
  #show = "story";
  /** Whose review it is. Null for the team's. @type {number | null} */
  #seat;
  #board;
  #table;
  #review;
  #graph;
  #explainer;
  #root;
  #branch = h("button.gold.branch", { onclick: () => this.#branchHere() }, t("ui.review.play_on"));
  #reportButton = h("button.plain.flip", { onclick: () => this.#showReport(!this.#root.matches(".reporting")) });

  /**
   * @param {Board} board
   * @param {Api.Update} table
   * @param {Api.Review} review
   */
  constructor(board, table, review) {
    this.#board = board;
    this.#table = table;
    this.#review = review;
    const { tokens = [], spare = [] } = storedTables()[table.id] ?? {};
    const own = table.seats.flatMap(({ bot }, seat) => (!bot && (tokens[seat] || spare[seat]) ? [seat] : []));
    this.#seat = review.cooperative ? null : (own[0] ?? 0);
    this.#graph = new Graph(
      review,
      GAMES[table.game].drawSides(/** @type {Components} */ (table.components)),
      (frame, show) => this.#go(frame, show),
    );

    const parts = this.#parts;
    const back = h("a.round", { href: pageUrl(`t/${table.id}`), "aria-label": t("ui.review.leave") }, icon("close"));
    const numbers = h(
      "details.numbers",
      {},
      h("summary", {}, t("ui.review.numbers")),
      this.#chooser(own),
      parts.findings,
    );
    this.#report.append(...nodes([drawStory(review), packNote(table.components), numbers]));
    this.#root = h(
      "main.table.review",
      { class: table.game, onclick: (/** @type {MouseEvent} */ event) => this.#tapped(event) },
      h("div.bar", {}, back, parts.titles, this.#reportButton),
      h("section.replay", { "aria-label": t("ui.review.replay") }, this.#graph.element, this.#steppers(), parts.dice),
      this.#report,
      parts.board,
      parts.players,
    );
    parts.dice.after(parts.caption);
    this.#explainer = new Explainer(this.#root, (subject) => board.explain(this.#state(), subject));
    this.#root.append(this.#explainer.element);
    addEventListener("keydown", (event) => this.#pressed(event), thisScreen());
    document.body.append(this.#root);
    this.#choose(this.#seat);
    this.#showReport(true);
    // Coming Back from "Play on from here", whether the browser kept the page or loads it again.
    if (history.state?.at !== undefined) this.#go(history.state.at, history.state.show);
  }

  /** Picks whose review it is: either rival's, or in a team only one's own. @param {number[]} own */
  #chooser(own) {
    const { seats } = this.#table;
    /** @param {string} value */
    const choose = (value) => this.#choose(value ? Number(value) : null);
    if (!this.#review.cooperative) {
      const sides = seats.map(({ label }, seat) => ({ value: String(seat), label }));
      return tiles("whose", t("ui.review.whose"), sides, String(this.#seat), choose);
    }
    /** @type {[string, string][]} */
    const people = own.map((seat) => [String(seat), t("ui.review.only", { who: { seat } })]);
    return own.length > 0 && dropdown("whose", t("ui.review.whose"), [["", t("review.team")], ...people], "", choose);
  }

  #steppers() {
    return h(
      "div.steppers",
      {},
      iconButton("skip", t("ui.review.earlier"), {
        class: "earlier",
        "data-repeat": true,
        onclick: () => this.#jump(-1),
      }),
      iconButton("back", t("ui.review.back"), { class: "back", "data-repeat": true, onclick: () => this.#step(-1) }),
      this.#branch,
      iconButton("back", t("ui.review.forward"), {
        class: "forward",
        "data-repeat": true,
        onclick: () => this.#step(1),
      }),
      iconButton("skip", t("ui.review.later"), { class: "later", "data-repeat": true, onclick: () => this.#jump(1) }),
    );
  }

  /** @param {number | null} seat */
  #choose(seat) {
    this.#seat = seat;
    this.#parts.findings.replaceChildren(...nodes(drawReport(this.#review, this.#table, seat)));
    this.#graph.markMistakes(mistakesOf(this.#review, seat));
    this.#draw();
  }

  /** A small screen has room for the report or the board, but not both. @param {boolean} on */
  #showReport(on) {
    const focusLost = !on && this.#report.contains(document.activeElement);
    this.#root.classList.toggle("reporting", on);
    this.#reportButton.textContent = t(on ? "ui.review.replay" : "ui.review.report");
    if (focusLost && this.#reportButton.offsetWidth) this.#reportButton.focus();
  }

  /** @param {number} by */
  #step(by) {
    this.#go(this.#at + by);
  }

  /** To the next turning point or mistake, or failing that, the end. @param {1 | -1} way */
  #jump(way) {
    const stops = [
      ...mistakesOf(this.#review, this.#seat),
      ...this.#review.turning_points.map(placeOf),
      { frame: 0 },
      { frame: this.#review.frames.length - 1 },
    ];
    const [next] = stops.filter(({ frame }) => (frame - this.#at) * way > 0).sort((a, b) => (a.frame - b.frame) * way);
    if (next) this.#go(next.frame, "show" in next ? next.show : undefined);
  }

  /**
   * @param {number} frame
   * @param {Show} [show] by default, a mistake if the player under review is about to make one
   */
  #go(frame, show) {
    this.#at = Math.max(0, Math.min(frame, this.#review.frames.length - 1));
    this.#show = show;
    this.#picks = {};
    this.#explainer.close();
    this.#showReport(false);
    this.#draw();
  }

  /** @returns {BoardState} */
  #state() {
    const { view, to_act } = this.#review.frames[this.#at];
    const table = { ...this.#table, to_act, hints: [], outcome: to_act === null ? this.#table.outcome : null };
    const { components } = this.#table;
    return /** @type {BoardState} */ ({
      table,
      view,
      components,
      offers: [],
      picks: this.#picks,
      screen: "own",
      mine: [],
    });
  }

  #draw() {
    const [review, parts, at, seat] = [this.#review, this.#parts, this.#at, this.#seat];
    const { round, chance, to_act } = review.frames[at];
    const state = this.#state();
    const exact = review.exact || (to_act === null && review.result !== null);
    const mistakes = this.#show === "mistake" ? review.mistakes : this.#show ? [] : mistakesOf(review, seat);
    const mistake = mistakes.find(({ frame }) => frame === at);
    const { board, players, controls } = this.#board.draw(state);
    const title = `${t("ui.review")} · ${t("ui.round", { round: round || 1 })}`;
    clearMarks(this.#root);
    update(parts.titles, [h("h1", {}, title), drawChance(state, { chance, exact })]);
    update(parts.board, board);
    update(parts.players, review.cooperative && players);
    update(parts.dice, controls);
    update(
      parts.caption,
      mistake
        ? captionOfMistake(review, mistake, seat, this.#board.artOf?.(state, mistake.better.id))
        : captionOfFrame(review, this.#table, at, seat, this.#show),
    );
    parts.caption.scrollTop = 0;
    if (mistake) {
      const { id, next } = mistake.better;
      mark(this.#root, this.#board, state, next ? [id, next.id] : [id]);
    }
    const position = { at, last: review.frames.length - 1, round, percent: percent(chance, exact), who: { seat: 0 } };
    this.#graph.show(at, t(review.cooperative ? "ui.review.position.team" : "ui.review.position", position));
    this.#branch.ariaDisabled = String(to_act === null);
    this.#root.dataset.frame = String(at);
    for (const button of this.#report.querySelectorAll("button")) {
      const { frame, show } = button.dataset;
      button.ariaCurrent = String(Number(frame) === at && (show === "mistake") === Boolean(mistake));
    }
  }

  /** @param {MouseEvent} event */
  #tapped({ target }) {
    if (!(target instanceof Element) || this.#explainer.endsLongPress()) return;
    /** @type {HTMLElement | null} */
    const control = target.closest("button[data-frame], [data-pick], [data-explain]");
    if (control?.dataset.frame) this.#go(Number(control.dataset.frame), /** @type {Show} */ (control.dataset.show));
    else if (control?.dataset.pick) this.#pick(control.dataset.pick);
    else if (control) this.#explainer.pin(control);
    else if (!this.#explainer.element.contains(target) || target.closest(".round")) this.#explainer.close();
  }

  /** @param {string} pick such as "look=3" */
  #pick(pick) {
    const [name, value] = pick.split("=");
    this.#picks[name] = value;
    this.#explainer.close();
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const way = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
    if (!way || event.altKey || event.metaKey || document.activeElement?.matches("[type=radio], select")) return;
    event.preventDefault();
    if (event.shiftKey) this.#jump(way);
    else this.#step(way);
  }

  async #branchHere() {
    const { step, to_act } = this.#review.frames[this.#at];
    if (to_act === null) return notify(t("ui.review.over"));
    if (this.#branch.hasAttribute("aria-busy")) return;
    this.#branch.setAttribute("aria-busy", "true");
    history.replaceState({ at: this.#at, show: this.#show }, "");
    try {
      goToTable(await ask("Branch", { table: this.#table.id, step, speed: storedSpeed() }));
    } catch (problem) {
      notify(problem);
      this.#branch.removeAttribute("aria-busy");
    }
  }
}

// "Try it": bots play the draft beside the pack that it started from.

import { loadStyle } from "../art.js";
import { h } from "../dom.js";
import { dropdown } from "../forms.js";
import { thisScreen } from "../navigation.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";

const RUN_MS = 10_000;
const MOST_GAMES = 20_000;
const ALIKE = 0.05; // a change that is surely smaller is too small to feel

/** @param {number} rate */
const inHundred = (rate) => Math.round(100 * rate);

/** @param {Api.Estimate} change */
function verdictOn({ value, low, high }) {
  const [least, most] = [low, high].map((end) => Math.abs(inHundred(end))).sort((a, b) => a - b);
  const figures = { count: Math.abs(inHundred(value)), least, most };
  if (low > 0) return [t("trial.easier"), t("trial.easier.by", figures)];
  if (high < 0) return [t("trial.harder"), t("trial.harder.by", figures)];
  const range = t("trial.between", { fewer: Math.abs(inHundred(low)), more: inHundred(high) });
  return [t(Math.max(-low, high) <= ALIKE ? "trial.alike" : "trial.unclear"), range];
}

/**
 * @param {string} kind
 * @param {string} name
 * @param {Api.Estimate} [rate]
 */
function bar(kind, name, rate) {
  const figures = rate && { count: inHundred(rate.value), least: inHundred(rate.low), most: inHundred(rate.high) };
  return h(
    "div.trial-rate",
    { class: kind },
    h("strong", {}, name),
    h("span", {}, figures && t("trial.wins", figures)),
    h("div", { "aria-hidden": true, vars: rate ?? { value: 0, low: 0, high: 0 } }, h("b"), rate && h("i")),
  );
}

/** It starts when it is drawn, and again when the draft changes. Dispatches "change" when it needs to be drawn again. */
export class Trial extends EventTarget {
  #table = { players: 4, difficulty: "normal" };
  /** What is being tried, as text. */
  #question = "";
  /** @type {Api.Trial | null} */
  #result = null;
  #problem = "";
  /** The run that is under way. @type {{progress: number} | null} */
  #run = null;
  #style = loadStyle("studio/trial.css");
  #screen = thisScreen().signal;

  stop() {
    if (this.#run) [this.#run, this.#question] = [null, ""];
  }

  /**
   * @param {Record<string, any> | null} draft null while it has faults
   * @param {Record<string, any>} original
   */
  draw(draft, original) {
    if (!draft) {
      this.stop();
      return h("section.trial", {}, h("p", {}, t("trial.faulty")));
    }
    const fields = { draft, original, ...this.#table };
    const question = JSON.stringify(fields);
    if (question !== this.#question) {
      [this.#question, this.#result] = [question, null];
      this.#play(fields);
    }
    const [result, run] = [this.#result, this.#run];
    const [verdict, figures] = result && !run ? verdictOn(result.change) : [run && t("trial.playing")];
    const done = Boolean(run) || (result?.games ?? 0) >= MOST_GAMES;
    return h(
      "section.trial",
      { "data-trial": run ? "playing" : "done" },
      this.#choices(),
      h("div.trial-verdict", { role: "status" }, h("strong", {}, verdict), h("p", {}, this.#problem || figures)),
      bar("mine", t("trial.draft"), result?.draft),
      bar("theirs", t("trial.original", { name: original.name }), result?.original),
      h("progress", { value: run?.progress ?? 1, "aria-label": t("trial.playing"), class: !run && "ended" }),
      h(
        "footer",
        {},
        h("small", {}, t("trial.method", { count: result?.games ?? 0 })),
        h("button.plain", { "aria-disabled": done, onclick: () => done || this.#play(fields) }, t("trial.more")),
      ),
    );
  }

  #choices() {
    const table = this.#table;
    const counts = ["2", "3", "4", "5", "6"].map((count) => [count, count]);
    const levels = ["easy", "normal", "hard"].map((level) => [level, t(`difficulty.${level}`)]);
    /** @param {Partial<typeof table>} change */
    const choose = (change) => {
      Object.assign(table, change);
      this.dispatchEvent(new Event("change"));
    };
    return h(
      "div.trial-table",
      {},
      dropdown("trial-players", t("ui.players"), counts, String(table.players), (n) => choose({ players: Number(n) })),
      dropdown("trial-level", t("ui.difficulty"), levels, table.difficulty, (difficulty) => choose({ difficulty })),
    );
  }

  /** Add to the games so far. @param {Api.Fields["TryDraft"]} fields */
  async #play(fields) {
    const run = { progress: 0 };
    [this.#run, this.#problem] = [run, ""];
    await this.#style;
    let started = 0;
    while (this.#run === run && !this.#screen.aborted) {
      const answer = await ask("TryDraft", { ...fields, tally: this.#result?.tally }).catch((problem) => problem);
      if (this.#run !== run) return;
      started ||= performance.now(); // the first answer may have waited for Python to start
      run.progress = (performance.now() - started) / RUN_MS;
      if (answer instanceof Error) this.#problem = answer.message;
      else this.#result = answer;
      if (this.#problem || run.progress >= 1 || answer.games >= MOST_GAMES) this.#run = null;
      this.dispatchEvent(new Event("change"));
    }
  }
}

// "Try it": bots play the draft beside the pack that it started from.

import { h } from "../dom.js";
import { dropdown } from "../forms.js";
import { GAMES } from "../games.js";
import { thisScreen } from "../navigation.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";
import { isSame } from "./values.js";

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
  const range = t("trial.between", { fewer: Math.ceil(-100 * low), more: Math.ceil(100 * high) });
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

/** What the bots have found of a draft. Dispatches "change" when it needs to be drawn again. */
export class Trial extends EventTarget {
  /** `beside` is a shipped pack, or empty for the draft's original. */
  #setting = { players: 4, difficulty: "normal", beside: "" };
  /** @type {Studio.Data} */
  #pack = {};
  /** @type {Api.Trial | null} */
  #result = null;
  #problem = "";
  /** The run that is under way. @type {{progress: number} | null} */
  #run = null;
  #screen = thisScreen().signal;
  #bench;

  /** @param {Studio.Bench} bench */
  constructor(bench) {
    super();
    this.#bench = bench;
    const { file, pack, base } = bench.draft;
    if (file && isSame(pack, base)) this.#setting.beside = "standard"; // beside itself, it would show nothing
  }

  /** A result stays for as long as the draft does. @param {Studio.Data} pack */
  start(pack) {
    if (this.#result && isSame(pack, this.#pack)) return;
    [this.#pack, this.#result] = [pack, null];
    this.#play();
  }

  /** An unfinished run leaves no result. */
  stop() {
    if (this.#run) [this.#run, this.#result] = [null, null];
  }

  draw() {
    const [result, run, { beside }] = [this.#result, this.#run, this.#setting];
    const [verdict, figures] = result && !run ? verdictOn(result.change) : [run && t("trial.playing")];
    const done = Boolean(run) || (result?.games ?? 0) >= MOST_GAMES;
    const other = beside ? t(`ui.cards.${beside}`) : t("trial.original", { name: this.#bench.draft.original.name });
    return h(
      "section.trial",
      { "data-trial": run ? "playing" : "done" },
      this.#choices(),
      h(
        "div.trial-verdict",
        {},
        h("div", { role: "status" }, h("strong", {}, verdict), h("p", {}, this.#problem || figures)),
        run && h("progress", { value: run.progress, "aria-label": t("trial.playing") }),
      ),
      bar("mine", t("trial.draft"), result?.draft),
      bar("theirs", other, result?.original),
      h(
        "footer",
        {},
        h("small", {}, t("trial.method", { count: result?.games ?? 0 })),
        h("button.plain", { "aria-disabled": done, onclick: () => done || this.#play() }, t("trial.more")),
      ),
    );
  }

  #choices() {
    const [setting, { forms, draft, game }] = [this.#setting, this.#bench];
    const counts = forms.player_counts.map((count) => [`${count}`, `${count}`]);
    const levels = forms.difficulties.map((level) => [level, t(`difficulty.${level}`)]);
    const shipped = ["standard", ...Object.keys(GAMES[game].packs ?? {})].map((pack) => [pack, t(`ui.cards.${pack}`)]);
    /** @param {Partial<typeof setting>} change */
    const choose = (change) => {
      Object.assign(setting, change);
      this.#result = null;
      this.#play();
    };
    return h(
      "div.trial-table",
      {},
      dropdown("trial-players", t("ui.players"), counts, `${setting.players}`, (n) => choose({ players: Number(n) })),
      dropdown("trial-level", t("ui.difficulty"), levels, setting.difficulty, (difficulty) => choose({ difficulty })),
      draft.file &&
        dropdown("trial-beside", t("trial.beside"), [["", draft.file], ...shipped], setting.beside, (beside) =>
          choose({ beside }),
        ),
    );
  }

  /** Add to the games so far. */
  async #play() {
    const [run, { beside, ...table }] = [{ progress: 0 }, this.#setting];
    [this.#run, this.#problem] = [run, ""];
    const isWanted = () => this.#run === run && !this.#screen.aborted;
    try {
      const original = beside ? (await ask("GetPack", { pack: beside })).data : this.#bench.draft.original;
      let started = 0;
      while (isWanted() && run.progress < 1 && (this.#result?.games ?? 0) < MOST_GAMES) {
        const answer = await ask("TryDraft", { draft: this.#pack, original, ...table, tally: this.#result?.tally });
        if (!isWanted()) return;
        started ||= performance.now(); // the first answer may have waited for Python to start
        run.progress = (performance.now() - started) / RUN_MS;
        this.#result = answer;
        this.dispatchEvent(new Event("change"));
      }
    } catch (problem) {
      if (isWanted()) this.#problem = /** @type {Error} */ (problem).message;
    }
    if (isWanted()) this.#run = null;
    this.dispatchEvent(new Event("change"));
  }
}

// The win-chance bar. The server runs ahead of the animation, so a figure waits until its position is on show.

import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { t } from "../text.js";
import { ask, isFinal } from "../transport/index.js";
import { percent, precision } from "./format.js";

const THROTTLE_MS = 400; // between requests, however fast the bots play
const RETRY_MS = 3000;

/**
 * @param {BoardState} state
 * @param {Omit<Api.WinChance, "revision">} outlook seat 0's
 */
export function drawChance({ table, components }, { chance, exact }) {
  const rough = !exact && components.pack;
  const { cooperative, drawSides } = GAMES[table.game];
  const [ourSide, theirSide] = drawSides(components);
  const [ours, theirs] = [percent(chance, exact), percent(1 - chance, exact)];
  const said = t(cooperative ? "ui.hint.chance.team" : "ui.hint.chance", { who: { seat: 0 }, percent: ours });
  return h(
    "div.chance",
    {
      role: "img",
      "aria-label": `${said} ${t(exact ? "ui.hint.exact" : rough ? "ui.hint.rough" : "ui.hint.estimate")}`,
      vars: { chance },
    },
    ourSide,
    h("b", {}, ours),
    h("small", {}, rough ? t("ui.estimate.rough") : precision(exact)),
    h("b.theirs", {}, theirs),
    theirSide,
    h("span.rope"),
  );
}

export class ChanceBar {
  /** Oldest first. @type {Api.WinChance[]} */
  #waiting = [];
  /** @type {Api.WinChance | undefined} */
  #shown;
  #askedFor = "";
  #busy = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {BoardState} state whose table is the last one that has been played out in full */
  draw(state) {
    const { table } = state;
    while (this.#waiting[0]?.revision <= table.revision) this.#shown = this.#waiting.shift();
    this.#request(table);
    return this.#shown && drawChance(state, this.#shown);
  }

  /** @param {Api.Snapshot} table */
  async #request({ id, revision, solving }) {
    const wanted = `${revision} ${solving}`;
    if (this.#busy || wanted === this.#askedFor) return;
    this.#busy = true;
    this.#askedFor = wanted;
    try {
      this.#waiting.push(await ask("GetChance", { table: id }));
    } catch (problem) {
      this.#shown = undefined; // better none than a stale one
      if (!isFinal(problem))
        setTimeout(() => {
          this.#askedFor = "";
          this.#redraw();
        }, RETRY_MS);
    }
    this.#redraw();
    setTimeout(() => {
      this.#busy = false;
      this.#redraw();
    }, THROTTLE_MS);
  }
}

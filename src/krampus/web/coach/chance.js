// The win-chance bar. The server runs ahead of the animation, so a figure waits until its position is on show.

import { request } from "../api.js";
import { art, token } from "../art.js";
import { h } from "../dom.js";
import { customPack } from "../labels.js";
import { t } from "../text.js";
import { percent, precision } from "./format.js";

const THROTTLE_MS = 400; // between requests, however fast the bots play

/** @typedef {{revision: number, chance: number, exact: boolean}} Outlook */

/**
 * A tug of war with Krampus.
 * @param {BoardState<unknown, unknown>} state
 * @param {{chance: number, exact: boolean}} outlook seat 0's
 */
export function drawChance({ table, components }, { chance, exact }) {
  const rough = !exact && customPack(components);
  const rivals = table.game === "sleigh";
  const [ours, theirs] = [percent(chance, exact), percent(1 - chance, exact)];
  const said = t(rivals ? "ui.hint.chance" : "ui.hint.chance.team", { who: { seat: 0 }, percent: ours });
  return h(
    "div.chance",
    {
      role: "img",
      "aria-label": `${said} ${t(exact ? "ui.hint.exact" : rough ? "ui.hint.rough" : "ui.hint.estimate")}`,
      vars: { chance },
    },
    rivals ? token("santa-face") : art("present"),
    h("b", {}, ours),
    h("small", {}, rough ? t("ui.estimate.rough") : precision(exact)),
    h("b.theirs", {}, theirs),
    token("krampus-face"),
    h("span.rope"),
  );
}

export class ChanceBar {
  /** Oldest first. @type {Outlook[]} */
  #waiting = [];
  /** @type {Outlook | undefined} */
  #shown;
  #askedFor = "";
  #busy = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {BoardState<unknown, unknown>} state whose table is the last one that has been played out in full */
  draw(state) {
    const { table } = state;
    while (this.#waiting[0]?.revision <= table.revision) this.#shown = this.#waiting.shift();
    this.#ask(table);
    return this.#shown && drawChance(state, this.#shown);
  }

  /** @param {Snapshot} table */
  async #ask({ id, revision, solving }) {
    const wanted = `${revision} ${solving}`;
    if (this.#busy || wanted === this.#askedFor) return;
    this.#busy = true;
    this.#askedFor = wanted;
    try {
      this.#waiting.push(await request("GET", `/tables/${id}/chance`));
    } catch {
      this.#shown = undefined; // better none than a stale one; the next move asks again
    }
    this.#redraw();
    setTimeout(() => {
      this.#busy = false;
      this.#redraw();
    }, THROTTLE_MS);
  }
}

// How many copies of a card are in its deck: one number, or one for each player count, difficulty or both.

import { h } from "../dom.js";
import { checkbox } from "../forms.js";
import { t } from "../text.js";
import { numberBox, stepper } from "./numbers.js";

/** @import { Slot } from "./fields.js" */

/** @param {unknown} copies */
const isByLevel = (copies) => typeof copies === "object" && !Array.isArray(copies);

/**
 * In full: a row for each difficulty, with a number for each player count.
 * @param {Api.Forms} forms
 * @param {any} copies
 * @returns {any[][]}
 */
function inFull({ difficulties, player_counts }, copies = 1) {
  const rows = difficulties.map((level) => (isByLevel(copies) ? copies[level] : copies));
  return rows.map((row) => (Array.isArray(row) ? row : player_counts.map(() => row)));
}

/**
 * The fewest and the most that some cards come to, over all the ways to play.
 * @param {Api.Forms} forms
 * @param {Studio.Data[]} cards
 */
export function copiesRange(forms, cards) {
  const each = cards.map(({ copies }) => inFull(forms, copies).flat());
  const totals = (each[0] ?? [0]).map((_, at) => each.reduce((sum, counts) => sum + (Number(counts[at]) || 0), 0));
  return [Math.min(...totals), Math.max(...totals)];
}

/** In a table of cards, copies that vary lead to the card. @param {Slot} slot */
export function copiesCell(slot) {
  const { bench, value, key } = slot;
  if (typeof value !== "object") return stepper(slot);
  const [least, most] = copiesRange(bench.forms, [{ copies: value }]);
  const [section, card] = key.split("/");
  const onclick = () => bench.show({ section, card }, "push", key);
  return h("button.quiet", { onclick }, t("studio.copies.range", { least, most }));
}

/** @param {Slot} slot */
export function drawCopies(slot) {
  const { bench, field, key, value, set } = slot;
  const { difficulties, player_counts } = bench.forms;
  const full = inFull(bench.forms, value);
  const byLevel = isByLevel(value);
  const byPlayers = Array.isArray(value) || (byLevel && Object.values(value).some(Array.isArray));

  /** What no longer varies keeps its middle number. @type {(rows: any[][], levels: boolean, players: boolean) => unknown} */
  const written = (rows, levels, players) => {
    const short = rows.map((row) => (players ? row : row[row.length >> 1]));
    return levels ? Object.fromEntries(difficulties.map((level, at) => [level, short[at]])) : short[short.length >> 1];
  };
  /** @type {(row: number, column: number) => Child} */
  const cell = (row, column) => {
    const own = `${key}/${row}/${column}`;
    const [level, count] = [t(`difficulty.${difficulties[row]}`), player_counts[column]];
    const label = t(byLevel ? (byPlayers ? "studio.copies.both" : "studio.copies.level") : "studio.copies.players", {
      level,
      count,
    });
    /** @param {unknown} number */
    const setOne = (number) => {
      const isHit = (/** @type {number} */ r, /** @type {number} */ c) =>
        (!byLevel || r === row) && (!byPlayers || c === column);
      const rows = full.map((counts, r) => counts.map((old, c) => (isHit(r, c) ? number : old)));
      bench.change((pack) => bench.edits.set(pack, slot.path, written(rows, byLevel, byPlayers)), own);
    };
    const one = {
      ...slot,
      field,
      key: own,
      label,
      value: full[row][column],
      attributes: { ...slot.attributes, id: own },
      set: setOne,
    };
    return h("td", {}, byPlayers ? numberBox(one) : stepper(one));
  };
  const table = () =>
    h(
      "table.copies-table",
      {},
      byPlayers &&
        h(
          "tr",
          {},
          h("th", { scope: "row" }, t("ui.players")),
          player_counts.map((count) => h("th", { scope: "col" }, count)),
        ),
      (byLevel ? difficulties : [null]).map((level, row) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, level ? t(`difficulty.${level}`) : t("studio.copies.row")),
          (byPlayers ? player_counts : [0]).map((_, column) => cell(row, column)),
        ),
      ),
    );
  const unfold = () => {
    bench.unfolded.add(key);
    bench.redraw();
    document.getElementById(`${key}/players`)?.focus();
  };
  const varies = byLevel || byPlayers;
  if (varies) bench.unfolded.add(key);
  return h(
    "div.copies",
    {},
    varies ? table() : stepper({ ...slot, attributes: { ...slot.attributes, id: `${key}/all` } }),
    bench.unfolded.has(key)
      ? h(
          "div",
          {},
          checkbox(`${key}/players`, t("studio.copies.by_players"), byPlayers, (on) => set(written(full, byLevel, on))),
          checkbox(`${key}/levels`, t("studio.copies.by_level"), byLevel, (on) => set(written(full, on, byPlayers))),
        )
      : h("button.quiet", { onclick: unfold }, t("studio.copies.vary")),
  );
}

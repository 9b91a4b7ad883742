// "Are the dice fair?": each player's rolls against what the odds lead one to expect.

import { notify, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { languages, t } from "../text.js";

const USUAL_SPREADS = 2; // about 19 results in 20 fall this close

/** @param {Omit<Api.LuckRow, "seat">} row */
function line({ key, rolls, got, expected, spread }) {
  const gap = got - expected;
  // Half a roll of slack, as counts are whole numbers.
  const verdict = Math.abs(gap) <= USUAL_SPREADS * spread + 0.5 ? "usual" : gap > 0 ? "high" : "low";
  const figure = expected.toLocaleString(languages().current, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const cells = [t("ui.luck.of", { got, rolls }), figure, t(`ui.luck.${verdict}`)];
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, t(key)),
    cells.map((cell) => h("td", {}, cell)),
  );
}

/**
 * @param {string} name whose rolls they are
 * @param {Omit<Api.LuckRow, "seat">[]} rows
 */
export function luckTable(name, rows) {
  const head = ["what", "got", "expected", "verdict"].map((column) =>
    h("th", { scope: "col" }, t(`ui.luck.${column}`)),
  );
  return (
    rows.length > 0 &&
    h("table.luck", {}, h("caption", {}, name), h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows.map(line)))
  );
}

/**
 * @param {Connection} connection
 * @param {Seat[]} seats
 */
export async function openLuck(connection, seats) {
  const history = await connection.history().catch(notify);
  if (!history) return;
  const tables = seats.map(({ label }, seat) =>
    luckTable(
      label,
      history.luck.filter((row) => row.seat === seat),
    ),
  );
  const body = [h("p", {}, t("ui.luck.intro")), history.luck.length ? tables : h("p", {}, t("ui.luck.none"))];
  openDialog(t("ui.luck"), h("div.prose", {}, body), { kind: "reading" });
}

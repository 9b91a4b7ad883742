// The end screen: the game's own scene, and where to go from here.

import { icon, picture } from "../art.js";
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { pageUrl } from "../navigation.js";
import { sound } from "../sound.js";
import { say, t } from "../text.js";

/** @import { TablePage } from "./page.js" */

/**
 * @param {TablePage} page
 * @param {boolean} [fresh] whether the end has only just come
 */
export function openEnding(page, fresh = true) {
  if (!page.state?.table.outcome) return;
  const { table } = page.state;
  const { outcome } = page.state.table;
  const { session } = page.connection;
  const { art, banner, headline, text, sound: loss = "lose", recap } = page.board.scene(page.state, outcome);
  async function rematch() {
    const id = session?.token ? (await session.send("Rematch", {}))?.id : table.rematch;
    if (id) session?.follow(id);
  }
  const label = t(table.rematch ? "ui.rematch.join" : "ui.rematch");
  const again = session
    ? (session.token || table.rematch) && h("button.gold", { autofocus: true, onclick: rematch }, label)
    : h("a.gold", { href: pageUrl(`new/${table.game}`), autofocus: true }, t("ui.play_for_real"));
  for (const open of document.querySelectorAll("dialog")) open.close();
  openDialog(
    outcome.reason === "abandoned" ? t("ui.abandoned") : headline,
    [
      h("p.verdict", {}, text || say(outcome.text)),
      h(
        "div.account",
        {},
        table.rematch && h("p.offered", {}, t("ui.rematch.offered")),
        table.note && h("p", {}, say(table.note)),
        recap,
      ),
      h(
        "div.buttons",
        {},
        again,
        table.id &&
          table.started &&
          h("a.plain.to-review", { href: pageUrl(`t/${table.id}?review`) }, icon("bulb"), t("ui.review.open")),
        h("a.plain", { href: pageUrl() }, t("ui.home")),
      ),
    ],
    { kind: "ending", banner: banner ?? picture(art || "scene-title") },
  );
  if (fresh) sound(outcome.winners.some((seat) => !table.seats[seat].bot) ? "win" : loss);
}

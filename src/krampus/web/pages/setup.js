// The set-up screen. It opens with the last game's choices, so that Start is always the next click.

import { goToTable, request } from "../api.js";
import { icon, picture } from "../art.js";
import { notify } from "../dialogs.js";
import { find, h, nodes } from "../dom.js";
import { mallSetup } from "../mall/setup.js";
import { recall } from "../memory.js";
import { sleighSetup } from "../sleigh/setup.js";
import { t } from "../text.js";

/** @param {GameName} game */
export async function showSetup(game) {
  /** @type {Games} */
  const games = await request("GET", "/games");
  const fields = h("div.fields");
  const length = h("p.length");
  const setup = game === "mall" ? mallSetup(games.mall, redraw) : sleighSetup(games.sleigh, redraw);

  function redraw() {
    const focused = document.activeElement;
    const again =
      focused instanceof HTMLInputElement && focused.type === "radio"
        ? `[name="${focused.name}"]:checked`
        : focused?.id && `#${focused.id}`;
    fields.replaceChildren(...nodes(setup.fields()));
    length.textContent = t("ui.about_minutes", { count: setup.minutes() });
    if (again) (find(again) ?? start).focus();
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (start.ariaDisabled === "true") return;
    start.ariaDisabled = "true";
    try {
      const body = { game, speed: recall("speed", "normal"), ...setup.finish() };
      goToTable(await request("POST", "/tables", { body }));
    } catch (problem) {
      notify(problem);
      start.ariaDisabled = "false";
    }
  }

  const start = h("button.gold.big", { type: "submit" }, t("ui.start"));
  document.title = `${t(`title.${game}`)} · ${t("title")}`;
  document.body.append(
    h(
      "main.setup",
      {},
      h(
        "div.banner",
        {},
        picture(`scene-${game}`),
        h("a.round", { href: "/", "aria-label": t("ui.home") }, icon("back")),
        h("h1", {}, t(`title.${game}`)),
      ),
      h("form", { onsubmit: submit }, fields, h("div.start", {}, length, start)),
    ),
  );
  redraw();
}

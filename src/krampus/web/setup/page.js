// The set-up screen. It opens with the last game's choices, so that Start is always the next click.

import { goToTable, request } from "../api.js";
import { icon, picture } from "../art.js";
import { notify } from "../dialogs.js";
import { find, h, nodes } from "../dom.js";
import { checkbox } from "../forms.js";
import { mallSetup } from "../mall/setup.js";
import { sleighSetup } from "../sleigh/setup.js";
import { readStored, store } from "../storage.js";
import { t } from "../text.js";
import { PackChooser } from "./packs.js";

/** @param {GameName} game */
export async function showSetup(game) {
  /** @type {Games} */
  const games = await request("GET", "/games");
  const fields = h("div.fields");
  const length = h("p.length");
  const packs = game === "mall" ? await new PackChooser(games.mall).restore() : null;
  const setup = packs ? mallSetup(packs, redraw) : sleighSetup(games.sleigh, redraw);

  let coach = readStored("setup.coach", true);
  const allowCoach = checkbox("coach", t("ui.coach.allow"), coach, (on) => (coach = on));

  const print = h(
    "button.plain",
    { id: "print", onclick: () => offerPrinting().catch(notify) },
    icon("printer"),
    t("ui.print"),
  );

  async function offerPrinting() {
    const cards = await packs?.ready();
    const { openPrinting } = await import("../print/dialog.js").catch(() =>
      Promise.reject(new Error(t("ui.unreachable"))),
    );
    openPrinting(game, cards);
  }

  function redraw() {
    const focused = document.activeElement;
    const again =
      focused instanceof HTMLInputElement && focused.type === "radio"
        ? `[name="${focused.name}"]:checked`
        : focused?.id && `#${focused.id}`;
    fields.replaceChildren(...nodes(setup.fields()), h("div.extras", {}, allowCoach, print));
    const count = setup.minutes();
    length.textContent = count ? t("ui.about_minutes", { count }) : "";
    if (again && !focused?.closest(".pack-chooser")) (find(again) ?? start).focus();
  }

  /** @param {boolean} byPhone with every seat left open */
  async function setTable(byPhone) {
    if (start.ariaDisabled === "true") return;
    start.ariaDisabled = "true";
    try {
      const cards = await packs?.ready();
      const { options, seats: chosen } = setup.finish();
      const seats = byPhone ? chosen.map(() => ({ open: true })) : chosen;
      const wait = seats.some((seat) => "open" in seat);
      const body = {
        game,
        speed: readStored("speed", "normal"),
        options: { ...options, pack: cards?.text },
        seats,
        wait,
        coach,
      };
      store("setup.coach", coach);
      goToTable(await request("POST", "/tables", { body }));
    } catch (problem) {
      notify(problem);
      start.ariaDisabled = "false";
    }
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    setTable(false);
  }

  const phones = h("button.plain.phones", { onclick: () => setTable(true) }, icon("phone"), t("ui.by_phone"));
  const start = h("button.gold.big", { type: "submit" }, t("ui.start"));
  document.title = `${t(`title.${game}`)} · ${t("title")}`;
  const banner = h(
    "div.banner",
    {},
    picture(`scene-${game}`),
    h("a.round", { href: "/", "aria-label": t("ui.home") }, icon("back")),
    h("h1", {}, t(`title.${game}`)),
  );
  const parts = [h("div.scroller", {}, banner, packs?.element, fields), h("div.start", {}, length, phones, start)];
  document.body.append(h("main.setup", {}, h("form", { onsubmit: submit }, parts)));
  redraw();
}

// The set-up screen. It opens with the last choices made, so that Start is always the next click.

import { icon, picture } from "../art.js";
import { notify } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { IN_BROWSER } from "../edition.js";
import { checkbox } from "../forms.js";
import { GAMES } from "../games.js";
import { explainInstalled, installedNote } from "../installed.js";
import { openingOf } from "../labels.js";
import { goToTable, pageUrl } from "../navigation.js";
import { openPrinting } from "../print/dialog.js";
import { readStored, store, storedSpeed, takeLessonPiece } from "../storage.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";
import { PackChooser } from "./packs.js";

/** Enter in a name goes on to the next name, and never starts the game. @param {KeyboardEvent} event */
function enterGoesOn({ key, target, isComposing }) {
  const names = [...document.querySelectorAll("input")].filter(
    (input) => input.matches(".name *") && input.offsetParent,
  );
  const at = names.indexOf(/** @type {HTMLInputElement} */ (target));
  if (key !== "Enter" || isComposing || at < 0) return;
  if (names[at + 1]) names[at + 1].focus();
  else names[at].blur(); // which puts a phone's keyboard away
}

/** @param {string} game */
export async function showSetup(game) {
  const { packs: shipped, loadSetup, solvable, challenges } = GAMES[game];
  const [{ [game]: components }, createForm] = await Promise.all([ask("GetGames", {}), loadSetup()]);
  const learnt = takeLessonPiece(game);
  if (learnt && shipped) store("setup.cards", "standard"); // which have that piece
  const packs = shipped && (await new PackChooser(components, shipped).restore());
  const form = createForm(packs ?? { components, isStandard: true });
  const address = pageUrl(`new/${game}`);
  const query = new URLSearchParams(location.search);
  challenges.preset(form.choices, query, learnt);
  // The choices are stored from here on, and a reload must not set them back.
  if (!query.has("cards")) history.replaceState(history.state, "", address);
  let coach = readStored("setup.coach", true);
  let starting = false;

  async function print() {
    if (IN_BROWSER && packs?.isOwn) return explainInstalled("ui.installed.printing");
    openPrinting(game, await packs?.ready(), form.printed?.());
  }

  /** @param {boolean} allOpen whether every seat is left open, to be taken from a phone */
  async function start(allOpen) {
    if (starting) return;
    starting = true;
    try {
      const pack = (await packs?.ready())?.text;
      const { options, seats: chosen } = form.finish();
      const seats = allOpen ? chosen.map(() => ({ open: true })) : chosen;
      const [wait, speed] = [seats.some((seat) => "open" in seat), storedSpeed()];
      goToTable(await ask("NewTable", { game, speed, options: { ...options, pack }, seats, wait, coach }));
    } catch (problem) {
      notify(problem);
      starting = false;
    }
  }

  const { element, redraw } = mount(() => {
    const home = h("a.round", { href: pageUrl(), "aria-label": t("ui.home") }, icon("back"));
    const { art, isOwn, tale } = openingOf(game, packs?.components ?? components);
    const banner = h("div.banner", { class: isOwn && "whole" }, picture(art), home, h("h1", {}, t(`title.${game}`)));
    const extras = h(
      "div.extras",
      {},
      checkbox("coach", t("ui.coach.allow"), coach, (on) => (coach = on)),
      h("button.plain", { id: "print", onclick: () => print().catch(notify) }, icon("printer"), t("ui.print")),
    );
    const notes = IN_BROWSER && [installedNote("ui.installed.phones"), solvable && installedNote("ui.installed.exact")];
    const count = form.minutes();
    store("setup.coach", coach);
    store(`setup.${game}`, form.choices);
    return h(
      "form",
      { onsubmit: () => {}, onkeydown: enterGoesOn },
      h("div.scroller", {}, banner, packs?.draw(), h("div.fields", {}, tale, form.draw(), extras, notes)),
      h(
        "div.start",
        {},
        h("p.length", {}, count && t("ui.about_minutes", { count })),
        !IN_BROWSER && h("button.plain.phones", { onclick: () => start(true) }, icon("phone"), t("ui.by_phone")),
        h("button.gold.big", { onclick: () => start(false), "aria-disabled": starting }, t("ui.start")),
      ),
    );
  });
  packs?.addEventListener("change", redraw);
  document.title = `${t(`title.${game}`)} · ${t("title")}`;
  document.body.append(h("main.setup", {}, element));
}

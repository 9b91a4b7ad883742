// How the race began: Krampus meddles with the sleigh, and it bolts and spills its gifts.

import { art, picture } from "../art.js";
import { h } from "../dom.js";
import { openingDue, playCutscene } from "../table/cutscene.js";
import { t } from "../text.js";

const SHOTS = [
  { name: "eve", ms: 2600, sound: "jingle" },
  { name: "meddle", ms: 3000, sound: "krampus" },
  { name: "bolt", ms: 2600, sound: "spring" },
  { name: "spill", ms: 3000, sound: "gift" },
  { name: "rivals", ms: 3200, sound: "bell" },
];
const REPRISE = [
  { ...SHOTS[2], ms: 2000 },
  { ...SHOTS[4], ms: 2200 },
];

/** @param {SleighState} state */
export function opening(state) {
  const due = openingDue(state, "sleigh");
  if (!due) return undefined;
  const shots = (due === "full" ? SHOTS : REPRISE).map((shot) => ({
    ...shot,
    picture: drawStage(state),
    title: shot.name === "rivals" ? t("sleigh.opening.title") : undefined,
    caption: t(`sleigh.opening.${shot.name === "rivals" ? state.table.options.variant : shot.name}`),
  }));
  return playCutscene(state, "sleigh-opening", shots);
}

/** Every shot has the whole cast, and opening.css moves them. @param {SleighState} state */
function drawStage({ view, table }) {
  const rival = (/** @type {string} */ name, /** @type {number} */ seat) =>
    h("span.rival", { "data-seat": seat }, art(name), h("b.one-line", {}, table.seats[seat].label));
  return h(
    "div.sabotage",
    {},
    picture("scene-village"),
    h(
      "div.diorama",
      {},
      h("span.full-moon"),
      h("span.workshop", {}, art("north-pole")),
      h(
        "div.street",
        {},
        view.houses.map((_, at) =>
          h("span.cottage", { vars: { at } }, art("house"), h("span.dropped", {}, art("present"))),
        ),
      ),
      h("span.coil", {}, art("face-spring")),
      rival("santa", 0),
      rival("krampus", 1),
      h("span.runaway", {}, h("span.load", {}, art("present"), art("present"), art("present")), art("sleigh")),
    ),
  );
}

// The sleigh race's board: what it shows, and what it explains.

import { art } from "../art.js";
import { h, range } from "../dom.js";
import { heading } from "../table/controls.js";
import { t } from "../text.js";
import { drawController } from "./controller.js";
import { effects } from "./effects.js";
import { endingScene } from "./ending.js";
import { contents, drawMap, spaceName } from "./map.js";
import { opening } from "./opening.js";
import { FACES } from "./score.js";
import { drawTray } from "./tray.js";

/** @type {Board<SleighState>} */
export const board = {
  draw: (state) => ({
    board: state.screen === "controller" ? drawController(state) : drawMap(state),
    players: drawLegend(),
    controls: drawTray(state),
  }),

  opening,

  // The music sours as Krampus nears a win.
  tension: ({ view: { scores, rider, aboard }, components }) =>
    Math.min(1, (scores[1] + (rider === 1 ? (1 + aboard) / 2 : 0)) / components.to_win[1]),

  explain(state, subject) {
    const { view, components, table } = state;
    const [kind, which] = subject.split(":");
    const number = Number(which);
    const goal = h("p", {}, t(`ui.goal.${table.options.variant}`));
    if (kind === "key") return { body: [heading("face-wild", t("ui.dice_key")), drawLegend(), goal] };
    if (kind === "score") {
      return {
        body: [heading(FACES[number], t("ui.score", { who: { seat: number }, count: view.scores[number] })), goal],
      };
    }
    if (kind === "die") {
      const { face } = view.dice[number];
      const about = face ? t(`ui.about.${face}`) : t("ui.about.dice");
      return { body: [heading(`face-${face ?? "wild"}`, t(face ? `ui.face.${face}` : "ui.dice")), h("p", {}, about)] };
    }
    const owner = components.poles.indexOf(number);
    const things = contents(state, number);
    const drawing =
      owner >= 0
        ? owner
          ? "south-pole"
          : "north-pole"
        : view.sleigh === number
          ? "sleigh"
          : view.gifts.includes(number)
            ? "present"
            : "face-footprint";
    return {
      body: [
        heading(drawing, spaceName(components, number)),
        owner >= 0 && h("p", {}, t("ui.pole", { who: { seat: owner } })),
        things.length > 0 && h("p", {}, things.join(" ")),
        view.sleigh === number &&
          h("p", {}, t(view.rider === null ? "ui.about.empty_sleigh" : "ui.about.ridden_sleigh")),
        view.gifts.includes(number) && h("p", {}, t("ui.about.gift")),
      ],
    };
  },

  effects,

  scene: endingScene,

  partsOf({ view }, action) {
    const [kind, which] = action.split(":");
    if (kind === "keep") return [...which.replace("none", "")].map((die) => `.die:nth-child(${die})`);
    if (which) return [`.spot[data-space="${which}"]`];
    return ["board", "take", "eject"].includes(kind) ? [`.spot[data-space="${view.sleigh}"]`] : [];
  },

  pickFor({ picks, offers }, { options: [best], next }) {
    const keep = offers.find((offer) => offer.id === best.id && !offer.then)?.keep;
    for (const at of [0, 1, 2]) picks[`die${at}`] = keep?.[at] ? "keep" : "roll";
    [picks.move] = (next ?? best).id.split(":");
  },

  events: { dealing: ["gift_placed"], highlights: ["ejected", "took", "banked", "boarded"] },
};

/** The dice at a glance, where there is room for it. */
function drawLegend() {
  const rows = /** @type {const} */ ([
    ["footprint", 1, "move"],
    ["sleigh", 1, "push"],
    ["sleigh", 2, "board"],
    ["hand", 2, "take"],
    ["spring", 3, "eject"],
    ["wild", 1, "wild"],
  ]);
  return h(
    "ul.legend",
    {},
    rows.map(([face, count, use]) =>
      h(
        "li",
        {},
        h(
          "span.faces",
          {},
          range(count).map(() => art(`face-${face}`)),
        ),
        t(`ui.legend.${use}`),
      ),
    ),
  );
}

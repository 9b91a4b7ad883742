// The sleigh race's board: what it shows, what it explains, and how its events play out.

import { art, token } from "../art.js";
import { find, h, range } from "../dom.js";
import { heading } from "../table/controls.js";
import { boxOf, fly, glide, hide, playSound, pop, shake, tumble } from "../table/motion.js";
import { t } from "../text.js";
import { contents, drawMap, FACES, spaceName } from "./map.js";
import { drawTray } from "./tray.js";

const SLEIGH = '.board [data-piece="sleigh"]';
/** @param {number} seat */
const walker = (seat) => `.board [data-piece="walker-${seat}"]`;
/** @param {number} space */
const spot = (space) => find(`.spot[data-space="${space}"]`);
/** @param {number} seat */
const haul = (seat) => boxOf(find(`.score[data-seat="${seat}"]`));

/**
 * A box of a piece's size, in the middle of a space.
 * @param {string} selector
 * @param {number} space
 */
function passing(selector, space) {
  const [piece, place] = [boxOf(find(selector)), boxOf(spot(space))];
  if (!piece || !place) return null;
  return new DOMRect(
    place.x + (place.width - piece.width) / 2,
    place.y + (place.height - piece.height) / 2,
    piece.width,
    piece.height,
  );
}

/** @type {{[Type in keyof Sleigh.Events]?: (event: Sleigh.Events[Type], redraw: () => void) => Promise<unknown>}} */
const effects = {
  rolled({ kept, beat }, redraw) {
    playSound("dice");
    redraw();
    const thrown = [...document.querySelectorAll(".die .cube")].filter((_, at) => kept[at] === "-");
    return Promise.all(thrown.map((die, at) => tumble(die, Math.min(beat, 420 + 50 * at))));
  },
  moved({ seat, kind, route, beat }, redraw) {
    const piece = kind === "walk" ? walker(seat) : SLEIGH;
    playSound(kind === "walk" ? "step" : "jingle");
    return glide(piece, redraw, beat, { via: route.slice(1, -1).map((space) => passing(piece, space)) });
  },
  boarded({ beat }, redraw) {
    playSound("jingle");
    redraw();
    return pop(find(SLEIGH), beat);
  },
  async took({ seat, space, scored, beat }, redraw) {
    playSound("gift");
    const from = boxOf(spot(space)?.querySelector(".presents") ?? null) ?? haul(1 - seat);
    await fly(art("present"), [from, boxOf(spot(space)), scored ? haul(seat) : boxOf(find(SLEIGH))], beat * 0.8);
    redraw();
  },
  async banked({ seat, beat }, redraw) {
    playSound("gift");
    await fly(art("present"), [boxOf(find(SLEIGH)), haul(seat)], beat * 0.7);
    redraw();
  },
  async ejected({ rider, beat }, redraw) {
    playSound("spring");
    const from = boxOf(find(`${SLEIGH} .token`));
    redraw();
    const landing = find(walker(rider));
    shake(find(SLEIGH), beat / 2);
    await Promise.all([fly(token(FACES[rider]), [from, boxOf(landing)], beat, 720), hide(landing, beat)]);
  },
  dice_lost({ beat }, redraw) {
    redraw();
    return shake(find(".dice"), beat / 2);
  },
};

/** @type {Board<SleighState>} */
export const board = {
  draw: (state) => ({ board: drawMap(state), players: drawLegend(), controls: drawTray(state) }),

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

  scene: (_, { winners: [winner] }) => ({
    art: winner === undefined ? "" : winner ? "scene-krampus" : "scene-santa",
    headline: winner === undefined ? "" : t("ui.sleigh.won", { who: { seat: winner } }),
  }),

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

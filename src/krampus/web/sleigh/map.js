// The night map: its spaces, the houses and their gifts, the sleigh and the two rivals.

import { art, picture, token } from "../art.js";
import { h, svg } from "../dom.js";
import { playedByBot } from "../multiplayer/presence.js";
import { say, t } from "../text.js";
import { diceActions, litMoves, moveKinds } from "./choices.js";
import { houseArt, housesAt } from "./houses.js";
import { drawScore, FACES } from "./score.js";

const COLUMNS = 4;

/**
 * A space's centre, in hundredths of the map with north at the top. Most screens lay it on its side.
 * @param {Sleigh.Components} components
 * @param {number} space
 */
function centre({ rows }, space) {
  const row = rows.findIndex((spaces) => spaces.includes(space));
  const column = rows[row].indexOf(space) + (COLUMNS - rows[row].length) / 2;
  return { x: (100 * (column + 0.5)) / COLUMNS, y: (100 * (row + 0.5)) / rows.length };
}

/**
 * @param {Sleigh.Components} components
 * @param {number} space
 */
export function spaceName({ poles }, space) {
  return t(poles.includes(space) ? `space.${space}` : "space", { space });
}

/**
 * How many gifts can be taken from a space.
 * @param {SleighState} state
 * @param {number} space
 */
export function giftsAt({ view, components: { poles, stealing } }, space) {
  if (stealing && poles.includes(space)) return view.scores[poles.indexOf(space)];
  return view.gifts.filter((gift) => gift === space).length;
}

/**
 * What stands on a space, as sentences.
 * @param {SleighState} state
 * @param {number} space
 */
export function contents(state, space) {
  const { view } = state;
  const count = giftsAt(state, space);
  return [
    count > 0 && t("ui.here.gifts", { count }),
    ...housesAt(view, space),
    view.sleigh === space &&
      (view.rider === null ? t("ui.here.sleigh") : t("ui.here.rider", { who: { seat: view.rider } })),
    view.sleigh === space && view.aboard > 0 && t("ui.here.aboard", { count: view.aboard }),
    ...view.players.map((at, seat) => at === space && view.rider !== seat && t("ui.here.walker", { who: { seat } })),
  ].filter((sentence) => sentence !== false);
}

/**
 * On a TV, every move that a person could now make on their phone.
 * @param {SleighState} state
 */
function movesElsewhere({ screen, table, offers, event }) {
  const choosing = screen === "tv" && !event && table.to_act !== null && !playedByBot(table.seats[table.to_act]);
  return choosing && !offers.length ? diceActions({ offers: /** @type {Sleigh.Offer[]} */ (table.legal) }) : [];
}

/** @param {SleighState} state */
export function drawMap(state) {
  const { view, components, table } = state;
  const moves = [...litMoves(state), ...movesElsewhere(state)];
  const paths = components.paths.map(([one, other]) => {
    const [from, to] = [centre(components, one), centre(components, other)];
    return svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  });
  /** @type {(name: string, space: number, drawing: Child, more?: unknown) => HTMLElement} */
  const piece = (name, space, drawing, more) =>
    h("span.piece", { "data-key": name, "data-piece": name, class: more, vars: centre(components, space) }, drawing);
  /** @param {number} seat */
  const rival = (seat) => token(FACES[seat], { class: view.seat === seat && !table.outcome && "active" });
  /** @param {number} space */
  const piecesAt = (space) =>
    view.players.filter((at, seat) => at === space && view.rider !== seat).length + Number(view.sleigh === space);
  /** @param {number} space */
  const built = (space) => components.poles.includes(space) || view.houses.some((house) => house.space === space);

  return h(
    "div.map",
    {},
    picture("scene-valley"),
    h(
      "div.terrain",
      {},
      svg(
        "svg",
        { class: "paths", viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
        ...paths,
      ),
      components.rows.flat().map((space) =>
        drawSpace(
          state,
          space,
          moves.filter((move) => move.space === space),
          piecesAt(space) > 0,
        ),
      ),
      h("button.key.plain", { "data-explain": "key", "aria-label": t("ui.dice_key") }, h("b", {}, "?")),
      drawScore(state, 0),
      drawScore(state, 1),
      piece(
        "sleigh",
        view.sleigh,
        [
          view.rider !== null && rival(view.rider),
          view.aboard > 0 && h("span.cargo", {}, art("present"), h("b", {}, view.aboard)),
          art("sleigh"),
        ],
        built(view.sleigh) && "aloft",
      ),
      view.players.map(
        (space, seat) =>
          view.rider !== seat &&
          piece(`walker-${seat}`, space, rival(seat), [
            (piecesAt(space) > 1 || built(space)) && "aside",
            space === view.sleigh && built(space) && "below",
            components.poles.includes(space) && "at-pole",
          ]),
      ),
    ),
  );
}

/**
 * @param {SleighState} state
 * @param {number} space
 * @param {import("./choices.js").DiceAction[]} moves those that end here
 * @param {boolean} occupied
 */
function drawSpace(state, space, moves, occupied) {
  const { view, components, offers } = state;
  const move = offers.length ? moves[0] : undefined;
  const gifts = giftsAt(state, space);
  const houses = view.houses.filter((house) => house.space === space);
  const pole = components.poles.indexOf(space);
  const attempt = moveKinds(state).lit ?? (view.rider === view.seat ? "ride" : "walk");
  return h(
    "button.spot",
    {
      "data-space": space,
      "data-explain": `space:${space}`,
      "data-act": move?.act,
      "data-why": !move && offers.length ? `${attempt}:${space}` : null,
      "aria-label": [`${move ? say(move.text) : spaceName(components, space)}.`, ...contents(state, space)].join(" "),
      "aria-description": t("ui.next_to", {
        spaces: components.paths.flatMap((ends) => (ends.includes(space) ? ends.filter((end) => end !== space) : [])),
      }),
      class: [pole >= 0 && "pole", occupied && "occupied", moves.length > 0 && "reachable"],
      vars: centre(components, space),
    },
    houses.length > 0 && h("span.houses", { "data-count": Math.min(4, houses.length) }, houses.map(houseArt)),
    pole >= 0 ? art(pole ? "south-pole" : "north-pole") : h("span.number", {}, space),
    gifts > 0 && h("span.presents", {}, art("present"), gifts > 1 && h("b", {}, gifts)),
    moves.map(({ kind }) => h("span.how", {}, art(kind === "walk" ? "face-footprint" : "face-sleigh"))),
  );
}

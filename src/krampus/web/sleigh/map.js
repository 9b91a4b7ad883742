// The night map: its spaces, the gifts, the sleigh and the two rivals.

import { art, icon, picture, token } from "../art.js";
import { h, range, svg } from "../dom.js";
import { seatBadge, seatNote } from "../multiplayer/presence.js";
import { say, t } from "../text.js";
import { diceActions, moveKinds } from "./choices.js";

export const FACES = ["santa-face", "krampus-face"];
const COLUMNS = 4;

/**
 * A space's centre, in hundredths of the map.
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
function giftsAt({ view, components: { poles, stealing } }, space) {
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
    view.sleigh === space &&
      (view.rider === null ? t("ui.here.sleigh") : t("ui.here.rider", { who: { seat: view.rider } })),
    view.sleigh === space && view.aboard > 0 && t("ui.here.aboard", { count: view.aboard }),
    ...view.players.map((at, seat) => at === space && view.rider !== seat && t("ui.here.walker", { who: { seat } })),
  ].filter((sentence) => sentence !== false);
}

/** @param {SleighState} state */
export function drawMap(state) {
  const { view, components, table } = state;
  const { lit } = moveKinds(state);
  const moves = diceActions(state).filter((action) => action.kind === lit);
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
  const crowded = (/** @type {number} */ space) => piecesAt(space) > 1 || components.poles.includes(space);

  return h(
    "div.map",
    {},
    picture("night-map", true),
    svg(
      "svg",
      { class: "paths", viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      ...paths,
    ),
    components.rows.flat().map((space) =>
      drawSpace(
        state,
        space,
        moves.find((move) => move.space === space),
        piecesAt(space) > 0,
      ),
    ),
    h("button.key.plain", { "data-explain": "key" }, t("ui.dice_key")),
    view.scores.map((score, seat) => drawScore(state, seat, score)),
    piece("sleigh", view.sleigh, [
      view.rider !== null && rival(view.rider),
      view.aboard > 0 && h("span.cargo", {}, art("present"), h("b", {}, view.aboard)),
      art("sleigh"),
    ]),
    view.players.map(
      (space, seat) => view.rider !== seat && piece(`walker-${seat}`, space, rival(seat), crowded(space) && "aside"),
    ),
  );
}

/**
 * @param {SleighState} state
 * @param {number} space
 * @param {import("./choices.js").DiceAction | undefined} move
 * @param {boolean} occupied
 */
function drawSpace(state, space, move, occupied) {
  const { view, components, offers } = state;
  const gifts = giftsAt(state, space);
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
      class: [pole >= 0 && "pole", occupied && "occupied"],
      vars: centre(components, space),
    },
    pole >= 0 ? art(pole ? "south-pole" : "north-pole") : h("span.number", {}, space),
    gifts > 0 && h("span.presents", {}, art("present"), gifts > 1 && h("b", {}, gifts)),
    move && h("span.how", {}, art(move.kind === "walk" ? "face-footprint" : "face-sleigh")),
  );
}

/**
 * @param {SleighState} state
 * @param {number} seat
 * @param {number} score
 */
function drawScore({ table, view, components }, seat, score) {
  const { label } = table.seats[seat];
  const note = seatNote(table.seats[seat]);
  const hints = table.hints[seat] > 0 && t("ui.hint.had", { count: table.hints[seat] });
  return h(
    "button.score",
    {
      "data-seat": seat,
      "data-explain": `score:${seat}`,
      "aria-label":
        t("ui.score", { who: { seat }, count: score }) + (note && ` (${note})`) + (hints ? `. ${hints}` : ""),
      class: view.seat === seat && !table.outcome && "active",
    },
    h(
      "span.name",
      {},
      h("b.one-line", {}, label),
      note && h("small", {}, note),
      hints && h("span.hints", { title: hints }, icon("bulb"), table.hints[seat]),
    ),
    h(
      "span.haul",
      {},
      h("b", {}, score),
      score <= components.to_win[seat] && h("small", {}, t("ui.to_win", { count: components.to_win[seat] })),
      range(score).map(() => art("present")),
    ),
    seatBadge(table.seats[seat]),
  );
}

// In place of the map, on a phone beside a TV: the score, and a big button for each space that a move can end on.

import { art, token } from "../art.js";
import { h } from "../dom.js";
import { say, t } from "../text.js";
import { litMoves } from "./choices.js";
import { contents, giftsAt } from "./map.js";
import { drawScore, FACES } from "./score.js";

/** @param {SleighState} state */
export function drawController(state) {
  const { view } = state;
  const moves = litMoves(state);
  const pad = moves.length
    ? h(
        "div.destinations",
        { "data-key": "destinations", vars: { columns: Math.ceil(Math.sqrt(moves.length)) } },
        moves.map((move) => drawDestination(state, move)),
      )
    : h(
        "div.whereabouts",
        { "data-key": "whereabouts" },
        h("span.carriage", {}, view.rider !== null && token(FACES[view.rider]), art("sleigh")),
        h(
          "p",
          {},
          view.rider === null ? t("ui.sleigh.empty") : t("ui.sleigh.ridden", { who: { seat: view.rider } }),
          view.aboard > 0 && [" ", t("ui.here.aboard", { count: view.aboard })],
        ),
      );
  return h("div.race-pad", {}, drawScore(state, 0), drawScore(state, 1), pad);
}

/**
 * @param {SleighState} state
 * @param {import("./choices.js").DiceAction} move
 */
function drawDestination(state, { space = 0, act, text }) {
  const { view, components } = state;
  const pole = components.poles.indexOf(space);
  return h(
    "button.destination",
    { "data-act": act, "data-space": space, "aria-label": [`${say(text)}.`, ...contents(state, space)].join(" ") },
    pole >= 0 ? art(pole ? "south-pole" : "north-pole") : h("b", {}, space),
    giftsAt(state, space) > 0 && art("present"),
    view.sleigh === space && art("sleigh"),
    view.players.map((at, seat) => at === space && view.rider !== seat && token(FACES[seat])),
  );
}

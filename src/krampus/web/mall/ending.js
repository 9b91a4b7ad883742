// How a game of the mall ends.

import { token } from "../art.js";
import { h } from "../dom.js";
import { say, t } from "../text.js";
import { soundIn } from "./gentle.js";
import { pieceOf } from "./pieces.js";
import { drawList, standing } from "./team.js";

/** @type {Board<MallState>["scene"]} */
export function scene(state, { reason }) {
  const { story, gentle } = state.components;
  const { art, title, text } = story[reason] ?? { art: gentle ? story.opening.art : "", title: "", text: "" };
  const usual = t(reason === "gifts" ? "ui.mall.won" : gentle ? "ui.mall.lost.gentle" : "ui.mall.lost");
  const sound = soundIn(state.components, "lose");
  return { art, headline: say(title) || usual, text: say(text), sound, recap: drawRecap(state) };
}

/**
 * How far each shopper got, for the end screen.
 * @param {MallState} state
 */
function drawRecap(state) {
  const shoppers = state.table.seats.map(({ label }, seat) =>
    h(
      "div",
      { role: "img", "aria-label": `${label}. ${standing(state, seat)}` },
      token(pieceOf(state, seat).art),
      drawList(state, seat),
    ),
  );
  return h("div.recap", {}, shoppers);
}

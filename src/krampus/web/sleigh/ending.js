// The end of a race: the village as it was left, and who left it so.

import { picture, token } from "../art.js";
import { h } from "../dom.js";
import { t } from "../text.js";
import { houseArt } from "./houses.js";
import { FACES } from "./score.js";

/**
 * @param {SleighState} state
 * @param {Api.Ending} outcome
 * @returns {Scene}
 */
export function endingScene({ view }, { winners: [winner] }) {
  const art = winner === undefined ? "scene-sleigh" : winner ? "scene-krampus" : "scene-santa";
  const rivals = view.scores.map((count, seat) =>
    h(
      "li",
      { class: seat === winner && "winner" },
      token(FACES[seat]),
      h("span", {}, t(`ui.sleigh.${seat ? "darkened" : "lit"}${count ? "" : ".none"}`, { who: { seat }, count })),
    ),
  );
  return {
    art,
    banner: h("div.picture.village", {}, picture(art), h("div.street", {}, view.houses.map(houseArt))),
    headline: winner === undefined ? "" : t("ui.sleigh.won", { who: { seat: winner } }),
    recap: h("ul.rivals", {}, winner ? rivals.reverse() : rivals),
  };
}

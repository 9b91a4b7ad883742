// The mall's board: six shopfronts round a lobby.

import { h } from "../dom.js";
import { t } from "../text.js";
import { perform } from "./effects.js";
import { explain } from "./explain.js";
import { drawLobby } from "./lobby.js";
import { drawStore } from "./stores.js";
import { drawHand, drawRecap, drawTeam } from "./team.js";

/** @type {Board<MallView, MallComponents>} */
export const board = {
  draw(state) {
    const { hour, stores } = state.view;
    return {
      board: h(
        "div.plan",
        { vars: { "dusk-level": (hour - 1) / 11 } },
        stores.map((_, at) => drawStore(state, at + 1)),
        drawLobby(state),
      ),
      players: drawTeam(state),
      controls: drawHand(state),
    };
  },
  explain,
  perform,
  scene: (state, { reason }) => ({
    art: { gifts: "scene-dawn", portal: "scene-portal" }[reason] ?? "scene-midnight",
    headline: t(reason === "gifts" ? "ui.mall.won" : "ui.mall.lost"),
    recap: drawRecap(state),
  }),
};

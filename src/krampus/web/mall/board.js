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
  draw(moment) {
    const { hour, stores } = moment.view;
    return {
      board: h(
        "div.plan",
        { vars: { "dusk-level": (hour - 1) / 11 } },
        stores.map((_, at) => drawStore(moment, at + 1)),
        drawLobby(moment),
      ),
      players: drawTeam(moment),
      controls: drawHand(moment),
    };
  },
  explain,
  perform,
  scene: (moment, { reason }) => ({
    art: { gifts: "scene-dawn", portal: "scene-portal" }[reason] ?? "scene-midnight",
    headline: t(reason === "gifts" ? "ui.mall.won" : "ui.mall.lost"),
    recap: drawRecap(moment),
  }),
};

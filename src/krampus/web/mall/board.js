// The mall's board: six shopfronts round a lobby.

import { h } from "../dom.js";
import { playedByBot } from "../multiplayer/presence.js";
import { t } from "../text.js";
import { drawController } from "./controller.js";
import { effects } from "./effects.js";
import { scene } from "./ending.js";
import { explain } from "./explain.js";
import { focusOf } from "./focus.js";
import { drawingIn } from "./gentle.js";
import { drawHand } from "./hand.js";
import { drawLobby } from "./lobby.js";
import { drawMap } from "./map.js";
import { opening } from "./opening.js";
import { LOBBY } from "./pieces.js";
import { drawStore } from "./stores.js";
import { drawTeam } from "./team.js";
import { answerTeam, drawCall, drawTalk } from "./teammates.js";

/** @param {MallState} state */
function drawPlan(state) {
  const { hour, stores } = state.view;
  const focus = focusOf(state);
  return h(
    "div.plan",
    { class: focus.shown === LOBBY ? "overview" : "close-up", vars: { "dusk-level": (hour - 1) / 11 } },
    stores.map((_, at) => drawStore(state, at + 1, focus.shown === at + 1)),
    drawLobby(state),
    drawMap(state, focus),
  );
}

/** @type {Board<MallState>} */
export const board = {
  draw(state) {
    const { connection, table } = state;
    // With a bot at the table, its room is kept, so that the board does not jump at every word.
    const talk =
      connection &&
      h("div.talk-place", { class: table.id && table.seats.some(playedByBot) && "kept" }, drawTalk(state));
    return {
      board: state.screen === "controller" ? drawController(state) : drawPlan(state),
      players: [drawTeam(state), talk],
      controls: connection && [h("div.call-place", { "data-key": "call" }, drawCall(state)), drawHand(state)],
    };
  },
  explain,
  effects,
  opening,
  scene,
  command: answerTeam,
  tension: ({ view, components }) => (components.gentle ? 0 : (view.hour - 1) / 11),
  autoplayPrompt: ({ view: { phase }, components }) =>
    phase === "monsters" || phase === "krampus"
      ? { art: drawingIn(components, "krampus-face"), text: t(`mall.phase_began.${phase}`) }
      : null,

  partsOf({ view }, action) {
    const [kind, which, friend] = action.split(":");
    const here = `.store[data-store="${view.shoppers[view.seat].place}"]`;
    if (kind === "play" || kind === "give") {
      return [`.hand [data-key="${CSS.escape(which)}"]`, ...(friend ? [`.shopper[data-seat="${friend}"]`] : [])];
    }
    /** @type {Record<string, string[]>} */
    const parts = {
      enter: [`.store[data-store="${which}"] .door`],
      space: [`${here} .space[data-space="${which}"]`],
      attack: [`${here} .slot[data-slot="${which}"]`],
      leave: [".lobby .floor"],
      rescue: [".lobby .portal"],
    };
    return parts[kind] ?? [];
  },

  pickFor({ picks }) {
    delete picks.look;
  },

  artOf({ components }, action) {
    const [kind, item] = action.split(":");
    return kind === "play" || kind === "give" ? components.items[item].art : undefined;
  },

  events: {
    dealing: ["list_dealt"],
    consequences:
      "entered monster_defeated store_cleared gift_gained wounded captured rescued hour_struck hour_warded".split(" "),
    rewards: ["gift_gained"],
    highlights: ["captured", "gift_gained", "rescued", "hour_struck", "wounded"],
  },
};

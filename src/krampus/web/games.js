// One entry a game. Shared code asks the entry, and never names a game.

import { art, loadStyle, token } from "./art.js";
import { challenges as mallChallenges } from "./mall/challenges.js";
import { drawingIn } from "./mall/gentle.js";
import { drawGifts } from "./mall/gifts.js";
import { drawKit } from "./mall/kits.js";
import { unlessLeft } from "./navigation.js";
import { challenges as sleighChallenges } from "./sleigh/challenges.js";

/** @type {Record<string, Game>} */
export const GAMES = {
  mall: {
    cooperative: true,
    emblem: "krampus-face",
    packs: { "little-ones": "teddy", rauhnaechte: "perchta" },
    challenges: mallChallenges,
    seating: { heading: "ui.shoppers", freePieces: true, chooseFirst: true, drawList: drawGifts, drawKit },
    opening: (/** @type {Partial<Mall.Components>} */ { story }) => story?.opening,
    describe: ({ difficulty, always_hunt }) => [`difficulty.${difficulty}`, ...(always_hunt ? ["ui.house_rules"] : [])],
    drawSides: (/** @type {Mall.Components} */ mall) => [art("present"), token(drawingIn(mall, "krampus-face"))],
    loadSetup: async () => (await unlessLeft(import("./mall/setup.js"))).createForm,
    loadBoard: async () => (await unlessLeft(import("./mall/board.js"))).board,
  },
  sleigh: {
    cooperative: false,
    solvable: true,
    emblem: "santa-face",
    challenges: sleighChallenges,
    seating: { heading: "ui.rivals" },
    describe: ({ variant, movement }) => [`variant.${variant}`, ...(movement === "up-to" ? ["ui.house_rule"] : [])],
    drawSides: () => [token("santa-face"), token("krampus-face")],
    loadSetup: async () => (await unlessLeft(import("./sleigh/setup.js"))).createForm,
    async loadBoard() {
      const styles = ["map", "score", "controller", "opening", "story"].map((sheet) =>
        loadStyle(`sleigh/${sheet}.css`),
      );
      return (await Promise.all([unlessLeft(import("./sleigh/board.js")), ...styles]))[0].board;
    },
  },
};

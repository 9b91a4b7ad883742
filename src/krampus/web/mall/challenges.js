// The mall's challenges: each shipped pack at each difficulty.

import { say, t } from "../text.js";

const LEVELS = ["easy", "normal", "hard"];
/** The shipped packs, each with the name that it gives itself. @type {Record<string, {name?: string, art: string}>} */
const PACKS = {
  "little-ones": { name: "Little Ones", art: "teddy" },
  standard: { art: "krampus-face" },
  rauhnaechte: { name: "Rauhnächte", art: "perchta" },
};

/** Any other pack is known by its title. @param {string} kind */
const kindName = (kind) => (Object.hasOwn(PACKS, kind) ? t(`ui.cards.${kind}`) : kind);

/** @type {import("../home/challenge.js").Challenges} */
export const challenges = {
  levels: LEVELS,
  all: Object.keys(PACKS).flatMap((kind) => LEVELS.map((level) => ({ kind, level }))),
  first: LEVELS.length, // after the children's
  of({ options }, pack) {
    const shipped = Object.keys(PACKS).find((id) => PACKS[id].name === pack?.args?.name);
    return { kind: shipped ?? say(pack), level: options.difficulty };
  },
  kindName,
  levelName: (level) => t(`difficulty.${level}`),
  name: ({ kind, level }) =>
    t("ui.challenge.cards", {
      cards: kind === "standard" ? t("title.mall") : kindName(kind),
      difficulty: t(`difficulty.${level}`),
    }),
  drawing: (kind) => PACKS[kind]?.art ?? "book",
  query: ({ kind, level }) => ({ cards: kind, difficulty: level }), // which the form reads for itself
  preset(/** @type {{seats: {bot: string, piece: string}[]}} */ { seats }, _query, piece) {
    if (!piece) return;
    const learner = seats.find(({ bot }) => !bot) ?? seats[0];
    const holder = seats.find((seat) => seat.piece === piece);
    if (holder) holder.piece = learner.piece;
    Object.assign(learner, { piece, bot: "" });
  },
};

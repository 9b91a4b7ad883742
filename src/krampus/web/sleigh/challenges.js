// The race's challenges: each variant against each bot.

import { t } from "../text.js";

const LEVELS = ["casual", "steady", "expert"];
const SIDES = ["santa", "krampus"];
/** @type {Record<string, string>} */
const VARIANTS = { classic: "sleigh", homeward: "north-pole", heist: "present" };

/** @type {import("../home/challenge.js").Challenges} */
export const challenges = {
  levels: LEVELS,
  all: LEVELS.flatMap((level) => Object.keys(VARIANTS).map((kind) => ({ kind, level }))),
  first: 0,
  of: ({ options, seats }) => ({ kind: options.variant, level: seats.find(({ bot }) => bot)?.bot ?? "" }),
  kindName: (kind) => (Object.hasOwn(VARIANTS, kind) ? t(`variant.${kind}`) : kind),
  levelName: (level) => t(`ui.record.bot.${level}`),
  name: ({ kind, level }) => t(`ui.challenge.race.${level || "people"}`, { variant: t(`variant.${kind}`) }),
  drawing: (kind) => VARIANTS[kind] ?? "sleigh",
  query: ({ kind, level }) => ({ variant: kind, rival: level }),
  preset(/** @type {{options: {variant: string}, seats: {bot: string}[]}} */ { options, seats }, query, piece) {
    const [variant, rival] = [query.get("variant") ?? "", query.get("rival")];
    if (Object.hasOwn(VARIANTS, variant)) options.variant = variant;
    if (piece) {
      const side = SIDES.indexOf(piece);
      if (seats[side].bot && !seats[1 - side].bot) seats.reverse();
      seats[side].bot = "";
    }
    if (rival === "") for (const seat of seats) seat.bot = LEVELS.includes(seat.bot) ? "" : seat.bot;
    if (!rival || !LEVELS.includes(rival)) return;
    const own = seats.find(({ bot }) => !bot) ?? seats[0];
    for (const seat of seats) {
      // A bot that takes a person's place does not take their name.
      if (seat !== own && !LEVELS.includes(seat.bot)) Object.assign(seat, { name: "" });
      seat.bot = seat === own ? "" : rival;
    }
  },
};

// How a game of the mall ends: its real cast, with an award each and their thank-you notes.

import { art, token } from "../art.js";
import { h, update } from "../dom.js";
import { say, t } from "../text.js";
import { drawCast } from "./cast.js";
import { soundIn } from "./gentle.js";
import { pieceOf } from "./pieces.js";
import { drawWronged, lineNumber, wishesOf } from "./wishes.js";

const THANKS = 18; // lines in the catalogue
const SIGHS = 6;
const SHRUGS = 3;

/** @type {Board<MallState>["scene"]} */
export function scene(state, { reason }) {
  const { story, gentle } = state.components;
  const { art, title, text } = story[reason] ?? { art: gentle ? story.opening.art : "", title: "", text: "" };
  const usual = t(reason === "gifts" ? "ui.mall.won" : gentle ? "ui.mall.lost.gentle" : "ui.mall.lost");
  const cast = state.table.seats.map((_, seat) => pieceOf(state, seat).art);
  return {
    art,
    banner: story[reason] && drawCast(art, cast),
    headline: say(title) || usual,
    text: say(text),
    sound: soundIn(state.components, "lose"),
    recap: story[reason] && drawHonours(state),
  };
}

/**
 * A card for each shopper, this screen's first. The awards follow when the table's history has come.
 * @param {MallState} state
 */
function drawHonours(state) {
  const { table, mine, connection } = state;
  const awards = table.seats.map(() => h("p.award"));
  let used = 0;
  const cards = table.seats.map(({ label }, seat) => {
    const notes = wishesOf(state, seat)
      .sort((one, other) => Number(other.got) - Number(one.got))
      .map((wish) => drawNote(state, wish, used++));
    const head = h("div", {}, h("h3.one-line", {}, label), awards[seat]);
    return h("section.honours", {}, h("header", {}, token(pieceOf(state, seat).art), head), h("ul", {}, notes));
  });
  connection?.history().then(
    (history) => {
      for (const { seat, title, text, art: drawing } of history.awards ?? []) {
        update(awards[seat], [art(drawing), h("b", {}, say(title)), " ", h("small", {}, say(text))]);
      }
    },
    () => {}, // the ending stands without them
  );
  const ordered = [...mine.map((seat) => cards[seat]), ...cards.filter((_, seat) => !mine.includes(seat))];
  const shape = { vars: { columns: cards.length === 2 || cards.length === 4 ? 2 : 3 } };
  return h("div.recap", { role: "group", tabindex: 0, "aria-label": t("ui.ending.honours"), ...shape }, ordered);
}

/**
 * @param {MallState} state
 * @param {ReturnType<typeof wishesOf>[number]} wish
 * @param {number} turn
 */
function drawNote(state, { drawing, gift, wronged, got }, turn) {
  const sigh = state.components.gentle
    ? `ui.ending.shrug.${lineNumber(state, turn, SHRUGS)}`
    : `ui.ending.sigh.${lineNumber(state, turn, SIGHS)}`;
  const words = t(got ? `ui.ending.thanks.${lineNumber(state, turn, THANKS)}` : sigh, { gift });
  return h(
    "li",
    { class: !got && "unsent" },
    art(drawing),
    h("q", {}, words),
    drawWronged(t("ui.wronged.note", { wronged })),
  );
}

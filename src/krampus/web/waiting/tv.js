// How to put the board on a TV, which makes the players' phones controllers.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { t } from "../text.js";

/** @import { TableSession } from "../table/session.js" */

/**
 * For a large screen with no seat.
 * @param {TableSession} session
 * @param {() => unknown} [then]
 */
export function boardButton(session, then) {
  function onclick() {
    session.credentials.showBoard(true);
    session.changed();
    then?.();
  }
  // Without a key, a form's next button would take its place during the click, and submit the form.
  const button = h("button.plain.be-board", { "data-key": "board", onclick }, t("ui.tv.show"));
  return !session.mine.length && !session.isBoard && button;
}

/** @param {TableSession} session */
export function drawTvNote(session) {
  const where = session.isBoard ? "here" : session.presence.board ? "there" : "how";
  return h(
    "div.tv-note",
    { "data-key": "tv", class: where !== "how" && "on" },
    icon("screen"),
    h("p", {}, h("b", {}, t(`ui.tv.${where}`)), " ", t(`ui.tv.${where}.note`)),
    boardButton(session),
  );
}

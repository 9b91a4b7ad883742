// The lobby: the clock, the portal in its fountain, Krampus and his cards.

import { art, picture } from "../art.js";
import { h } from "../dom.js";
import { offered, target } from "../table/controls.js";
import { say, t } from "../text.js";
import { drawingIn } from "./gentle.js";
import { crowd, die, LOBBY, named, oddsBadge, PORTAL, seatsWhere } from "./pieces.js";
import { drawProwler } from "./prowler.js";
import { drawHeadings } from "./teammates.js";

/** @param {MallState} state */
export function drawLobby(state) {
  const { offers } = state;
  const waiting = seatsWhere(state, ({ place }) => place === LOBBY);
  const label = t(waiting.length ? "ui.lobby.label" : "ui.lobby.empty", { players: named(waiting) });
  return h(
    "div.lobby",
    { role: "group", "aria-label": t("ui.lobby") },
    picture("lobby"),
    drawClock(state),
    h(
      "button.floor",
      target(offers, waiting.includes(state.view.seat) ? null : "leave", "lobby", label),
      crowd(state, waiting),
      offered(offers, "leave") && h("span.entry", {}, t("ui.to_lobby")),
    ),
    drawPortal(state),
    drawKrampus(state),
  );
}

/** @param {MallState} state */
function drawClock({ view, components }) {
  const label = t("ui.clock.label", { hour: view.hour, need: view.entry });
  return h(
    "button.clock",
    { "data-explain": "clock", "aria-label": label, vars: { angle: `${view.hour * 30}deg` } },
    h(
      "span.dial",
      {},
      art("clock"),
      h("span.hour-hand"),
      h("b.hour", {}, view.hour),
      h("span.climb", {}, h("span.climber", {}, art(drawingIn(components, "krampus-face")))),
      view.wards > 0 && h("span.ward", {}, art("pocket-watch"), view.wards > 1 && view.wards),
    ),
    h(
      "span.entry-die",
      {},
      die(6, view.entry),
      h("small", {}, `${view.entry}+`, h("span", {}, ` ${t("ui.to_enter")}`)),
    ),
  );
}

/** @param {MallState} state */
function drawPortal(state) {
  const { offers } = state;
  const captives = seatsWhere(state, ({ place }) => place === PORTAL);
  const rescues = offers.filter(({ kind }) => kind === "rescue");
  const label = t(captives.length ? "ui.portal.label" : "ui.portal.empty", { players: named(captives) });
  // With several to choose from, a tap opens the note that lists them.
  const action = captives.length && rescues.length < 2 ? (rescues[0]?.id ?? `rescue:${captives[0]}`) : null;
  return h(
    "button.portal",
    {
      ...target(offers, action, "portal", label),
      class: rescues.length > 1 && "playable",
    },
    h("span.well", {}, art("fountain"), h("span.swirl", {}, art("portal")), crowd(state, captives)),
    h("span.headings-place", {}, drawHeadings(state, PORTAL)),
    oddsBadge(rescues[0]),
  );
}

/** @param {MallState} state */
function drawKrampus(state) {
  const { view, components } = state;
  const cards = view.showing.map((id) => components.krampus[id]);
  const label = [`${t("ui.krampus")}.`, ...cards.map((face) => `${say(face.name)}: ${say(face.rules)}`)].join(" ");
  return h(
    "button.krampus-corner",
    { "data-explain": "krampus", "aria-label": label },
    drawProwler(state),
    h(
      "span.in-force",
      {},
      [0, 1].map((at) =>
        h(
          "span.mini-card",
          { class: !cards[at] && "blank" },
          cards[at] && [
            art(cards[at].art),
            h("span", {}, h("b.one-line", {}, say(cards[at].name)), h("span.gist", {}, say(cards[at].rules))),
            view.picked[at] > 0 && die(6, view.picked[at]),
          ],
        ),
      ),
    ),
  );
}

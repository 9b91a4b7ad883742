// A small screen's map of the mall: each store's front, with its gift, who is in it and what waits there.

import { art, icon, iconButton, token } from "../art.js";
import { h, memoized } from "../dom.js";
import { say, t } from "../text.js";
import { gift } from "./gifts.js";
import { LOBBY, named, ownSeat, pieceOf, seatsWhere } from "./pieces.js";
import { describeStore } from "./stores.js";
import { drawHeadings } from "./teammates.js";

/**
 * @param {MallState} state
 * @param {{action: number, shown: number}} focus
 */
export function drawMap(state, focus) {
  const back = focus.action === LOBBY ? t("ui.look.lobby") : t("ui.look.back", { store: nameOf(state, focus.action) });
  return [
    state.view.stores.map((_, at) => drawFront(state, at + 1, focus)),
    focus.shown !== focus.action && iconButton("back", back, { class: "look look-back", "data-pick": "look=" }),
  ];
}

/** @type {(state: MallState, number: number) => string} */
const nameOf = ({ components }, number) => components.stores[number - 1].name;

/**
 * @param {MallState} state
 * @param {number} number
 * @param {{action: number, shown: number}} focus
 */
function drawFront(state, number, { action, shown }) {
  const { view, components } = state;
  const store = view.stores[number - 1];
  const monsters = store.monsters.filter((monster) => monster !== null);
  const inside = seatsWhere(state, ({ place }) => place === number);
  const headings = h("span.headings-place", {}, drawHeadings(state, number));
  const label = [
    t("ui.look"),
    describeStore(state, number),
    inside.length > 0 && t("ui.store.inside", { players: named(inside) }),
  ]
    .filter(Boolean)
    .join(" ");
  const looks = [
    view.shoppers[ownSeat(state)].needs.includes(number) && "needed",
    store.encounter && "contested",
    monsters.some(({ hunts }) => hunts) && "hunted",
    number === shown && "shown",
    number === action && "action",
  ];
  return memoized([label, looks, monsters.map(({ id }) => id), headings.innerHTML], () =>
    h(
      "div.front",
      { "data-front": number, class: looks, vars: { tile: `s${number}` } },
      h("span.front-name", { "aria-hidden": true }, h("span", {}, say(nameOf(state, number)))),
      h("span.front-gift", { "aria-hidden": true }, gift(components, number)),
      h(
        "span.visitors",
        {},
        inside.map((seat) => token(pieceOf(state, seat).art)),
      ),
      headings,
      h(
        "span.lurkers",
        { "aria-hidden": true, "data-count": monsters.length },
        monsters.map(({ id }) => art(components.monsters[id].art)),
        monsters.length > 0 && h("b", {}, monsters.length),
      ),
      h(
        "button.look",
        {
          "data-pick": `look=${number === shown ? "" : number}`,
          "data-explain": `store:${number}`,
          "aria-label": label,
          "aria-pressed": number === shown,
        },
        icon("lens"),
      ),
    ),
  );
}

// How a game of the mall opens: the doors, the fountain and Krampus, and then the lists.

import { art, picture, token } from "../art.js";
import { h, range, svg } from "../dom.js";
import { playedByBot } from "../multiplayer/presence.js";
import { openingDue, playCutscene, readingTime } from "../table/cutscene.js";
import { say, t } from "../text.js";
import { shopperFigure } from "./cast.js";
import { LOBBY, pieceOf } from "./pieces.js";
import { drawWronged, wishesOf } from "./wishes.js";

/** @import { Shot } from "../table/cutscene.js" */

const LONGEST_READING_MS = 12000;
const CHAINS = "M-2 26Q30 56 50 58T102 26M-2 84Q30 60 50 58T102 84";
const JETS = "M44 100C36 40 6 40 0 96M56 100C64 40 94 40 100 96M47 100C42 0 10 0 4 54M53 100C58 0 90 0 96 54M50 100V8";

/** @type {NonNullable<Board<MallState>["opening"]>} */
export function opening(state) {
  const { pack } = state.components;
  const underWay = state.view.shoppers.some(({ place }, seat) => place !== LOBBY && !state.table.seats[seat].bot);
  const due = !underWay && openingDue(state, pack ? `mall ${say(pack)}` : "mall");
  if (!due) return undefined;
  const story = storyShots(state);
  const told = due === "full" ? story : [{ ...story[story.length - 1], ms: 3500 }];
  return playCutscene(state, "mall-opening", [...told, ...listShots(state)]);
}

/** @param {string} text */
const timeFor = (text) => Math.min(LONGEST_READING_MS, readingTime(text));

/**
 * A pack's own scene takes the place of the doors and the fountain. Krampus always comes last.
 * @param {MallState} state
 * @returns {Shot[]}
 */
function storyShots(state) {
  const { gentle, story } = state.components;
  const [title, text] = [say(story.opening.title), say(story.opening.text)];
  const own = {
    name: "tale",
    title,
    caption: text,
    ms: Math.max(3000, timeFor(text)),
    picture: picture(story.opening.art),
  };
  /** @type {(name: string, ms: number, set: Child, sound: string) => Shot} */
  const shot = (name, ms, set, sound) => ({ name, ms, picture: set, sound, caption: t(`ui.opening.${name}`) });
  if (gentle) {
    return [own, { ...shot("peekaboo", 5000, drawPeekaboo(state), "giggle"), title: t("ui.opening.peekaboo.cry") }];
  }
  const krampus = { ...shot("krampus", 6000, drawFountain(state), "roar"), title: t("ui.opening.krampus.cry") };
  if (title || text || story.opening.art !== "scene-mall") return [own, krampus];
  return [shot("doors", 4500, drawDoors(), "chains"), shot("fountain", 4000, drawFountain(state), "eruption"), krampus];
}

/**
 * @param {string} name
 * @param {string} backdrop
 * @param {...Child} props
 */
function drawSet(name, backdrop, ...props) {
  return h("div.set", { "data-key": name }, picture(backdrop), props);
}

/**
 * One path, stroked several times over. opening.css gives each stroke its look.
 * @param {string} name
 * @param {string} d
 * @param {number} count
 */
function strokes(name, d, count) {
  return svg("svg", { class: name, viewBox: "0 0 100 100" }, ...range(count).map(() => svg("path", { d })));
}

function drawDoors() {
  const leaves = [h("i.set-leaf"), h("i.set-leaf")];
  const lock = h("span.set-lock", {}, art("frozen-lock"));
  return drawSet(
    "doors",
    "scene-hall",
    h("div.set-doors", {}, h("div", {}, leaves), strokes("set-chains", CHAINS, 4), lock),
  );
}

/** The shoppers, in two huddles that leave the middle free. @param {MallState} state */
function drawOnlookers(state) {
  return state.table.seats.map((_, seat) =>
    h(
      "span.set-shopper",
      { vars: { side: seat % 2 ? 1 : -1, row: seat >> 1 } },
      shopperFigure(pieceOf(state, seat).art),
    ),
  );
}

/** @param {MallState} state */
function drawFountain(state) {
  return drawSet(
    "fountain",
    "scene-hall",
    h("i.set-glare"),
    h("span.set-portal", {}, art("portal")),
    strokes("set-jets", JETS, 3),
    h("span.set-fountain", {}, art("fountain")),
    h("span.set-climber", {}, art("krampus")),
    drawOnlookers(state),
  );
}

/** @param {MallState} state */
function drawPeekaboo(state) {
  const gifts = state.components.stores.map(({ gift_art }, at) =>
    h("span.set-gift", { vars: { at: at - 2.5, rise: 2.5 - Math.abs(at - 2.5) } }, art(gift_art)),
  );
  return drawSet(
    "peekaboo",
    "scene-hall",
    gifts,
    h("span.set-climber", {}, art("krampus-cub")),
    h("span.set-box", {}, art("present")),
    drawOnlookers(state),
  );
}

/**
 * The lists of this screen's people are dealt large, as are all people's on a screen that only watches.
 * @param {MallState} state
 * @returns {Shot[]}
 */
function listShots(state) {
  const { table, mine, screen, components } = state;
  const seats = components.turn_order;
  const watching = screen === "tv" || !mine.length;
  const large = seats.filter((seat) => (watching ? !playedByBot(table.seats[seat]) : mine.includes(seat)));
  const others = seats.filter((seat) => !large.includes(seat));
  const shots = large.map((seat) => listShot(state, seat));
  if (screen === "controller" && shots.length) {
    // Its own stay up for as long as the TV takes to show everybody's.
    const onTv = listShots({ ...state, screen: "tv" }).reduce((sum, { ms }) => sum + ms, 0);
    return shots.map((shot) => ({ ...shot, ms: onTv / shots.length }));
  }
  if (!others.length) return shots;
  const heading = t(large.length ? "ui.opening.others" : "ui.opening.everyone");
  const rows = others.map((seat, at) =>
    h(
      "div.other-list",
      { vars: { at } },
      token(pieceOf(state, seat).art),
      h(
        "span",
        {},
        h("b.one-line", {}, table.seats[seat].label),
        h("small.one-line", {}, say(listOf(state, seat).name)),
      ),
      h(
        "span",
        {},
        wishesOf(state, seat).map(({ drawing }) => art(drawing)),
      ),
    ),
  );
  const spoken = others
    .map((seat) => t("mall.list_dealt", { who: { seat }, list: listOf(state, seat).name }))
    .join(" ");
  const all = h("div.other-lists", { "data-key": "others" }, h("h2", {}, heading), rows);
  return [
    ...shots,
    { name: "lists", ms: 1500 + 500 * others.length, sound: "card", spoken, picture: [backdrop(), all] },
  ];
}

const backdrop = () => drawSet("lists", "scene-hall");

/**
 * @param {MallState} state
 * @param {number} seat
 */
function listOf({ view, components }, seat) {
  return components.lists[view.shoppers[seat].list_id ?? ""];
}

/**
 * @param {MallState} state
 * @param {number} seat
 * @returns {Shot}
 */
function listShot(state, seat) {
  const [list, wishes] = [listOf(state, seat), wishesOf(state, seat)];
  const heading = t(state.components.gentle ? "ui.opening.list.gentle" : "ui.opening.list", { who: { seat } });
  const spoken = [heading, ...wishes.map((wish) => t("ui.opening.wish", wish))].join(" ");
  const letters = wishes.reduce(
    (sum, { wronged }) => sum + Math.max(50, say(wronged).length),
    say(list.flavour).length,
  );
  const sheet = h(
    "div.dealt-list",
    { "data-key": seat, vars: { crowding: Math.max(1, Math.sqrt(letters / 210)) } },
    h(
      "header",
      {},
      token(pieceOf(state, seat).art),
      h("h2", {}, heading),
      h("p", {}, h("b", {}, say(list.name)), h("span.flavour", {}, say(list.flavour))),
    ),
    h(
      "ul",
      {},
      wishes.map(({ drawing, gift, wronged }, at) =>
        h(
          "li",
          { vars: { at } },
          art(drawing),
          h("div", {}, drawWronged(t("ui.wronged.list", { wronged })), h("small", {}, say(gift))),
        ),
      ),
    ),
  );
  return { name: "lists", ms: timeFor(spoken), sound: "card", spoken, picture: [backdrop(), sheet] };
}

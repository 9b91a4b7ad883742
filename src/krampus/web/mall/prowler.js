// Krampus himself: he prowls the lobby, bars doors, and taunts.

import { art, token } from "../art.js";
import { find, h } from "../dom.js";
import { playedByBot } from "../multiplayer/presence.js";
import { animate, boxOf, clampToScreen, hide, isSkipping, overlay } from "../table/motion.js";
import { t } from "../text.js";
import { drawingIn } from "./gentle.js";
import { lineNumber } from "./wishes.js";

/** How many lines the catalogue has for each occasion, and for a gentle pack. */
const LINES = { door: [8, 4], miss: [6, 3], capture: [5, 2], hour: [5, 3] };
/** The rounds that he lets pass between two taunts. */
const REST = { person: 2, bot: 4 };
const TAUNT_MS = 3600;
/** Where he stands in turn, from 0 to 1 along his beat. */
const BEAT = [0, 1, 0.1, 0.85, 0];

/** What he has said at this table. @type {{table: string, round: number, said: Record<string, number>}} */
let memory = { table: "", round: -Infinity, said: {} };

/** He moves on at each turn, so that an idle page has nothing to animate. @param {MallState} state */
export function drawProwler({ components, view }) {
  const step = view.round * view.shoppers.length + components.turn_order.indexOf(view.seat);
  const [from, to] = [step + BEAT.length - 1, step].map((at) => BEAT[at % BEAT.length]);
  return h(
    "span.himself",
    { class: components.gentle && "cub", vars: { prowl: to, facing: to > from ? -1 : 1 } },
    ["krampus", "krampus-face"].map((name) => art(drawingIn(components, name))),
  );
}

/**
 * He leaps from the lobby into a store's doorway, and back.
 * @param {MallState} state
 * @param {Element | null} store
 * @param {number} ms
 */
export function barDoor({ components }, store, ms) {
  const [door, home] = [boxOf(store), boxOf(find(".himself"))];
  if (!door) return undefined;
  const size = Math.max(56, Math.min(door.width, door.height));
  const bouncer = h("div.bouncer", { vars: { size: `${size}px` } }, art(drawingIn(components, "krampus")));
  const away = home
    ? `${home.x + home.width / 2 - door.x - door.width / 2}px ${home.y + home.height / 2 - door.y - door.height / 2}px`
    : "0 50%";
  const frames = [
    { translate: away, scale: 0.4 },
    { translate: "0 0", scale: 1.2, rotate: "0deg", offset: 0.2 },
    { scale: 1, rotate: "-7deg", offset: 0.38 },
    { rotate: "7deg", offset: 0.56 },
    { translate: "0 0", scale: 1, rotate: "0deg", offset: 0.86 },
    { translate: away, scale: 0.4 },
  ];
  return overlay(bouncer, door, () => Promise.all([animate(bouncer, frames, ms), hide(find(".himself"), ms)]));
}

/**
 * His next line for an occasion.
 * @param {MallState} state
 * @param {keyof typeof LINES} occasion
 * @param {number} seat
 */
export function tauntLine(state, occasion, seat) {
  const { gentle } = state.components;
  const { said } = memoryOf(state);
  said[occasion] = (said[occasion] ?? 0) + 1;
  memory.round = state.view.round;
  const line = lineNumber(state, said[occasion], LINES[occasion][Number(gentle)]);
  const key = gentle ? `ui.tease.${occasion}.${line}` : `ui.taunt.${occasion}.${line}`;
  return t(key, { who: { seat }, hour: state.view.hour });
}

/** @param {MallState} state */
function memoryOf({ table }) {
  if (memory.table !== table.id) memory = { table: table.id, round: -Infinity, said: {} };
  return memory;
}

/**
 * Taunt a shopper, unless he has lately. The bubble holds nothing up, and lets taps through.
 * @param {MallState} state
 * @param {keyof typeof LINES} occasion
 * @param {number} seat
 */
export function taunt(state, occasion, seat) {
  const { table, view, components, screen } = state;
  const rest = occasion === "hour" ? 0 : REST[playedByBot(table.seats[seat]) ? "bot" : "person"];
  if (!table.id || isSkipping() || view.round - memoryOf(state).round < rest) return;
  const words = tauntLine(state, occasion, seat);
  const board = boxOf(find(".board"));
  if (screen === "controller" || !board) return;
  const bubble = h("p.taunt", { role: "status" }, token(drawingIn(components, "krampus-face")));
  find(".taunt")?.remove();
  find("main.table")?.append(bubble);
  bubble.append(h("q", {}, words));
  // On the lobby's floor it hides no store. A small board changes scene under it, so there it goes with the team's talk.
  const isSmall = Boolean(boxOf(find(".front")));
  const floor = (isSmall ? (boxOf(find(".talk-place")) ?? boxOf(find(".team"))) : boxOf(find(".lobby"))) ?? board;
  const near = (!isSmall && boxOf(find(".himself"))) || floor;
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const right = isSmall ? innerWidth : board.right;
  bubble.style.left = `${clampToScreen(near.x + (near.width - width) / 2, right - width)}px`;
  bubble.style.top = `${clampToScreen(floor.bottom - height - 2, innerHeight - height)}px`;
  setTimeout(() => bubble.remove(), TAUNT_MS);
  addEventListener("pointerdown", () => bubble.remove(), { once: true });
}

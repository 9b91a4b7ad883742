// How the race's events play out.

import { art, token } from "../art.js";
import { find, h } from "../dom.js";
import { animate, boxOf, fly, glide, hide, overlay, pause, playSound, pop, shake, tumble } from "../table/motion.js";
import { say } from "../text.js";
import { changedHouses } from "./houses.js";
import { FACES } from "./score.js";

const SLEIGH = '.board [data-piece="sleigh"]';
/** @param {number} seat */
const walker = (seat) => `.board [data-piece="walker-${seat}"]`;
/** @param {number} space */
const spot = (space) => find(`.spot[data-space="${space}"]`);

/**
 * A box of a piece's size, in the middle of a space.
 * @param {string} selector
 * @param {number} space
 */
function passing(selector, space) {
  const [piece, place] = [boxOf(find(selector)), boxOf(spot(space))];
  if (!piece || !place) return null;
  return new DOMRect(
    place.x + (place.width - piece.width) / 2,
    place.y + (place.height - piece.height) / 2,
    piece.width,
    piece.height,
  );
}

/**
 * Gifts have scored: show their houses large as they light up or go dark, and then send each back to its space.
 * @param {Sleigh.Events["took" | "banked"]} event
 * @param {() => void} redraw
 * @param {SleighState} state
 */
async function settleHouses({ seat, beat, text }, redraw, { view }) {
  const before = view.houses.map((house) => ({ ...house }));
  redraw();
  const houses = changedHouses(before, view.houses);
  const fate = seat ? "house-dark" : "house-lit";
  const board = boxOf(find(".board"));
  const width = board ? Math.min(board.width * 0.92, board.height * 1.25) : 0;
  const street = houses.map(() =>
    h("span.cottage", {}, art("house"), art(fate), h("span.dropped", {}, art("present"))),
  );
  const scene = h(
    "div.doorstep",
    {
      class: seat ? "theft" : "delivery",
      vars: { width: `${width}px`, beat: `${beat * 0.8}ms`, houses: houses.length },
    },
    h("span.caller", {}, art(seat ? "krampus" : "santa")),
    h("div.street", {}, street),
    h("p", {}, say(text)),
  );
  /** @type {(DOMRect | null)[]} */
  let shown = [];
  await overlay(scene, board, async () => {
    await pause(beat * 0.3);
    playSound(seat ? "growl" : "gift");
    await pause(beat * 0.5);
    shown = street.map(boxOf);
  });
  await Promise.all([
    pop(find(`.score[data-seat="${seat}"] .haul`), beat * 0.2),
    ...houses.map(({ space }, at) => fly(art(fate), [shown[at], boxOf(spot(space))], beat * 0.2)),
  ]);
}

/** @type {{[Type in keyof Sleigh.Events]?: (event: Sleigh.Events[Type], redraw: () => void, state: SleighState) => Promise<unknown>}} */
export const effects = {
  async rolled({ kept, beat }, redraw, { table }) {
    const thrown = () => [...document.querySelectorAll(".die .cube")].filter((_, at) => kept[at] === "-");
    // One die can still eject a rider: it rattles before it falls.
    const tense = kept.replace(/[^bw]/g, "").length === 2 && table.speed !== "fast";
    const rattle = [0, -14, 14, -18, 18, -22, 22, 0].map((turn, at) => ({ rotate: `${turn}deg`, scale: 1 + at / 25 }));
    if (tense) await animate(thrown()[0] ?? null, rattle, beat * 0.45, "linear");
    playSound("dice");
    redraw();
    return Promise.all(thrown().map((die, at) => tumble(die, Math.min(beat * (tense ? 0.4 : 1), 380 + 40 * at))));
  },
  moved({ seat, kind, route, beat }, redraw) {
    const piece = kind === "walk" ? walker(seat) : SLEIGH;
    playSound(kind === "walk" ? "step" : "jingle");
    return glide(piece, redraw, beat, { via: route.slice(1, -1).map((space) => passing(piece, space)) });
  },
  boarded({ beat }, redraw) {
    playSound("jingle");
    redraw();
    return pop(find(SLEIGH), beat);
  },
  async took(event, redraw, state) {
    if (event.scored) return settleHouses(event, redraw, state);
    playSound("gift");
    const place = spot(event.space);
    const stops = [place?.querySelector(".presents") ?? null, place, find(SLEIGH)].map(boxOf);
    await fly(art("present"), stops, event.beat * 0.8);
    redraw();
  },
  banked: settleHouses,
  async ejected({ rider, beat }, redraw) {
    playSound("spring");
    const from = boxOf(find(`${SLEIGH} .token`));
    redraw();
    const landing = find(walker(rider));
    shake(find(SLEIGH), beat / 2);
    await Promise.all([fly(token(FACES[rider]), [from, boxOf(landing)], beat, 720), hide(landing, beat)]);
  },
  dice_lost({ beat }, redraw) {
    redraw();
    return shake(find(".dice"), beat / 2);
  },
};

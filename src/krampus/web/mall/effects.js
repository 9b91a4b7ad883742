// How each event in the mall plays out.

import { art, icon, token } from "../art.js";
import { find, h } from "../dom.js";
import { animate, boxOf, fly, glide, hide, overlay, pause, playSound, pop, shake, tumble } from "../table/motion.js";
import { say, t } from "../text.js";
import { card, die, pieceOf } from "./pieces.js";

/**
 * @template {keyof Mall.Events} Type
 * @typedef {(event: Mall.Events[Type], redraw: () => void, state: MallState) => Promise<unknown> | void} Effect
 */

const TUMBLE_MS = 450;

/** @param {number} seat */
const piece = (seat) => `.board [data-piece="${seat}"]`;
/** @param {number} seat */
const panel = (seat) => `.shopper[data-seat="${seat}"]`;
/** @param {number} number */
const store = (number) => `.store[data-store="${number}"]`;
/** @param {{store: number, slot: number}} event */
const beast = (event) => find(`${store(event.store)} [data-slot="${event.slot}"] .beast`);

/**
 * Lean toward something and back.
 * @param {Element | null} attacker
 * @param {Element | null} victim
 * @param {number} ms
 */
function lunge(attacker, victim, ms) {
  const [from, to] = [boxOf(attacker), boxOf(victim)];
  if (!from || !to) return;
  const reach = `${0.5 * (to.x + to.width / 2 - from.x - from.width / 2)}px ${0.5 * (to.y - from.y)}px`;
  animate(attacker, [{ translate: "0 0" }, { translate: reach, scale: 1.2, offset: 0.35 }, { translate: "0 0" }], ms);
}

/**
 * A box just outside a store, on its lobby side, so that a roll hides neither fighter.
 * @param {string} selector
 */
function beside(selector) {
  const [box, board] = [boxOf(find(selector)), boxOf(find(".board"))];
  if (!box || !board) return null;
  const height = 3.6 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const under = box.y + box.height / 2 < board.y + board.height / 2;
  return new DOMRect(box.x, under ? box.bottom : box.y - height, box.width, height);
}

/**
 * Dice land on a plaque, and then the rest of it appears and the board moves on.
 * @param {Api.PacedEvent} event
 * @param {() => void} redraw
 * @param {{near: string, who: string, dice: HTMLElement[], rest: Child, mood?: string}} plaque
 */
function showRoll({ beat }, redraw, { near, who, dice, rest, mood }) {
  const result = h("span.result", {}, rest);
  const landing = Math.min(TUMBLE_MS, beat * 0.4);
  playSound("dice");
  return overlay(h("div.plaque", { class: mood }, token(who), dice, result), beside(near), async () => {
    await Promise.all([...dice.map((one) => tumble(one, landing)), hide(result, landing)]);
    redraw();
    await pause(beat - landing);
  });
}

/**
 * @param {string} kind
 * @param {string} against the drawing beside the number to reach
 * @returns {Effect<"entry_rolled" | "rescue_rolled" | "attack_rolled" | "defense_rolled">}
 */
function check(kind, against) {
  return (event, redraw, state) => {
    const { sides, target, support, bonus } = event.check;
    /** @type {(amount: number, drawing: string) => Child} */
    const plus = (amount, drawing) =>
      amount > 0 && h("span.plus", {}, `+${amount}`, h("small", {}, t(`ui.plus.${drawing}`)));
    const rest = [
      plus(support, "friends"),
      plus(bonus, "items"),
      h("span.against", {}, h("span", {}, art(against), target), h("small", {}, t("ui.needs"))),
      h("strong", {}, icon(event.success ? "tick" : "close"), t(`ui.roll.${kind}.${event.success ? "yes" : "no"}`)),
    ];
    const who = pieceOf(state, event.seat).art;
    return showRoll(event, redraw, {
      near: "store" in event ? store(event.store) : ".portal",
      who,
      dice: [die(sides, event.face)],
      rest,
      mood: event.success ? "good" : "bad",
    });
  };
}

/**
 * A card turns over in the middle of the board, and stays long enough to be read.
 * @param {HTMLElement} face
 * @param {number} beat
 */
function turnOver(face, beat) {
  const turning = Math.min(350, beat / 3);
  const frames = [
    { transform: "perspective(50rem) rotateY(90deg) scale(.7)" },
    { transform: "perspective(50rem) rotateY(0) scale(1)" },
  ];
  return overlay(face, boxOf(find(".board")), () =>
    Promise.all([animate(face, frames, turning, "ease-out"), pause(beat)]),
  );
}

/**
 * Ring the monster and the shopper that a roll is between, for as long as it lasts.
 * @param {Mall.Events["attack_rolled"]} event
 * @param {Promise<unknown> | void} roll
 */
function highlightFighters(event, roll) {
  const fighters = [beast(event)?.parentElement ?? null, find(piece(event.seat))].map(boxOf);
  const ring = (/** @type {DOMRect | null} */ box) =>
    h("div.fighter-ring", { vars: { size: `${1.15 * (box?.width ?? 0)}px` } });
  return Promise.all(fighters.map((box) => overlay(ring(box), box, async () => roll)));
}

/** @type {Effect<"entered" | "stepped" | "left" | "summoned">} */
function walk({ seat, beat }, redraw) {
  playSound("step");
  return glide(piece(seat), redraw, beat);
}

/** @type {{[Type in keyof Mall.Events]?: Effect<Type>}} */
export const effects = {
  entered: walk,
  stepped: walk,
  left: walk,
  summoned: walk,
  entry_rolled: check("entry", "krampus-face"),
  rescue_rolled: check("rescue", "portal"),
  attack_rolled(event, redraw, state) {
    lunge(find(piece(event.seat)), beast(event), Math.min(TUMBLE_MS, event.beat * 0.4));
    return highlightFighters(event, check("attack", "shield")(event, redraw, state));
  },
  defense_rolled(event, redraw, state) {
    lunge(beast(event), find(piece(event.seat)), Math.min(TUMBLE_MS, event.beat * 0.4));
    return highlightFighters(event, check("defense", "sword")(event, redraw, state));
  },
  aim_rolled: (event, redraw, { components }) =>
    showRoll(event, redraw, {
      near: store(event.store),
      who: components.monsters[event.monster].art,
      dice: event.faces.map((face) => die(6, face)),
      rest: h("strong", {}, t("ui.roll.aim")),
    }),
  prowler_rolled: (event, redraw) =>
    showRoll(event, redraw, {
      near: store(event.store),
      who: "krampus-face",
      dice: [die(6, event.store)],
      rest: h("strong", {}, t("ui.store", { number: event.store })),
    }),
  encounter_drawn({ card: id, beat }, redraw, { components }) {
    playSound("card");
    redraw();
    const face = components.encounters[id];
    return turnOver(
      card(
        "encounter",
        face,
        face.monsters.map((monster) => components.monsters[monster].art),
      ),
      beat,
    );
  },
  item_drawn({ card: id, beat }, redraw, { components }) {
    playSound("card");
    redraw();
    return turnOver(card("item", components.items[id]), beat);
  },
  krampus_played({ card: id, beat }, redraw, { components }) {
    playSound("krampus");
    redraw();
    shake(find(".himself"), beat / 3);
    return turnOver(card("krampus", components.krampus[id]), beat);
  },
  monster_placed(event, redraw) {
    redraw();
    return animate(
      beast(event),
      [
        { scale: 0, translate: "0 -40%" },
        { scale: 1.25, offset: 0.7 },
        { scale: 1, translate: "0 0" },
      ],
      event.beat,
    );
  },
  async monster_defeated(event, redraw) {
    playSound("hit");
    const from = boxOf(beast(event));
    await Promise.all([
      animate(
        beast(event),
        [{ opacity: 1 }, { rotate: "100deg", translate: "30% 35%", scale: 0.5, opacity: 0 }],
        event.beat,
        "ease-in",
      ),
      fly(art("virtue"), [from, boxOf(find(`${panel(event.seat)} .token`))], event.beat),
    ]);
    redraw();
  },
  async gift_gained({ seat, store: number, beat }, redraw, { components }) {
    playSound("gift");
    const stops = [`${store(number)} .gift`, `${store(number)} .slots`, `${panel(seat)} [data-wish="${number}"]`];
    await fly(
      art(components.stores[number - 1].gift_art),
      stops.map((stop) => boxOf(find(stop))),
      beat,
    );
    redraw();
  },
  async item_given({ seat, friend, card: id, beat }, redraw, { components }) {
    await fly(
      art(components.items[id].art),
      [seat, friend].map((who) => boxOf(find(piece(who)))),
      beat,
    );
    redraw();
  },
  item_used({ seat, card: id, beat }, redraw, { components }) {
    playSound("jingle");
    redraw();
    const glint = h("span.glint.stack", {}, art(components.items[id].art));
    return overlay(glint, boxOf(find(piece(seat))), () =>
      animate(glint, [{ scale: 0.3 }, { scale: 1.2, translate: "0 -60%" }], beat, "ease-out"),
    );
  },
  healed({ seat, beat }, redraw) {
    redraw();
    return pop(find(`${panel(seat)} .hearts`), beat);
  },
  wounded({ seat, beat }, redraw) {
    playSound("hurt");
    redraw();
    const heart = h("span.glint.stack", {}, art("heart"), h("b", {}, "−1"));
    shake(find(panel(seat)), beat);
    return overlay(heart, boxOf(find(piece(seat))), () =>
      animate(heart, [{ scale: 0.6 }, { scale: 1, translate: "0 -50%" }], beat, "ease-out"),
    );
  },
  async captured({ seat, beat, text }, redraw, state) {
    playSound("portal");
    const [swirl, captive] = [h("span", {}, art("portal")), token(pieceOf(state, seat).art)];
    const scene = h(
      "div.capture",
      {},
      h("div.stack", {}, swirl, captive),
      h("strong", {}, say(text)),
      h("p", {}, t("ui.captured.help")),
    );
    const dragged = [
      { scale: 1.3, translate: "-90% 30%" },
      { scale: 1, rotate: "200deg", offset: 0.55 },
      { scale: 0.15, rotate: "720deg" },
    ];
    await overlay(scene, boxOf(find(".board")), () =>
      Promise.all([
        animate(swirl, [{ scale: 0.6 }, { scale: 1.1, rotate: "-400deg" }], beat * 0.75),
        animate(captive, dragged, beat * 0.75, "ease-in"),
      ]),
    );
    await glide(piece(seat), redraw, beat * 0.25, { spin: 360 });
  },
  rescued({ seat, beat }, redraw) {
    playSound("gift");
    return glide(piece(seat), redraw, beat, { spin: -360 });
  },
  turn_missed({ seat, beat }, redraw) {
    redraw();
    return shake(find(piece(seat)), beat);
  },
  hour_struck({ beat }, redraw) {
    playSound("bell");
    redraw();
    return Promise.all([pop(find(".dial"), beat), shake(find(".dial"), beat)]);
  },
  hour_warded({ beat }, redraw) {
    playSound("jingle");
    redraw();
    return shake(find(".dial"), beat);
  },
};

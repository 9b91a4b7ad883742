// How each event in the mall plays out.

import { art, icon, token } from "../art.js";
import { find, h } from "../dom.js";
import { animate, boxOf, fly, glide, overlay, pause, playSound, pop, shake } from "../table/motion.js";
import { say, t } from "../text.js";
import { bigRoll } from "./big-roll.js";
import { cardEffects } from "./card-effects.js";
import { drawingIn } from "./gentle.js";
import { card, die, PORTAL, pieceOf } from "./pieces.js";
import { barDoor, taunt, tauntLine } from "./prowler.js";
import { beast, centreStage, cry, lunge, panel, piece, showRoll, store, TUMBLE_MS, turnOver } from "./staging.js";
import { drawWronged, wishesOf } from "./wishes.js";

/**
 * @template {keyof Mall.Events} Type
 * @typedef {import("./staging.js").Effect<Type>} Effect
 */

const TAUNTING_HOURS = [6, 9, 11];

/**
 * @param {string} kind
 * @param {boolean | undefined} success
 */
const verdict = (kind, success) => t(`ui.roll.${kind}.${success ? "yes" : "no"}`);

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
    // At a door, a drawback raises the number to reach.
    const door = kind === "entry" && "store" in event ? state.view.stores[event.store - 1].entry : target;
    const drawback = Math.max(-bonus, target - door);
    const rest = [
      plus(support, "friends"),
      plus(bonus, "items"),
      drawback > 0 && h("span.plus.drawback", {}, `−${drawback}`, h("small", {}, t("ui.plus.drawback"))),
      h(
        "span.against",
        {},
        h("span", {}, art(drawingIn(state.components, against)), Math.min(door, target)),
        h("small", {}, t("ui.needs")),
      ),
      h("strong", {}, icon(event.success ? "tick" : "close"), verdict(kind, event.success)),
    ];
    if (drawback > 0) playSound("thud");
    const who = pieceOf(state, event.seat).art;
    return showRoll(event, redraw, {
      near: "store" in event ? store(event.store) : ".portal",
      who,
      dice: [die(sides, event.face)],
      rest,
      mood: event.success ? "good" : "bad",
      otherwise: centreStage(state, event.seat),
    });
  };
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
  ...cardEffects,
  entered: walk,
  stepped: walk,
  left: walk,
  summoned: walk,
  async entry_rolled(event, redraw, state) {
    const roll = check("entry", "krampus-face")(event, redraw, state);
    if (event.success) return roll;
    await pause(event.beat * 0.25);
    await Promise.all([roll, barDoor(state, find(store(event.store)), event.beat * 0.75)]);
    taunt(state, "door", event.seat);
  },
  rescue_rolled(event, redraw, state) {
    if (event.stakes) return bigRoll(event, redraw, state, verdict("rescue", event.success));
    return check("rescue", "portal")(event, redraw, state);
  },
  async attack_rolled(event, redraw, state) {
    if (event.stakes) {
      await bigRoll(event, redraw, state, verdict("attack", event.success));
    } else {
      lunge(find(piece(event.seat)), beast(event), Math.min(TUMBLE_MS, event.beat * 0.4));
      await highlightFighters(event, check("attack", "shield")(event, redraw, state));
    }
    if (!event.success && !event.check.rerolls.length) taunt(state, "miss", event.seat);
  },
  defense_rolled(event, redraw, state) {
    if (event.stakes) return bigRoll(event, redraw, state, verdict("defense", event.success));
    const pounces = state.view.shoppers[event.seat].space !== event.slot;
    if (pounces) cry(state, "growl");
    const ms = pounces ? event.beat * 0.7 : Math.min(TUMBLE_MS, event.beat * 0.4);
    lunge(beast(event), find(piece(event.seat)), ms, pounces ? 0.85 : 0.5);
    return highlightFighters(event, check("defense", "sword")(event, redraw, state));
  },
  aim_rolled: (event, redraw, { components }) =>
    showRoll(event, redraw, {
      near: store(event.store),
      who: components.monsters[event.monster].art,
      dice: event.faces.map((face) => die(6, face)),
      rest: h("strong", {}, t("ui.roll.aim")),
    }),
  prowler_rolled: (event, redraw, { components }) =>
    showRoll(event, redraw, {
      near: store(event.store),
      who: drawingIn(components, "krampus-face"),
      dice: [die(6, event.store)],
      rest: h("strong", {}, t("ui.store", { number: event.store })),
    }),
  encounter_drawn({ seat, card: id, beat }, redraw, state) {
    const { components } = state;
    playSound("card");
    redraw();
    const face = components.encounters[id];
    return turnOver(
      card(
        "encounter",
        face,
        face.monsters.map((monster) => components.monsters[monster].art),
      ),
      centreStage(state, seat),
      beat,
    );
  },
  item_drawn({ seat, card: id, beat }, redraw, state) {
    playSound("card");
    redraw();
    return turnOver(card("item", state.components.items[id]), centreStage(state, seat), beat);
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
  async gift_gained({ seat, store: number, beat }, redraw, state) {
    playSound("gift");
    const wish = wishesOf(state, seat).find(({ store }) => store === number);
    if (!wish) return redraw();
    const gift = art(wish.drawing);
    const label = h("p", {}, h("small", {}, t("ui.tag.for")), drawWronged(t("ui.wronged.tag", wish)));
    const from = h("p", {}, token(pieceOf(state, seat).art), t("ui.tag.from", { who: { seat } }));
    const tag = h("div.gift-tag", {}, gift, label, from);
    const swing = [{ rotate: "-14deg", scale: 0.5 }, { rotate: "3deg", scale: 1, offset: 0.6 }, { rotate: "0deg" }];
    /** @type {DOMRect | null} */
    let shown = null;
    await overlay(tag, centreStage(state, seat), async () => {
      shown = boxOf(gift);
      await Promise.all([animate(tag, swing, beat * 0.15, "ease-out"), pause(beat * 0.82)]);
    });
    const list = boxOf(find(`${panel(seat)} [data-wish="${number}"]`)) ?? boxOf(find(panel(seat)));
    await fly(art(wish.drawing), [shown, list], beat * 0.18);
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
  healed({ seat, beat }, redraw) {
    redraw();
    return pop(find(`${panel(seat)} .hearts`), beat);
  },
  async captured({ seat, beat, text }, redraw, state) {
    cry(state, "portal");
    const { gentle } = state.components;
    const [swirl, captive] = [h("span", {}, art(gentle ? "pillow" : "portal")), token(pieceOf(state, seat).art)];
    const scene = h(
      "div.capture",
      { class: gentle && "soft" },
      h("div.stack", {}, swirl, captive),
      h("strong", {}, say(text)),
      h("q", {}, tauntLine(state, "capture", seat)),
      state.view.shoppers.some(({ place }, other) => other !== seat && place !== PORTAL) &&
        h("p", {}, t("ui.captured.help")),
    );
    const dragged = [
      { scale: 1.3, translate: "-90% 30%" },
      { scale: 1, rotate: "200deg", offset: 0.55 },
      { scale: 0.15, rotate: "720deg" },
    ];
    const drifting = [
      { translate: "-40% -60%", rotate: "-15deg" },
      { translate: "25% -30%", rotate: "10deg" },
      { translate: "0 0", rotate: "-30deg" },
    ];
    await overlay(scene, centreStage(state, seat), () =>
      Promise.all([
        !gentle && animate(swirl, [{ scale: 0.6 }, { scale: 1.1, rotate: "-400deg" }], beat * 0.75),
        animate(captive, gentle ? drifting : dragged, beat * 0.75, "ease-in"),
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
  hour_struck({ hour, beat }, redraw, state) {
    playSound("bell");
    redraw();
    const missing = state.view.shoppers.map(({ needs }) => needs.length);
    if (TAUNTING_HOURS.includes(hour)) taunt(state, "hour", missing.indexOf(Math.max(...missing)));
    return Promise.all([pop(find(".dial"), beat), shake(find(".dial"), beat)]);
  },
  hour_warded({ beat }, redraw) {
    playSound("jingle");
    redraw();
    return shake(find(".dial"), beat);
  },
};

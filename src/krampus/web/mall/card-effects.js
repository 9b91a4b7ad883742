// How the things that cards do play out: Krampus's tricks, monsters' abilities, and items at work.

import { art } from "../art.js";
import { find, h, range } from "../dom.js";
import { animate, boxOf, fly, overlay, pause, playSound, pop, shake } from "../table/motion.js";
import { say, t } from "../text.js";
import { drawingIn } from "./gentle.js";
import { card, die } from "./pieces.js";
import { beast, centreStage, cry, cue, panel, piece, showRoll, store, turnOver } from "./staging.js";

const AFTERMATH = 0.25; // of a beat

/** @param {string} selector */
const all = (selector) => [...document.querySelectorAll(selector)];

/**
 * Show a Krampus card or his die, and then whatever hunters and planks it has brought.
 * @param {Api.PacedEvent} event
 * @param {() => void} redraw
 * @param {MallState} state
 * @param {(ms: number, redraw: () => void) => Promise<unknown>} show
 */
async function withAftermath({ beat, changes, stakes }, redraw, state, show) {
  /** The store, and then the slot, of each such field that turns true. @param {string} field */
  const raised = (field) =>
    changes.flatMap(([path, value]) =>
      path.at(-1) === field && value ? [{ store: Number(path[1]) + 1, slot: Number(path[3]) + 1 }] : [],
    );
  const [hunters, doors] = [raised("hunts"), raised("barred")];
  if (stakes === "low" || (!hunters.length && !doors.length)) return show(beat, redraw);
  const ms = beat * AFTERMATH;
  await show(beat - ms, () => {});
  redraw();
  if (hunters.length) cry(state, "growl");
  if (doors.length) playSound("knock");
  const rearing = [{ scale: 1 }, { scale: 1.45, rotate: "-10deg" }, { scale: 1.45, rotate: "10deg" }, { scale: 1 }];
  const slam = [{ scale: 1.8, opacity: 0 }, { scale: 1, opacity: 1, offset: 0.35 }, { scale: 1 }];
  /** @type {Parameters<typeof cue>[1]} */
  const what = hunters.length
    ? { words: t("ui.cue.hunt"), mood: "bad", sign: "eye" }
    : { words: t("ui.cue.barred"), mood: "bad", sign: "lock" };
  const over = !hunters.length && doors.length === 1 ? `${store(doors[0].store)} .spaces` : ".lobby .floor";
  await Promise.all([
    ...hunters.map((hunter) => animate(beast(hunter), rearing, ms)),
    ...doors.flatMap((door) => all(`${store(door.store)} .planks i`)).map((plank) => animate(plank, slam, ms)),
    cue(find(over), what, ms),
  ]);
}

/**
 * An item changes hands between a shopper and a thief.
 * @param {"stolen" | "recovered"} way
 * @returns {import("./staging.js").Effect<"item_stolen" | "item_recovered">}
 */
function snatch(way) {
  return async (event, redraw, { components }) => {
    const stolen = way === "stolen";
    const drawing = components.items[event.card].art;
    const stops = [find(piece(event.seat)), beast(event)];
    if (!stolen) stops.reverse();
    playSound(stolen ? "swipe" : "gift");
    await fly(art(drawing), stops.map(boxOf), event.beat * 0.4, 360);
    redraw();
    await cue(stops[1], { words: t(`ui.cue.${way}`), mood: stolen ? "bad" : "good", drawing }, event.beat * 0.6);
  };
}

/**
 * Something rises from a shopper's piece.
 * @param {number} seat
 * @param {Child} content
 * @param {number} ms
 */
function glint(seat, content, ms) {
  const rising = h("div.glints", {}, content);
  return overlay(rising, boxOf(find(piece(seat))), () =>
    animate(rising, [{ scale: 0.5 }, { scale: 1.1, translate: "0 -55%" }], ms, "ease-out"),
  );
}

/** @type {{[Type in keyof Mall.Events]?: import("./staging.js").Effect<Type>}} */
export const cardEffects = {
  krampus_played: (event, redraw, state) =>
    withAftermath(event, redraw, state, (beat, redraw) => {
      const face = state.components.krampus[event.card];
      redraw();
      if (event.stakes === "low") {
        playSound("card");
        return turnOver(h("div.slip", {}, art(face.art), h("b", {}, say(face.name))), centreStage(state), beat);
      }
      cry(state, "krampus");
      shake(find(".himself"), beat / 3);
      return turnOver(card("krampus", face), centreStage(state), beat);
    }),
  store_picked: (event, redraw, state) =>
    withAftermath(event, redraw, state, (beat, redraw) =>
      showRoll({ ...event, beat }, redraw, {
        near: store(event.store),
        who: state.components.krampus[event.card].art,
        dice: [die(6, event.store)],
        rest: h("strong.one-line", {}, say(state.components.stores[event.store - 1].name)),
      }),
    ),
  async lashed({ seat, beat }, redraw, { components }) {
    redraw();
    playSound("swipe");
    const birch = h("span.glint", {}, art(drawingIn(components, "birch")));
    const swing = [
      { rotate: "70deg", translate: "70% -60%" },
      { rotate: "80deg", translate: "80% -70%", offset: 0.4 },
      { rotate: "-60deg", translate: "0 -15%", offset: 0.6 },
      { rotate: "-45deg", translate: "0 -25%" },
    ];
    await Promise.all([
      pop(find(".himself"), beat),
      overlay(birch, boxOf(find(piece(seat))), () => animate(birch, swing, beat)),
      pause(beat * 0.6).then(() => shake(find(piece(seat)), beat * 0.4)),
    ]);
  },
  monster_hurt(event, redraw) {
    playSound("thud");
    redraw();
    return Promise.all([
      shake(beast(event), event.beat),
      cue(beast(event), { words: t("ui.cue.hurt", { count: event.hits_left }), mood: "good" }, event.beat),
    ]);
  },
  item_stolen: snatch("stolen"),
  item_recovered: snatch("recovered"),
  item_used({ seat, card: id, beat }, redraw, { components }, before) {
    const drawing = components.items[id].art;
    // An item that answers a failed roll either grants another, or stops the hit.
    const failed = /** @type {Partial<Mall.Events["attack_rolled"]> | undefined} */ (before);
    const again = failed?.success === false && failed.check?.rerolls[0] === id;
    const saved = before?.type === "lashed" || (before?.type === "defense_rolled" && !failed?.success);
    playSound(again ? "spring" : saved ? "clang" : "jingle");
    redraw();
    if (!again && !saved) return glint(seat, h("span.glint", {}, art(drawing)), beat);
    const words = t(again ? "ui.cue.reroll" : "ui.cue.saved");
    return cue(find(piece(seat)), { words, mood: "good", drawing, sign: again ? "again" : "tick" }, beat);
  },
  wounded({ seat, hp, beat }, redraw, state, before) {
    const lost = state.view.shoppers[seat].hp - hp;
    const used = /** @type {Mall.Events["item_used"] | false} */ (before?.type === "item_used" && before);
    const price =
      used && state.view.phase === "players" && h("span.glint", {}, art(state.components.items[used.card].art));
    cry(state, lost > 1 ? "maul" : "hurt");
    redraw();
    shake(find(panel(seat)), beat);
    if (lost > 1) shake(find(piece(seat)), beat);
    const hearts = range(lost).map(() => h("span.glint.stack", {}, art("heart"), h("b", {}, "−1")));
    return glint(seat, [price, hearts], beat);
  },
};

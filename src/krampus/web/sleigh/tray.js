// The dice tray: the three dice, what they allow, and the buttons that move the turn on.

import { art, icon } from "../art.js";
import { h, range } from "../dom.js";
import { readStored, store } from "../storage.js";
import { offered } from "../table/controls.js";
import { either, say, t } from "../text.js";
import { diceActions, moveKinds, staying } from "./choices.js";

/** @type {Record<string, string>} */
const DRAWINGS = {
  walk: "face-footprint",
  push: "face-sleigh",
  ride: "sleigh",
  board: "sleigh",
  take: "face-hand",
  eject: "face-spring",
};

/** @param {SleighState} state */
export function drawTray(state) {
  const { view, offers, components, table } = state;
  const stays = staying(state);
  const roll = offered(offers, "roll");
  const next = roll ?? offers.find((offer) => offer.keep?.every((kept, at) => kept === stays[at]));
  const picking = view.dice.some((die, at) => die.kept !== stays[at]);
  const keeps = offers.filter((offer) => offer.keep && !offer.then && (picking ? offer === next : offer.usual));
  // In a lesson, keeping the dice is left to the one tap that uses them.
  const keepAll = offers.length > 1 && offers.find((offer) => offer.then);
  const end = offered(offers, "end");
  const rollsLeft = view.dice.every((die) => die.kept) ? 0 : components.rolls - view.rolls;
  const stopping = roll && offersToStop(state);
  return [
    h(
      "div.dice",
      { "data-key": "dice" },
      view.dice.map((_, at) => drawDie(state, at, stays[at])),
    ),
    h("div.deeds", { "data-key": "deeds" }, stopping ? drawCertainty(state) : drawDiceActions(state)),
    h(
      "div.throw",
      { "data-key": "throw" },
      stopping && h("button.plain", { "data-key": "stop", "data-command": "stop-now" }, t("ui.stop.title")),
      roll &&
        h(
          "button.gold",
          { "data-key": "roll", "data-act": roll.id, "data-first": true },
          t(stopping ? "ui.play_on" : "ui.roll"),
        ),
      keeps.sort((one, other) => rolling(other) - rolling(one)).map((keep) => drawKeep(state, keep)),
      keepAll &&
        h(
          "button.keep",
          { "data-key": "keep", "data-act": keepAll.id, class: keeps.length ? "plain" : "gold" },
          t("ui.keep_all"),
        ),
      end &&
        h(
          "button",
          { "data-key": "end", "data-act": "end", class: offers.length > 1 ? "plain" : "gold" },
          t("ui.end_turn"),
        ),
    ),
    h(
      "p.chances",
      { "data-key": "chances" },
      table.id && next?.chances && t("ui.chances", { count: rolling(next), chances: next.chances }),
    ),
    h(
      "span.rolls-left",
      {
        "data-key": "rolls",
        role: "img",
        "aria-label": t("ui.rolls_left", { count: rollsLeft }),
      },
      range(components.rolls).map((at) => h("i", { class: at < rollsLeft && "left" })),
    ),
  ];
}

/** How many dice an offer throws. @param {Sleigh.Offer} offer */
function rolling({ keep = [false, false, false] }) {
  return keep.filter((kept) => !kept).length;
}

/**
 * One tap that keeps the dice drawn on it, and rolls the others.
 * @param {SleighState} state
 * @param {Sleigh.Offer} offer
 */
function drawKeep({ view }, offer) {
  const count = rolling(offer);
  const kept = view.dice.filter((_, at) => offer.keep?.[at]);
  return h(
    "button.gold.keep",
    {
      "data-key": offer.id,
      "data-act": offer.id,
      "aria-label": `${t("ui.roll_again", { count })}. ${say(offer.text)}`,
      title: t("ui.chances", { count, chances: offer.chances }),
    },
    h("span.keeping", {}, kept.length ? kept.map(({ face }) => art(`face-${face}`)) : icon("again")),
    t("ui.roll_again", { count }),
  );
}

/**
 * Whether this is the one turn on which this screen offers to stop. After it, the menu still does.
 * @param {SleighState} state
 */
function offersToStop({ table, view }) {
  if (!table.id || !table.can_stop) return false;
  const [name, turn] = [`certain.${table.id}`, `${view.round}:${view.seat}`];
  const offeredOn = readStored(name, turn, "sessionStorage");
  store(name, offeredOn, "sessionStorage");
  return offeredOn === turn;
}

/** @param {SleighState} state */
function drawCertainty({ view, components }) {
  const seat = view.scores.findIndex((score, at) => score >= components.to_win[at]);
  return h("p.certain", { role: "status" }, t("ui.certain", { who: { seat } }));
}

/**
 * @param {SleighState} state
 * @param {number} at
 * @param {boolean} stays
 */
function drawDie({ view, offers }, at, stays) {
  const { face, kept, spent } = view.dice[at];
  const choosing = offers.some((offer) => offer.keep);
  const free = choosing && !kept && offers.some((offer) => offer.keep?.[at]);
  const final = view.dice.every((die) => die.kept);
  const name = face ? t(`die.${face}`) : t("ui.die.blank");
  return h(
    "button.die",
    {
      "data-explain": `die:${at}`,
      "data-act": offered(offers, "roll")?.id,
      "data-pick": free ? `die${at}=${stays ? "roll" : "keep"}` : null,
      "data-repeat": free,
      "aria-pressed": free ? stays : null,
      "aria-label": t(free ? "ui.die.keep" : spent ? "ui.die.spent" : kept ? "ui.die.kept" : "ui.die", {
        number: at + 1,
        face: name,
      }),
      class: [stays && !final && "kept", spent && "spent", !face && "blank"],
    },
    h("span.cube", {}, art(`face-${face ?? ["wild", "footprint", "sleigh"][at]}`)),
    stays && !final && h("span.latch", {}, icon("lock")),
  );
}

/** @param {SleighState} state */
function drawDiceActions(state) {
  const all = diceActions(state);
  const { kinds, lit } = moveKinds(state);
  const moves = kinds.map((kind) => {
    const lengths = new Set(all.flatMap((action) => (action.kind === kind ? (action.steps ?? []) : [])));
    const steps = either([...lengths].sort());
    const label = t(state.table.options.movement === "up-to" ? "ui.deed.up_to" : "ui.deed.steps", {
      deed: t(`ui.deed.${kind}`),
      steps,
    });
    if (kinds.length === 1) return h("span.deed", { "data-key": `only ${kind}` }, art(DRAWINGS[kind]), label);
    return h(
      "button.deed",
      { "data-key": kind, "data-pick": `move=${kind}`, "aria-pressed": kind === lit },
      art(DRAWINGS[kind]),
      label,
    );
  });
  const others = all
    .filter((action) => !action.space)
    .map((action) =>
      h(
        "button.deed.now",
        { "data-key": action.kind, "data-act": action.act, title: say(action.text) },
        art(DRAWINGS[action.kind]),
        t(`ui.deed.${action.kind}`),
      ),
    );
  const idle = !all.length && state.offers.some((offer) => offer.then) && h("p", {}, t("ui.no_use"));
  return [others, moves, idle];
}

// The dice tray: the three dice, what they allow, and the button that moves the turn on.

import { art, icon } from "../art.js";
import { h } from "../dom.js";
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
  const { view, offers, components } = state;
  const stays = staying(state);
  const keep = offers.find((offer) => offer.keep?.every((kept, at) => kept === stays[at]));
  const next = offered(offers, "roll") ?? keep;
  // In a lesson, keeping the dice is left to the one tap that uses them.
  const keepAll = offers.length > 1 && offers.find((offer) => offer.then);
  const end = offered(offers, "end");
  const rolling = stays.filter((stay) => !stay).length;
  const label = next?.kind === "roll" ? t("ui.roll") : t("ui.roll_again", { count: rolling });
  return [
    h("div.deeds", { "data-key": "deeds" }, drawDiceActions(state)),
    h(
      "div.dice",
      { "data-key": "dice" },
      view.dice.map((_, at) => drawDie(state, at, stays[at])),
    ),
    h(
      "div.throw",
      { "data-key": "throw" },
      next?.chances &&
        h(
          "button.gold",
          { "data-key": "roll", "data-act": next.id, "data-first": next.kind === "roll" },
          label,
          h("small", {}, t("ui.roll_number", { number: view.rolls + 1, rolls: components.rolls })),
        ),
      keepAll &&
        h(
          "button",
          { "data-key": "keep", "data-act": keepAll.id, class: next?.chances ? "plain" : "gold" },
          t("ui.keep_all"),
        ),
      end &&
        h("button", { "data-key": "end", "data-act": "end", class: end.warning ? "plain" : "gold" }, t("ui.end_turn")),
    ),
    h(
      "p.chances",
      { "data-key": "chances" },
      state.table.id && next?.chances && t("ui.chances", { chances: next.chances }),
    ),
  ];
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
  const stop =
    state.table.can_stop &&
    offered(state.offers, "roll") &&
    h("button.plain", { "data-key": "stop", "data-command": "stop" }, t("ui.stop"));
  return [others, moves, idle, stop];
}

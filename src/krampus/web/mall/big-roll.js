// A roll that matters: a big die, the number needed, and a pause. A person throws their own.

import { art, icon, token } from "../art.js";
import { find, h, update } from "../dom.js";
import { playedByBot } from "../multiplayer/presence.js";
import { animate, endWaiting, isSkipping, pause, playSound, pop, tumble } from "../table/motion.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";
import { die, pieceOf } from "./pieces.js";

/** The shares of the beat for the wait, the tumble and the result. */
const SHARES = { person: [0.55, 0.17, 0.28], bot: [0.27, 0.28, 0.45] };
/** The thrower points at this, so that the other screens throw at the same moment. */
const THROWN = "die";

/** @typedef {Mall.Events["attack_rolled" | "defense_rolled" | "rescue_rolled"]} Roll */

/**
 * @param {Roll} event
 * @param {() => void} redraw
 * @param {MallState} state
 * @param {string} verdict the result, in a word
 */
export async function bigRoll(event, redraw, state, verdict) {
  const { seat, check, face, success, beat } = event;
  const mine = state.mine.includes(seat);
  const byBot = playedByBot(state.table.seats[seat]);
  const [waiting, rolling, showing] = SHARES[byBot ? "bot" : "person"].map((share) => share * beat);
  const unthrown = check.sides === 10 ? art("d10") : h("span.d6");
  const cup = h("div.big-die", {}, h("span.stack.unthrown", {}, unthrown, h("b", {}, "?")));
  const call = h("strong", {}, mine ? t("ui.big.throw") : !byBot && t("ui.big.waiting", { who: { seat } }));
  const need = Math.max(1, check.target - check.support - check.bonus);
  const panel = h(
    "div.big-roll",
    { role: "alert", class: [mine && "mine"] },
    drawStakes(event, state),
    cup,
    h("p.big-need", {}, h("b", {}, `${need}+`), h("small", {}, t("ui.needs"))),
    call,
  );
  const veil = h("div.big-veil", { class: mine && "mine" }, panel);
  // A controller leaves the others' rolls to the TV.
  if (mine || state.screen !== "controller") find("main.table")?.append(veil);
  playSound("drumroll");
  pop(panel.querySelector(".big-need"), waiting / 4);
  await thrown(state, seat, veil, waiting);
  playSound("dice");
  update(call, null);
  panel.classList.remove("mine");
  await tumble(cup, rolling);
  update(cup, die(check.sides, face));
  update(call, [icon(success ? "tick" : "close"), verdict]);
  panel.classList.add(success ? "good" : "bad");
  playSound(success ? "hurrah" : "thud");
  redraw();
  veil.addEventListener("click", endWaiting);
  await Promise.all([animate(call, [{ scale: 2, opacity: 0 }, { scale: 1 }], showing / 6, "ease-in"), pause(showing)]);
  veil.remove();
  endWaiting(); // an early throw leaves some of the beat over
}

/**
 * @param {Roll} event
 * @param {MallState} state
 */
function drawStakes(event, state) {
  const { seat, stakes } = event;
  const [other, args] =
    "friend" in event
      ? [token(pieceOf(state, event.friend).art), { friend: { seat: event.friend } }]
      : [art(state.components.monsters[event.monster].art), {}];
  const words = t(`ui.big.${stakes}`, { who: { seat }, ...args });
  return h("header", {}, token(pieceOf(state, seat).art), h("h2", {}, words), other);
}

/**
 * Wait until the die is thrown: here, on its thrower's screen, or by itself.
 * @param {MallState} state
 * @param {number} seat
 * @param {HTMLElement} veil
 * @param {number} ms
 */
async function thrown({ mine, table, connection }, seat, veil, ms) {
  const session = connection?.session;
  const listening = new AbortController();
  const { signal } = listening;
  const byHand = new Promise((resolve) => {
    session?.addEventListener(
      "point",
      (notice) => {
        const { detail } = /** @type {CustomEvent} */ (notice);
        if (detail.subject === THROWN && detail.seat === seat) resolve(null);
      },
      { signal },
    );
    if (!mine.includes(seat) || isSkipping()) return;
    /** @param {Event} gesture */
    const toss = (gesture) => {
      gesture.preventDefault();
      gesture.stopPropagation();
      // If it is lost, the other screens merely wait for the die to throw itself.
      if (session?.shared) ask("Point", { table: table.id, subject: THROWN }, session.tokenOf(seat)).catch(() => {});
      resolve(null);
    };
    veil.addEventListener("click", toss, { signal });
    const isThrow = (/** @type {KeyboardEvent} */ { key, repeat }) => !repeat && ["Enter", " "].includes(key);
    addEventListener("keydown", (press) => isThrow(press) && !find("dialog[open]") && toss(press), {
      signal,
      capture: true,
    });
  });
  await Promise.race([byHand, pause(ms)]);
  listening.abort();
}

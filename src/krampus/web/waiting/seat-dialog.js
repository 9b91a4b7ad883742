// The dialog in which a guest takes a seat, or changes their name, piece and list.

import { art, token } from "../art.js";
import { notify, openDialog, openLiveDialog } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { defaultName, nameField } from "../forms.js";
import { GAMES } from "../games.js";
import { say, t } from "../text.js";
import { ask, Refusal } from "../transport/index.js";
import { boardButton } from "./tv.js";

/** @import { TableSession } from "../table/session.js" */

/**
 * @param {TableSession} session
 * @param {number} seat one of this tab's to change, or an open one to take
 */
export function openSeatDialog(session, seat) {
  const changing = session.mine.includes(seat);
  const { id: table, game } = session.table;
  const { freePieces, drawList, drawKit } = GAMES[game].seating;
  const { components } = session;
  let name = changing ? session.table.seats[seat].name : "";
  /** @type {string | null} */
  let piece = null;
  let list = session.table.options.lists?.[seat] ?? null;
  let sending = false;
  const seatsBefore = session.mine;
  const newSeat = () => session.mine.find((at) => !seatsBefore.includes(at));

  /** The seat that is being changed, or that has been asked for with no answer yet. */
  const ownSeat = () => (changing ? seat : (session.credentials.request?.fields.seat ?? newSeat()));
  /** Another person who has this. @param {(at: number) => boolean} has */
  const holder = (has) => session.table.seats.find(({ bot, open }, at) => !bot && !open && at !== ownSeat() && has(at));
  /** @param {string | null} id */
  const pieceHolder = (id) => holder((at) => session.table.seats[at].piece === id);
  /** @param {string | null} id */
  const listHolder = (id) => holder((at) => id !== null && session.table.options.lists?.[at] === id);

  /** The seats that would do, best first. Another guest may be quicker to any of them. */
  function candidates() {
    const own = ownSeat();
    if (own !== undefined) return [own];
    const { seats } = session.table;
    const open = seats.flatMap((each, at) => (each.open ? [at] : []));
    const best = open.find((at) => !freePieces && seats[at].piece === piece) ?? seat;
    return open.sort((one, other) => Number(other === best) - Number(one === best));
  }

  /** @type {(label: Child, chosen: boolean, taken: string | undefined, onclick: () => unknown) => HTMLElement} */
  function choice(label, chosen, taken, onclick) {
    const attributes = { "aria-pressed": chosen, disabled: taken !== undefined, onclick };
    return h("button.choice", attributes, label, taken !== undefined && h("small", {}, taken));
  }

  function draw() {
    if (pieceHolder(piece)) piece = null;
    if (listHolder(list)) list = null;
    const { seats } = session.table;
    const [best] = candidates();
    const shown = piece ?? seats[best]?.piece;
    const pieces = Object.entries(components.pieces).map(([id, face]) => {
      const fixed = !freePieces && seats.find((each, at) => each.piece === id && !candidates().includes(at));
      const taken = fixed ? fixed.label : pieceHolder(id)?.label;
      const label = [token(face.art), h("span", {}, say(face.name)), taken === undefined && drawKit?.(components, id)];
      return choice(label, id === shown, taken, () => (piece = id));
    });
    const lists = Object.entries(components.lists ?? {}).map(([id, card]) => {
      const label = [drawList?.(components, id), h("span", {}, say(card.name))];
      return choice(label, id === list, listHolder(id)?.label, () => (list = id));
    });
    const random = [h("span.gifts", {}, art("present")), h("span", {}, t("ui.list.random"))];
    const anyList = choice(random, list === null, undefined, () => (list = null));
    const placeholder = shown ? say(components.pieces[shown].name) : "";
    return h(
      "form",
      { onsubmit },
      nameField({ id: "guest", value: name, placeholder, autofocus: !changing }, (typed) => (name = typed)),
      h(
        "div.seat-choices",
        {},
        h("fieldset.choices.of-pieces", {}, h("legend", {}, t("ui.piece")), h("div", {}, pieces)),
        drawList && h("fieldset.choices", {}, h("legend", {}, t("ui.list")), h("div", {}, anyList, lists)),
      ),
      h(
        "div.buttons",
        {},
        h("p.full", { role: "status" }, best === undefined && t("ui.waiting.full")),
        changing
          ? h("button.plain", { onclick: leave }, t("ui.seat.leave"))
          : h("button.plain", { onclick: () => dialog.close() }, t(session.token ? "ui.go_back" : "ui.just_watch")),
        !session.token && boardButton(session, () => dialog.close()),
        h("button.gold", { type: "submit" }, t(changing ? "ui.seat.save" : "ui.seat.sit")),
      ),
    );
  }

  /** What is left out stays as the seat has it, so that two guests at once do not ask for the same piece. */
  function choices() {
    const fallback = changing ? defaultName(components.pieces[piece ?? session.table.seats[seat].piece]) : undefined;
    return { name: name.trim() || fallback, piece: (freePieces && piece) || undefined, list: drawList && list };
  }

  /** @param {number} at */
  const change = (at) => ask("ChangeSeat", { table, seat: at, ...choices() }, session.tokenOf(at));

  async function sit() {
    // An earlier press may have got a seat, though its answer was lost.
    const got = await session.resumeRequest();
    if (got !== null) return session.table.started || change(got);
    const seats = candidates().slice(0, freePieces ? undefined : 1);
    for (const at of seats) {
      try {
        return await session.requestSeat("TakeSeat", { seat: at, ...choices() });
      } catch (problem) {
        if (at === seats.at(-1) || !(problem instanceof Refusal && problem.key === "refused.seat_taken")) throw problem;
      }
    }
    throw new Error(t("ui.waiting.full"));
  }

  async function onsubmit() {
    if (sending) return;
    sending = true;
    try {
      const own = changing ? seat : newSeat();
      await (own === undefined ? sit() : change(own));
      dialog.close();
    } catch (problem) {
      sending = false;
      if (!sayIfTooLate()) notify(problem);
    }
  }

  function sayIfTooLate() {
    const late =
      session.table.started && !changing && !sending && !session.credentials.request && newSeat() === undefined;
    return late && openDialog(t("ui.waiting.late"), h("p", {}, t("ui.waiting.late.why")), { kind: "small" });
  }

  async function leave() {
    const held = session.tokenOf(seat);
    // Let go first, or the revoked token would be announced as a lost seat.
    session.credentials.forget(seat);
    session.changed();
    if (!(await session.send("VacateSeat", { seat }, held)) && held) session.hold(seat, held);
  }

  const { element, redraw } = mount(draw);
  const dialog = openLiveDialog(t(changing ? "ui.seat.yours" : "ui.take_seat"), element, "seating", session, () => {
    if (changing ? !session.mine.includes(seat) : !sending && newSeat() !== undefined) dialog.close();
    else if (!sending) redraw(); // or one's own choices would show as taken
  });
  dialog.addEventListener("close", sayIfTooLate);
}

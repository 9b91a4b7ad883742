// The sheet in which a guest takes a seat, or changes their name, piece and list.

import { Refusal, request } from "../api.js";
import { art, token } from "../art.js";
import { notify, openLiveDialog } from "../dialogs.js";
import { h, update } from "../dom.js";
import { defaultName, nameField } from "../forms.js";
import { drawGifts } from "../mall/gifts.js";
import { canStore } from "../storage.js";
import { say, t } from "../text.js";

/** @import { TableSession } from "../table/session.js" */

/**
 * @param {TableSession} session
 * @param {number} seat one of this tab's to change, or an open one to take
 */
export function openSeatDialog(session, seat) {
  const changing = session.mine.includes(seat);
  const inMall = session.table.game === "mall";
  const mall = /** @type {MallComponents} */ (session.components);
  const path = `/tables/${session.credentials.id}/seats`;
  let name = changing ? session.table.seats[seat].name : "";
  /** @type {string | null} */
  let piece = null;
  let list = session.table.options.lists?.[seat] ?? null;
  let sending = false;

  /** Another person who has this. @param {(at: number) => boolean} has */
  const holder = (has) =>
    session.table.seats.find(({ bot, open }, at) => !bot && !open && !(changing && at === seat) && has(at));
  /** @param {string | null} id */
  const pieceHolder = (id) => holder((at) => session.table.seats[at].piece === id);
  /** @param {string | null} id */
  const listHolder = (id) => holder((at) => id !== null && session.table.options.lists?.[at] === id);

  /** The seats that would do, best first. Another guest may be quicker to any of them. */
  function candidates() {
    if (changing) return [seat];
    const { seats } = session.table;
    const open = seats.flatMap((each, at) => (each.open ? [at] : []));
    const best = open.find((at) => !inMall && seats[at].piece === piece) ?? seat;
    return open.sort((one, other) => Number(other === best) - Number(one === best));
  }

  /** @type {(label: Child, chosen: boolean, taken: string | undefined, choose: () => void) => HTMLElement} */
  function choice(label, chosen, taken, choose) {
    const onclick = () => {
      choose();
      draw();
    };
    const attributes = { "aria-pressed": chosen, disabled: taken !== undefined, onclick };
    return h("button.choice", attributes, label, taken !== undefined && h("small", {}, taken));
  }

  function draw() {
    if (changing && !session.mine.includes(seat)) return dialog.close();
    if (sending) return;
    if (pieceHolder(piece)) piece = null;
    if (listHolder(list)) list = null;
    const { seats } = session.table;
    const [best] = candidates();
    const shown = piece ?? seats[best]?.piece;
    const pieces = Object.entries(mall.pieces).map(([id, face]) => {
      // In the sleigh race a piece is a side, and goes with its seat.
      const fixed = !inMall && seats.find((each, at) => each.piece === id && !candidates().includes(at));
      const taken = fixed ? fixed.name : pieceHolder(id)?.name;
      return choice([token(face.art), h("span", {}, say(face.name))], id === shown, taken, () => (piece = id));
    });
    const lists = [null, ...Object.keys(inMall ? mall.lists : {})].map((id) => {
      const label = id
        ? [drawGifts(mall, id), h("span", {}, say(mall.lists[id].name))]
        : [h("span.gifts", {}, art("present")), h("span", {}, t("ui.list.random"))];
      return choice(label, id === list, listHolder(id)?.name, () => (list = id));
    });
    update(choices, [
      h("fieldset.choices.of-pieces", {}, h("legend", {}, t("ui.piece")), h("div", {}, pieces)),
      inMall && h("fieldset.choices", {}, h("legend", {}, t("ui.list")), h("div", {}, lists)),
    ]);
    update(full, best === undefined && t("ui.waiting.full"));
    field.querySelector("input")?.setAttribute("placeholder", shown ? say(mall.pieces[shown].name) : "");
  }

  /** What is left out stays as the seat has it, so that two guests at once do not ask for the same piece. */
  function wishes() {
    const usual = changing ? defaultName(mall.pieces[piece ?? session.table.seats[seat].piece]) : undefined;
    return { name: name.trim() || usual, ...(inMall && { piece: piece ?? undefined, list }) };
  }

  async function sit() {
    if (!canStore()) throw new Error(t("ui.no_storage"));
    const seats = candidates().slice(0, inMall ? undefined : 1);
    for (const at of seats) {
      try {
        /** @type {{token: string}} */
        const { token } = await request("POST", `${path}/${at}`, { body: wishes() });
        return session.hold(at, token);
      } catch (problem) {
        if (at === seats.at(-1) || !(problem instanceof Refusal && problem.key === "refused.seat_taken")) throw problem;
      }
    }
    throw new Error(t("ui.waiting.full"));
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    try {
      if (changing) await request("PATCH", `${path}/${seat}`, { token: session.tokenOf(seat), body: wishes() });
      else await sit();
      dialog.close();
    } catch (problem) {
      notify(problem);
      sending = false;
      draw();
    }
  }

  async function leave() {
    const held = session.tokenOf(seat);
    // Let go first, or the token's death would be announced as a loss.
    session.credentials.forget(seat);
    session.changed();
    if (!(await session.send(`seats/${seat}/vacate`, held, {})) && held) session.hold(seat, held);
  }

  const field = nameField("guest", name, t("ui.name"), "", (typed) => {
    name = typed;
  });
  const choices = h("div.seat-choices");
  const full = h("p.full", { role: "status" });
  const aside = changing
    ? h("button.plain", { onclick: leave }, t("ui.seat.leave"))
    : h("button.plain", { onclick: () => dialog.close() }, t(session.token ? "ui.go_back" : "ui.just_watch"));
  const done = h("button.gold", { type: "submit" }, t(changing ? "ui.seat.save" : "ui.seat.sit"));
  const form = h("form", { onsubmit: submit }, field, choices, h("div.buttons", {}, full, aside, done));
  const dialog = openLiveDialog(t(changing ? "ui.seat.yours" : "ui.take_seat"), form, "seating", session, draw);
  if (!changing) field.focus();
  draw();
}

// Setting up the mall: who plays, with which piece and list, and how hard.

import { icon, iconButton, token } from "../art.js";
import { h, range } from "../dom.js";
import { checkbox, dropdown, tiles } from "../forms.js";
import { seatFields, seatRequest } from "../setup/seats.js";
import { readStored, store } from "../storage.js";
import { languages, say, t } from "../text.js";
import { drawGifts } from "./gifts.js";

/** @typedef {{name: string, bot: string, piece: string, list: string}} Choice */

/**
 * @param {import("../setup/packs.js").PackChooser} packs
 * @param {() => void} redraw
 */
export function mallSetup(packs, redraw) {
  let mall = packs.components;
  let pieces = Object.keys(mall.pieces);
  const counts = mall.player_counts;
  const firstGame = {
    difficulty: "easy",
    seats: ["", "steady", "steady"].map((bot, at) => ({ name: "", bot, piece: pieces[at], list: "" })),
  };
  const choices = readStored("setup.mall", firstGame);
  const { seats } = choices;
  /** Apart from the seats, so that they are never remembered. @type {Map<Choice, {day: string, month: string}>} */
  const birthdays = new Map();
  let askBirthdays = false;

  /** Seats keep what the new cards also have. For a piece that is gone they get the one in its place, if it is free. */
  function fitSeats() {
    const before = pieces;
    mall = packs.components;
    pieces = Object.keys(mall.pieces);
    for (const seat of seats) {
      const free = pieces.filter((piece) => seats.every((other) => other.piece !== piece));
      const twin = pieces[before.indexOf(seat.piece)];
      if (!pieces.includes(seat.piece)) seat.piece = free.includes(twin) ? twin : free[0];
      if (!Object.hasOwn(mall.lists, seat.list)) seat.list = "";
    }
  }
  fitSeats();
  packs.addEventListener("change", () => {
    fitSeats();
    redraw();
  });

  /**
   * Taking another player's piece or list swaps it for one's own.
   * @param {Choice} seat
   * @param {"piece" | "list"} what
   * @param {string} value
   */
  function take(seat, what, value) {
    const holder = seats.find((other) => value && other[what] === value);
    if (holder) holder[what] = seat[what];
    seat[what] = value;
    redraw();
  }

  /**
   * @param {Choice} seat
   * @param {number} at
   */
  function birthdayFields(seat, at) {
    const birthday = birthdays.get(seat) ?? { day: "", month: "" };
    birthdays.set(seat, birthday);
    const months = new Intl.DateTimeFormat(languages().current, { month: "long" });
    /** @type {(part: "day" | "month", labels: string[]) => HTMLElement} */
    const field = (part, labels) =>
      dropdown(
        `${part}-${at}`,
        t(`ui.${part}`),
        ["–", ...labels].map((label, n) => [n ? String(n) : "", label]),
        birthday[part],
        (value) => {
          birthday[part] = value;
        },
      );
    return [
      field(
        "day",
        range(31).map((day) => String(day + 1)),
      ),
      field(
        "month",
        range(12).map((month) => months.format(new Date(2000, month))),
      ),
    ];
  }

  /**
   * @param {Choice} seat
   * @param {number} at
   * @param {string} piece
   */
  function pieceChoice(seat, at, piece) {
    const { name, art } = mall.pieces[piece];
    const onchange = () => take(seat, "piece", piece);
    const radio = h("input", {
      type: "radio",
      name: `piece-${at}`,
      value: piece,
      checked: piece === seat.piece,
      "aria-label": say(name),
      onchange,
    });
    return h("label", { title: say(name) }, radio, token(art));
  }

  /**
   * @param {Choice} seat
   * @param {number} at
   */
  function seatRow(seat, at) {
    /** @type {[string, string][]} */
    const lists = Object.entries(mall.lists).map(([id, card]) => [id, say(card.name)]);
    const remove = () => {
      seats.splice(at, 1);
      redraw();
    };
    return h(
      "fieldset.seat",
      { "aria-label": t("ui.player_number", { number: at + 1 }) },
      h("div.portrait", {}, token(mall.pieces[seat.piece].art), seat.list && drawGifts(mall, seat.list)),
      h(
        "div.seat-fields",
        {},
        seatFields(seat, at, mall.pieces[seat.piece]),
        dropdown(`list-${at}`, t("ui.list"), [["", t("ui.list.random")], ...lists], seat.list, (list) =>
          take(seat, "list", list),
        ),
        h(
          "fieldset.pieces",
          { "aria-label": t("ui.piece") },
          pieces.map((piece) => pieceChoice(seat, at, piece)),
        ),
        askBirthdays && birthdayFields(seat, at),
      ),
      seats.length > Math.min(...counts) &&
        iconButton("close", t("ui.remove_player", { number: at + 1 }), { id: `remove-${at}`, onclick: remove }),
    );
  }

  function addSeat() {
    const piece = pieces.find((id) => seats.every((seat) => seat.piece !== id)) ?? pieces[0];
    seats.push({ name: "", bot: "", piece, list: "" });
    redraw();
  }

  function toggleBirthdays() {
    askBirthdays = !askBirthdays;
    redraw();
  }

  /** @param {Choice} seat */
  function birthdayOf(seat) {
    const { day, month } = (askBirthdays && birthdays.get(seat)) || { day: "", month: "" };
    if (!day !== !month) throw new Error(t("ui.half_a_birthday", { number: seats.indexOf(seat) + 1 }));
    return day ? { day: Number(day), month: Number(month) } : null;
  }

  // The notes say how the standard pack plays.
  const difficulties = () =>
    ["easy", "normal", "hard"].map((value) => ({
      value,
      label: t(`difficulty.${value}`),
      note: packs.isStandard ? t(`difficulty.${value}.note`) : undefined,
    }));
  return {
    minutes: () => (packs.isStandard ? mall.minutes[seats.length] : undefined),
    fields: () => [
      tiles("difficulty", t("ui.difficulty"), difficulties(), choices.difficulty, (value) => {
        choices.difficulty = value;
      }),
      h("h2", {}, t("ui.shoppers")),
      seats.map(seatRow),
      h(
        "div.extras",
        {},
        seats.length < Math.max(...counts) &&
          h("button.plain", { id: "add-player", onclick: addSeat }, icon("plus"), t("ui.add_player")),
        checkbox("birthdays", t("ui.birthdays"), askBirthdays, toggleBirthdays),
      ),
    ],
    finish() {
      store("setup.mall", choices);
      return {
        options: { difficulty: choices.difficulty },
        seats: seats.map((seat) => ({
          ...seatRequest(seat, mall.pieces[seat.piece]),
          piece: seat.piece,
          list: seat.list || null,
          birthday: birthdayOf(seat),
        })),
      };
    },
  };
}

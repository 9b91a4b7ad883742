// Setting up the mall: who plays, with which piece and list, and how hard.

import { icon, iconButton, token } from "../art.js";
import { h, range } from "../dom.js";
import { checkbox, dropdown, tiles } from "../forms.js";
import { seatFields, seatRequest } from "../setup/seats.js";
import { readStored, store } from "../storage.js";
import { languages, say, t } from "../text.js";
import { drawGifts } from "./gifts.js";

/** @typedef {{name: string, bot: string, piece: string, list: string}} Choice */

/** @type {SetupFormFactory<Mall.Components>} */
export function createForm(cards) {
  let mall = cards.components;
  let pieces = Object.keys(mall.pieces);
  const choices = readStored("setup.mall", {
    difficulty: "easy",
    seats: ["", "steady", "steady"].map((bot, at) => ({ name: "", bot, piece: pieces[at], list: "" })),
  });
  const { seats } = choices;
  /** Not in the seats, so that they are never stored. @type {Map<Choice, {day: string, month: string}>} */
  const birthdays = new Map();
  let askBirthdays = false;

  const freePieces = () => pieces.filter((piece) => seats.every((seat) => seat.piece !== piece));
  const addSeat = () => seats.push({ name: "", bot: "", piece: freePieces()[0], list: "" });

  /** Seats keep what the chosen cards have. For a piece that is gone they get the one in its place, if it is free. */
  function fitSeats() {
    const before = pieces;
    mall = cards.components;
    pieces = Object.keys(mall.pieces);
    for (const seat of seats) {
      const [free, twin] = [freePieces(), pieces[before.indexOf(seat.piece)]];
      if (!pieces.includes(seat.piece)) seat.piece = free.includes(twin) ? twin : free[0];
      if (!Object.hasOwn(mall.lists, seat.list)) seat.list = "";
    }
  }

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
  }

  /**
   * @param {Choice} seat
   * @param {number} at
   */
  function drawBirthday(seat, at) {
    const birthday = birthdays.get(seat) ?? { day: "", month: "" };
    birthdays.set(seat, birthday);
    const months = new Intl.DateTimeFormat(languages().current, { month: "long" });
    const labels = {
      day: range(31).map((day) => String(day + 1)),
      month: range(12).map((month) => months.format(new Date(2000, month))),
    };
    return /** @type {const} */ (["day", "month"]).map((part) => {
      const options = [["", "–"], ...labels[part].map((label, n) => [String(n + 1), label])];
      return dropdown(`${part}-${at}`, t(`ui.${part}`), options, birthday[part], (value) => (birthday[part] = value));
    });
  }

  /**
   * @param {Choice} seat
   * @param {number} at
   */
  function drawSeat(seat, at) {
    const lists = [["", t("ui.list.random")], ...Object.entries(mall.lists).map(([id, card]) => [id, say(card.name)])];
    const radios = Object.entries(mall.pieces).map(([value, { name, art }]) => {
      const radio = { type: "radio", name: `piece-${at}`, value, checked: value === seat.piece };
      const input = h("input", { ...radio, "aria-label": say(name), onchange: () => take(seat, "piece", value) });
      return h("label", { title: say(name) }, input, token(art));
    });
    const remove = { id: `remove-${at}`, onclick: () => seats.splice(at, 1) };
    return h(
      "fieldset.seat",
      { "data-key": at, "aria-label": t("ui.player_number", { number: at + 1 }) },
      h("div.portrait", {}, token(mall.pieces[seat.piece].art), seat.list && drawGifts(mall, seat.list)),
      h(
        "div.seat-fields",
        {},
        seatFields(seat, at, mall.pieces[seat.piece]),
        dropdown(`list-${at}`, t("ui.list"), lists, seat.list, (list) => take(seat, "list", list)),
        h("fieldset.pieces", { "aria-label": t("ui.piece") }, radios),
        askBirthdays && drawBirthday(seat, at),
      ),
      seats.length > Math.min(...mall.player_counts) &&
        iconButton("close", t("ui.remove_player", { number: at + 1 }), remove),
    );
  }

  /** @param {Choice} seat */
  function birthdayOf(seat) {
    const { day, month } = (askBirthdays && birthdays.get(seat)) || { day: "", month: "" };
    if (!day !== !month) throw new Error(t("ui.half_a_birthday", { number: seats.indexOf(seat) + 1 }));
    return day ? { day: Number(day), month: Number(month) } : null;
  }

  return {
    minutes: () => (cards.isStandard ? cards.components.minutes[seats.length] : undefined),
    draw() {
      fitSeats();
      const levels = ["easy", "normal", "hard"].map((value) => ({
        value,
        label: t(`difficulty.${value}`),
        note: cards.isStandard ? t(`difficulty.${value}.note`) : undefined, // it says how the standard pack plays
      }));
      return [
        tiles("difficulty", t("ui.difficulty"), levels, choices.difficulty, (level) => (choices.difficulty = level)),
        h("h2", {}, t("ui.shoppers")),
        seats.map(drawSeat),
        h(
          "div.extras",
          {},
          seats.length < Math.max(...mall.player_counts) &&
            h(
              "button.plain",
              { id: "add-player", "data-key": "add", onclick: addSeat },
              icon("plus"),
              t("ui.add_player"),
            ),
          checkbox("birthdays", t("ui.birthdays"), askBirthdays, (on) => (askBirthdays = on)),
        ),
      ];
    },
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

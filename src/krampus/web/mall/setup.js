// Setting up the mall: who plays, with which piece and list, and how hard.

import { icon, iconButton, token } from "../art.js";
import { openDialog } from "../dialogs.js";
import { h, range } from "../dom.js";
import { checkbox, dropdown, tiles } from "../forms.js";
import { keepInLink, linkedChoice } from "../setup/link.js";
import { seatFields, seatRequest } from "../setup/seats.js";
import { readStored } from "../storage.js";
import { languages, say, t } from "../text.js";
import { drawGifts } from "./gifts.js";
import { drawKit } from "./kits.js";

const LEAP_YEAR = 2000;

/** @typedef {{name: string, bot: string, piece: string, list: string}} Choice */

/** @type {SetupFormFactory<Mall.Components>} */
export function createForm(cards) {
  let mall = cards.components;
  const choices = readStored("setup.mall", {
    difficulty: "easy",
    alwaysHunt: false,
    seats: ["", "steady", "steady"].map((bot, at) => ({
      name: "",
      bot,
      piece: Object.keys(mall.pieces)[at],
      list: "",
    })),
  });
  const { seats } = choices;
  /** Not in the seats, so that they are never stored. @type {Map<Choice, {day: string, month: string}>} */
  const birthdays = new Map();
  let askBirthdays = false;
  /** Where each piece stands in its own pack. @type {Map<string, number>} */
  const places = new Map();

  const difficulty = () =>
    mall.difficulties.find((level) => level === (linkedChoice("difficulty", "easy") ?? choices.difficulty)) ?? "easy";
  /** @param {string} level */
  function setDifficulty(level) {
    if (!keepInLink("difficulty", level)) choices.difficulty = level;
  }

  const alwaysHunt = () => (linkedChoice("hunt", "false") ?? String(choices.alwaysHunt)) === "true";
  /** @param {boolean} on */
  function setAlwaysHunt(on) {
    if (!keepInLink("hunt", String(on))) choices.alwaysHunt = on;
  }

  /** @param {{piece: string}[]} holders */
  const freePieces = (holders) => Object.keys(mall.pieces).filter((id) => holders.every(({ piece }) => piece !== id));
  const addSeat = () => seats.push({ name: "", bot: "", piece: freePieces(fitted())[0], list: "" });

  /**
   * Each seat's piece and list with the chosen cards. For a piece that they lack it gets the one in its place, if that
   * is free. The seats keep their wishes, for when the cards are changed back.
   */
  function fitted() {
    const [pieces, free] = [Object.keys(mall.pieces), freePieces(seats)];
    for (const [at, piece] of pieces.entries()) places.set(piece, at);
    return seats.map(({ piece, list }) => {
      const twin = Math.max(0, free.indexOf(pieces[places.get(piece) ?? 0]));
      return {
        piece: pieces.includes(piece) ? piece : free.splice(twin, 1)[0],
        list: Object.hasOwn(mall.lists, list) ? list : "",
      };
    });
  }

  /**
   * Taking another player's piece or list swaps it for one's own.
   * @param {Choice} seat
   * @param {"piece" | "list"} what
   * @param {string} value
   */
  function take(seat, what, value) {
    const shown = fitted().map((each) => each[what]);
    const holder = value && seats[shown.indexOf(value)];
    if (holder) holder[what] = shown[seats.indexOf(seat)];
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
      month: range(12).map((month) => months.format(new Date(LEAP_YEAR, month))),
    };
    return /** @type {const} */ (["day", "month"]).map((part) => {
      const options = [["", "–"], ...labels[part].map((label, n) => [String(n + 1), label])];
      return dropdown(`${part}-${at}`, t(`ui.${part}`), options, birthday[part], (value) => (birthday[part] = value));
    });
  }

  /**
   * Shoppers with powers are chosen from a sheet that has room to read them.
   * @param {Choice} seat
   * @returns {Promise<unknown>} once it has closed
   */
  function chooseShopper(seat) {
    const shown = fitted().map(({ piece }) => piece);
    const cards = Object.entries(mall.pieces).map(([id, face]) => {
      const holder = seats[shown.indexOf(id)];
      const onclick = () => {
        take(seat, "piece", id);
        dialog.close();
      };
      return h(
        "button.choice",
        { "aria-pressed": holder === seat, onclick },
        token(face.art),
        h("span", {}, say(face.name)),
        drawKit(mall, id),
        holder && holder !== seat && h("small", {}, t("ui.piece.swap", { number: seats.indexOf(holder) + 1 })),
      );
    });
    const dialog = openDialog(t("ui.piece.choose"), h("div.choices.of-pieces", {}, h("div", {}, cards)));
    return new Promise((resolve) => dialog.addEventListener("close", resolve));
  }

  /**
   * @param {Choice} seat
   * @param {number} at
   */
  function drawSeat(seat, at) {
    const { piece, list } = fitted()[at];
    const lists = [["", t("ui.list.random")], ...Object.entries(mall.lists).map(([id, card]) => [id, say(card.name)])];
    const radios = Object.entries(mall.pieces).map(([value, { name, art }]) => {
      const radio = { type: "radio", name: `piece-${at}`, value, checked: value === piece };
      const input = h("input", { ...radio, "aria-label": say(name), onchange: () => take(seat, "piece", value) });
      return h("label.stack", { title: say(name) }, input, token(art));
    });
    const kit = drawKit(mall, piece);
    const change = {
      id: `shopper-${at}`,
      "aria-label": t("ui.piece.change.named", { number: at + 1 }),
      onclick: () => chooseShopper(seat),
    };
    const remove = { id: `remove-${at}`, onclick: () => seats.splice(at, 1) };
    return h(
      "fieldset.seat",
      { "data-key": at, "aria-label": t("ui.player_number", { number: at + 1 }) },
      h("div.portrait", {}, token(mall.pieces[piece].art), list && drawGifts(mall, list)),
      h(
        "div.seat-fields",
        {},
        seatFields(seat, at, mall.pieces[piece]),
        dropdown(`list-${at}`, t("ui.list"), lists, list, (value) => take(seat, "list", value)),
        kit
          ? h("div.with-kit", {}, kit, h("button.plain", change, t("ui.piece.change")))
          : h("fieldset.pieces", { "aria-label": t("ui.piece") }, radios),
        askBirthdays && h("div.birthday", {}, drawBirthday(seat, at)),
      ),
      seats.length > Math.min(...mall.player_counts) &&
        iconButton("close", t("ui.remove_player", { number: at + 1 }), remove),
    );
  }

  /** @param {Choice} seat */
  function birthdayOf(seat) {
    const { day, month } = (askBirthdays && birthdays.get(seat)) || { day: "", month: "" };
    const name = seat.name.trim() || t("ui.player_number", { number: seats.indexOf(seat) + 1 });
    if (!day !== !month) throw new Error(t("ui.half_a_birthday", { name }));
    if (!day) return null;
    const days = new Date(LEAP_YEAR, Number(month), 0).getDate();
    if (Number(day) > days) throw new Error(t("ui.no_such_birthday", { name, days }));
    return { day: Number(day), month: Number(month) };
  }

  return {
    choices,
    printed: () => ({ players: seats.length, difficulty: difficulty() }),
    minutes: () => (cards.isStandard && !alwaysHunt() ? cards.components.minutes[seats.length] : undefined),
    draw() {
      mall = cards.components;
      const levels = mall.difficulties.map((value) => ({
        value,
        label: t(`difficulty.${value}`),
        note: cards.isStandard && !alwaysHunt() ? t(`difficulty.${value}.note`) : undefined, // it says how the standard pack plays
      }));
      return [
        tiles("difficulty", t("ui.difficulty"), levels, difficulty(), setDifficulty),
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
          checkbox("always-hunt", t("ui.always_hunt"), alwaysHunt(), setAlwaysHunt),
        ),
      ];
    },
    finish: () => ({
      options: { difficulty: difficulty(), always_hunt: alwaysHunt() },
      seats: fitted().map(({ piece, list }, at) => ({
        ...seatRequest(seats[at], mall.pieces[piece]),
        piece,
        list: list || null,
        birthday: birthdayOf(seats[at]),
      })),
    }),
  };
}

// Setting up the sleigh race: who plays each side, and which variant.

import { token } from "../art.js";
import { h } from "../dom.js";
import { checkbox, tiles } from "../forms.js";
import { seatFields, seatRequest } from "../setup/seats.js";
import { readStored } from "../storage.js";
import { say, t } from "../text.js";

/** @type {SetupFormFactory<Sleigh.Components>} */
export function createForm({ components: sleigh }) {
  const pieces = Object.values(sleigh.pieces);
  const choices = readStored("setup.sleigh", {
    options: { variant: "classic", movement: "exact" },
    seats: ["", "casual"].map((bot) => ({ name: "", bot })),
  });
  const { options, seats } = choices;
  const variants = Object.entries(sleigh.minutes).map(([value, count]) => ({
    value,
    label: t(`variant.${value}`),
    note: t("both", { first: { key: `variant.${value}.note` }, second: { key: "ui.about_minutes", args: { count } } }),
  }));

  return {
    choices,
    minutes: () => sleigh.minutes[options.variant],
    draw: () => [
      tiles("variant", t("ui.variant"), variants, options.variant, (variant) => (options.variant = variant)),
      h("h2", {}, t("ui.rivals")),
      seats.map((seat, at) =>
        h(
          "fieldset.seat",
          { "aria-label": say(pieces[at].name) },
          h("div.portrait", {}, token(pieces[at].art)),
          h("div.seat-fields", {}, seatFields(seat, at, pieces[at])),
        ),
      ),
      checkbox(
        "up-to",
        t("ui.up_to"),
        options.movement === "up-to",
        (on) => (options.movement = on ? "up-to" : "exact"),
      ),
    ],
    finish: () => ({ options, seats: seats.map((seat, at) => seatRequest(seat, pieces[at])) }),
  };
}

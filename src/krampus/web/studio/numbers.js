// A small whole number, to type or to step through.

import { iconButton } from "../art.js";
import { h } from "../dom.js";
import { withControl } from "../forms.js";
import { t } from "../text.js";

/** @import { Slot } from "./fields.js" */

/** What is no whole number goes into the draft as text, and Python says what is wrong with it. @param {string} text */
const parsed = (text) => (/^\s*-?\d{1,6}\s*$/.test(text) ? Number(text) || 0 : text);

/** Whether leaving it out means something that no number of its range does. @param {Studio.Field} field */
const mayBeEmpty = (field) => "default" in field && (field.default === null || field.default < (field.least ?? 0));

/**
 * @param {Slot} slot
 * @param {number} by
 */
function step({ field, value, set }, by) {
  const { least = 0, most = 0 } = field;
  const next = typeof value === "number" ? value + by : by > 0 ? least : least - 1;
  set(next < least && mayBeEmpty(field) ? undefined : Math.min(most, Math.max(least, next)), true);
}

/** @param {Slot} slot */
export function numberBox(slot) {
  const { bench, field, key, value, label, attributes, set } = slot;
  const { least = 0, most } = field;
  const isEmpty = mayBeEmpty(field) && value === field.default;
  const isAsTyped = bench.typed.key === key && parsed(bench.typed.text) === value;
  return h("input.number-box", {
    ...attributes,
    role: "spinbutton",
    "aria-label": label,
    "aria-valuemin": least,
    "aria-valuemax": most,
    "aria-valuenow": typeof value === "number" ? value : null,
    inputmode: least < 0 ? null : "numeric", // whose keys have no minus
    autocomplete: "off",
    maxlength: 6,
    placeholder: mayBeEmpty(field) ? "–" : null,
    value: isAsTyped ? bench.typed.text : isEmpty ? "" : String(value ?? ""),
    oninput: withControl(({ value: text }) => {
      bench.typed = { key, text };
      set(!text && mayBeEmpty(field) ? undefined : parsed(text), true);
    }),
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      step(slot, event.key === "ArrowUp" ? 1 : -1);
    },
  });
}

/** The keyboard has the arrow keys, so it passes the buttons by. @param {Slot} slot */
export function stepper(slot) {
  const { field, value, label } = slot;
  /** @type {(name: "minus" | "plus", by: number, isAtEnd: boolean) => Child} */
  const button = (name, by, isAtEnd) =>
    iconButton(name, t(`studio.${name}`, { field: label }), {
      tabindex: -1,
      "data-repeat": true,
      "aria-disabled": isAtEnd,
      onclick: () => step(slot, by),
    });
  const lowest = mayBeEmpty(field) ? field.default : field.least;
  return h(
    "div.number-stepper",
    {},
    button("minus", -1, value === lowest),
    numberBox(slot),
    button("plus", 1, value === field.most),
  );
}

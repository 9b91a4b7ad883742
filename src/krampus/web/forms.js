// Form controls.

import { h } from "./dom.js";
import { say } from "./text.js";

const MAX_NAME = 40;

/**
 * One choice among a few, as a row of tiles.
 * @param {string} name
 * @param {string} legend
 * @param {{value: string, label: string, note?: string, picture?: Child}[]} choices
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function tiles(name, legend, choices, chosen, onChange) {
  const radios = choices.map(({ value, label, note, picture }) =>
    h(
      "label.tile",
      {},
      h("input", { type: "radio", name, value, checked: value === chosen, onchange: () => onChange(value) }),
      picture,
      h("strong", {}, label),
      note && h("small", {}, note),
    ),
  );
  return h("fieldset.tiles", {}, h("legend", {}, legend), h("div", {}, radios));
}

/**
 * @param {string} id
 * @param {string} label
 * @param {[string, string][]} choices each value with its text
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function dropdown(id, label, choices, chosen, onChange) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const select = /** @type {HTMLSelectElement} */ (h("select", { id }, options));
  select.addEventListener("change", () => onChange(select.value));
  return h("label.field", {}, h("span", {}, label), select);
}

/**
 * @param {string} id
 * @param {string} value
 * @param {string} label
 * @param {string} placeholder
 * @param {(value: string) => void} onInput
 */
export function nameField(id, value, label, placeholder, onInput) {
  const input = /** @type {HTMLInputElement} */ (
    h("input", { id, value, placeholder, maxlength: MAX_NAME, autocomplete: "off" })
  );
  input.addEventListener("input", () => onInput(input.value));
  return h("label.field.name", {}, h("span", {}, label), input);
}

/**
 * For a player who types none. A pack allows more in a name than a seat does.
 * @param {Face} piece
 */
export function defaultName(piece) {
  const letters = [...say(piece.name).replace(/[\p{C}\p{Z}]+/gu, " ")];
  return letters.slice(0, MAX_NAME).join("").trim() || "?";
}

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function checkbox(id, label, checked, onChange) {
  const input = /** @type {HTMLInputElement} */ (h("input", { id, type: "checkbox", checked }));
  input.addEventListener("change", () => onChange(input.checked));
  return h("label.check", {}, input, label);
}

/**
 * What a check found, a line each. A long list scrolls, so the keyboard must reach it.
 * @param {"faults" | "warnings"} kind
 * @param {string} heading
 * @param {string[]} lines
 */
export function findings(kind, heading, lines) {
  const items = lines.map((line) => h("li", {}, line));
  const list = h("ul", { tabindex: 0, "aria-label": heading }, items);
  return lines.length > 0 && h("div.found", { class: kind }, h("strong", {}, heading), list);
}

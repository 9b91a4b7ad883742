// Form controls.

import { art } from "./art.js";
import { find, h } from "./dom.js";
import { say, t } from "./text.js";

const MAX_NAME = 40;

/**
 * One choice among a few, as a row of tiles.
 * @template {string} Value
 * @param {string} name
 * @param {string} legend
 * @param {{value: Value, label: string, note?: string, drawing?: string}[]} choices
 * @param {string} chosen
 * @param {(value: Value) => unknown} onChange
 */
export function tiles(name, legend, choices, chosen, onChange) {
  const radios = choices.map(({ value, label, note, drawing }) =>
    h(
      "label.tile",
      {},
      h("input", { type: "radio", name, value, checked: value === chosen, onchange: () => onChange(value) }),
      drawing && art(drawing),
      h("strong", {}, label),
      note && h("small", {}, note),
    ),
  );
  return h("fieldset.tiles", {}, h("legend", {}, legend), h("div", {}, radios));
}

/**
 * A listener that is handed its control.
 * @param {(control: HTMLInputElement) => unknown} use
 */
export function withControl(use) {
  return (/** @type {Event} */ event) => use(/** @type {HTMLInputElement} */ (event.target));
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string[][]} choices each value with its text
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function dropdown(id, label, choices, chosen, onChange) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const select = h("select", { id, onchange: withControl(({ value }) => onChange(value)) }, options);
  return h("label.field", { "data-key": id }, h("span", {}, label), select);
}

/**
 * @param {{id: string, value: string, placeholder: string, autofocus?: boolean}} attributes
 * @param {(value: string) => unknown} onInput
 */
export function nameField(attributes, onInput) {
  const oninput = withControl(({ value }) => onInput(value));
  const input = h("input", { ...attributes, maxlength: MAX_NAME, autocomplete: "off", oninput });
  return h("label.field.name", {}, h("span", {}, t("ui.name")), input);
}

/**
 * The name of a player who types none. A pack allows more in a name than a seat does.
 * @param {Api.Piece} piece
 */
export function defaultName(piece) {
  const letters = [...say(piece.name).replace(/[\p{C}\p{Z}]+/gu, " ")];
  return letters.slice(0, MAX_NAME).join("").trim() || "?";
}

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkbox(id, label, checked, onChange) {
  const onchange = withControl((input) => onChange(input.checked));
  return h("label.check", { "data-key": id }, h("input", { id, type: "checkbox", checked, onchange }), label);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => unknown} onFile
 */
export function fileButton(id, label, accept, onFile) {
  const onchange = withControl((input) => {
    const [file] = input.files ?? [];
    input.value = ""; // or the same file, once edited, would not count as a change
    return file && onFile(file);
  });
  return [
    h("button.plain", { id, onclick: () => find(`#${id} + input`)?.click() }, label),
    h("input", { type: "file", accept, hidden: true, onchange }),
  ];
}

/**
 * Faults or warnings, a line each. A long list scrolls, so the keyboard must reach it.
 * @param {"faults" | "warnings"} kind
 * @param {string} heading
 * @param {string[]} lines
 */
export function findings(kind, heading, lines) {
  const items = lines.map((line) => h("li", {}, line));
  const list = h("ul", { tabindex: 0, "aria-label": heading }, items);
  return lines.length > 0 && h("div.found", { class: kind }, h("strong", {}, heading), list);
}

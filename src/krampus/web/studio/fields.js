// The controls of a form, one for each kind of field that Python describes.

import { art, icon, iconButton } from "../art.js";
import { h, range } from "../dom.js";
import { checkbox, withControl } from "../forms.js";
import { say, t } from "../text.js";
import { copiesCell, drawCopies } from "./copies.js";
import { drawEffects } from "./effects.js";
import { drawArt } from "./gallery.js";
import { stepper } from "./numbers.js";
import { indexOf, isSame, valueAt } from "./values.js";

const DIE = "die";
const SHORT_TEXT = 60;

/**
 * A field at one place of the pack. `key` is also the id of its control, which takes `attributes`.
 * @typedef {{bench: Studio.Bench, field: Studio.Field, path: Studio.Path, key: string, value: any, label: string,
 *   attributes: Record<string, unknown>, set(value: unknown, isTyped?: boolean): void}} Slot
 */

/**
 * @param {Studio.Bench} bench
 * @param {Studio.Field} field
 * @param {Studio.Path} path
 * @param {string} label
 * @returns {Slot}
 */
function slotAt(bench, field, path, label) {
  const key = bench.keyOf(path);
  const isFaulty = bench.checker.faults.some((note) => note.key === key);
  const attributes = { id: key, "aria-invalid": isFaulty || null, "aria-describedby": `about/${key}` };
  const value = valueAt(bench.pack, path) ?? field.default;
  return {
    bench,
    field,
    path,
    key,
    value,
    label,
    attributes,
    set: (to, isTyped) => bench.set(field, path, to, isTyped),
  };
}

/**
 * Always there, so that a screen reader hears of a fault as it comes, and no control moves in the tree.
 * @param {Studio.Bench} bench
 * @param {string} key
 * @param {Child} [hint]
 */
export function drawNotes({ checker }, key, hint) {
  const notes = checker.notes.filter((note) => note.key === key);
  const lines = notes.map(({ text, isFault }) => h("p", { class: isFault && "faulty" }, text));
  return h(
    "div.field-notes",
    { id: `about/${key}` },
    h("div", { "aria-live": "polite" }, lines),
    hint && h("small", {}, hint),
  );
}

/**
 * @param {Studio.Bench} bench
 * @param {Studio.Field[]} fields
 * @param {Studio.Path} path of what holds them
 * @returns {Child}
 */
export function drawFields(bench, fields, path) {
  return fields.map((field) => drawField(slotAt(bench, field, [...path, field.name], say(field.label))));
}

/**
 * A field in a table of cards.
 * @param {Studio.Bench} bench
 * @param {Studio.Field} field
 * @param {Studio.Path} path
 * @param {string} card
 */
export function drawCell(bench, field, path, card) {
  const slot = slotAt(bench, field, path, t("studio.cell", { field: field.label, card }));
  const control =
    field.control === "copies" ? copiesCell(slot) : field.control === "flag" ? flag(slot, true) : stepper(slot);
  return [control, drawNotes(bench, slot.key, field.control === "number" && formerly(slot))];
}

/** @type {Record<Studio.Field["control"], (slot: Slot) => Child>} */
const CONTROLS = {
  text,
  lines: text,
  number: stepper,
  flag,
  pick,
  stores,
  list,
  art: (slot) => drawArt(slot),
  copies: (slot) => drawCopies(slot),
  effects: (slot) => drawEffects(slot),
  group: ({ bench, field, path }) => h("div.card-form", {}, drawFields(bench, field.fields ?? [], path)),
};

/** @param {Slot} slot */
function drawField(slot) {
  const { bench, field, key, label } = slot;
  const { control, hint } = field;
  const about = [control === "number" && formerly(slot), hint && say(hint)].filter(Boolean).join(" ");
  const parts = [CONTROLS[control](slot), drawNotes(bench, key, about)];
  const own = { "data-key": key, "data-control": control };
  if (control === "flag") return h("div.form-field.whole", own, parts);
  if (["text", "lines", "number", "pick"].includes(control)) {
    const isWide =
      control === "lines" || field.name === "name" || (control === "text" && (field.most ?? 0) > SHORT_TEXT);
    return h("div.form-field", { ...own, class: isWide && "whole" }, h("label", { for: key }, label), parts);
  }
  const box = { ...own, id: key, tabindex: -1, "aria-describedby": `about/${key}` };
  return h("fieldset.entry-box.whole", box, h("legend", {}, label), parts);
}

/** What a number of a card was in the original, if it has changed. @param {Slot} slot */
function formerly({ bench, path: [section, at, ...rest], value, field }) {
  if (!bench.edits.section(section) || rest.length > 1) return null;
  const { base } = bench.draft;
  const card = base[section]?.[indexOf(base, String(section), bench.pack[section][at].id)];
  const old = card && (valueAt(card, rest) ?? field.default);
  return typeof old === "number" && !isSame(old, value) && t("studio.was", { number: old });
}

let typed = "";

/** A shipped text is shown translated, as on its card, but never while it is being typed. @param {Slot} slot */
function text({ field, value: stored, attributes, set }) {
  const value = stored && stored !== typed ? say(stored).replaceAll("\u00ad", "") : stored;
  const oninput = withControl((input) => {
    typed = input.value;
    set(typed, true);
  });
  const shared = { ...attributes, maxlength: field.most, autocomplete: "off", dir: "auto", oninput };
  // A field's text is given as a value, as a first line break would be dropped from its content.
  return field.control === "lines"
    ? Object.assign(h("textarea", { ...shared, rows: 3 }), { value })
    : h("input", { ...shared, value });
}

/**
 * @param {Slot} slot
 * @param {boolean} [isBare]
 */
function flag({ key, label, value, set }, isBare) {
  const box = checkbox(key, isBare ? "" : label, value, set);
  box.firstElementChild?.setAttribute("aria-describedby", `about/${key}`);
  if (isBare) box.firstElementChild?.setAttribute("aria-label", label);
  return box;
}

/** @param {Slot} slot */
function optionsOf({ bench, field }) {
  const own = field.options?.map(({ value, label }) => ({ value, label: say(label), art: undefined }));
  return own ?? bench.look.options(bench.pack, bench.checker.components, field.source ?? "");
}

/** @param {Slot} slot */
function pick(slot) {
  const { field, value, attributes, label, set } = slot;
  const all = [...("default" in field ? [{ value: field.default, label: t("studio.any") }] : []), ...optionsOf(slot)];
  if (!all.some((option) => option.value === value)) all.unshift({ value, label: t("studio.pick") });
  const chosen = all.findIndex((option) => option.value === value);
  const options = all.map((option, at) => h("option", { value: at, selected: at === chosen }, option.label));
  const onchange = withControl((select) => set(all[Number(select.value)].value));
  const drawing = /** @type {{art?: string}} */ (all[chosen]).art;
  return h(
    "div.picker",
    {},
    h("span", {}, drawing && art(drawing)),
    h("select", { ...attributes, "aria-label": label, onchange }, options),
  );
}

/** Some stores, the one that a die picks, or all of them. @param {Slot} slot */
function stores(slot) {
  const { field, key, value, set } = slot;
  const ways = [
    ...("default" in field ? [{ to: undefined, label: t("studio.stores.all"), chosen: !value }] : []),
    { to: [1], label: t("studio.stores.some"), chosen: Array.isArray(value) },
    { to: DIE, label: t("studio.stores.die"), chosen: value === DIE },
  ];
  const radios = ways.map(({ to, label, chosen }) =>
    h("label.chip", {}, h("input", { type: "radio", name: key, checked: chosen, onchange: () => set(to) }), label),
  );
  const boxes = () =>
    optionsOf(slot).map(({ value: store, label, art: drawing }) => {
      const checked = value.includes(store);
      const onchange = () =>
        set(checked ? value.filter((/** @type {number} */ it) => it !== store) : [...value, store].sort());
      return h("label.chip", {}, h("input", { type: "checkbox", checked, onchange }), drawing && art(drawing), label);
    });
  return h("div.store-chips", {}, h("div", {}, radios), Array.isArray(value) && h("div", {}, boxes()));
}

/** @param {Slot} slot */
function list({ bench, field, path, key, value, set }) {
  const { least = 0, most = 0, name } = field;
  const [entry] = field.fields ?? [];
  const isFixed = least === most;
  const slots = range(value.length).map((at) => {
    return slotAt(bench, entry, [...path, at], t(`studio.entry.${name}`, { number: at + 1 }));
  });
  if (isFixed)
    return h(
      "div.card-form",
      {},
      slots.map((slot) => drawField({ ...slot, field: { ...entry, hint: undefined } })),
    );
  const rows = slots.map((slot, at) => {
    const onclick = () => {
      set(value.filter((/** @type {unknown} */ _, /** @type {number} */ other) => other !== at));
      document.getElementById(key)?.focus();
    };
    return h(
      "li",
      {},
      h("div", { role: "group", "aria-label": slot.label }, CONTROLS[entry.control](slot), drawNotes(bench, slot.key)),
      value.length > least && iconButton("close", t("studio.entry.remove", { entry: slot.label }), { onclick }),
    );
  });
  const added = bench.edits.start(bench.pack, entry, entry.control === "group" ? value : []);
  const add = () => {
    set([...value, added]);
    document.getElementById(key)?.querySelector("li:last-child")?.querySelector("select")?.focus();
  };
  return h(
    "div.entries",
    {},
    h("ul", {}, rows),
    value.length < most &&
      added !== undefined &&
      h("button.add-entry", { onclick: add }, icon("plus"), t(`studio.entry.${name}.add`)),
  );
}

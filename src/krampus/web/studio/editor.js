// One card beside its form, and the pack's settings beside theirs.

import { icon, iconButton } from "../art.js";
import { notify, openDialog } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { dropdown } from "../forms.js";
import { say, t } from "../text.js";
import { addCard, drawFace, marksOf, nameOf } from "./cards.js";
import { cardFields } from "./edits.js";
import { drawFields, drawNotes } from "./fields.js";
import { usePicture } from "./gallery.js";
import { cardKey, indexOf, withValue } from "./values.js";

/** @param {Studio.Bench} bench */
export function drawSettings(bench) {
  const { components } = bench.checker;
  return h(
    "section.bench-editor.of-settings",
    { "data-key": "settings" },
    h("div.editor-head", {}, h("h2", { id: "bench-heading", tabindex: -1 }, t("studio.settings"))),
    h("div.easel", {}, components && bench.look.drawSettings(components)),
    h("div.card-form", {}, drawFields(bench, bench.forms.settings, [])),
  );
}

/**
 * @param {Studio.Bench} bench
 * @param {string} name of its section
 * @param {number} at
 */
export function drawEditor(bench, name, at) {
  const section = /** @type {Studio.Field} */ (bench.edits.section(name));
  const cards = bench.pack[name];
  const key = bench.keyOf([name, at]);
  /** @type {(way: "previous" | "next", by: number) => Child} */
  const turn = (way, by) => {
    const to = (at + by + cards.length) % cards.length;
    const onclick = () => bench.show({ section: name, card: cardKey(cards[to], to) }, "replace", way);
    return iconButton("back", t(`studio.${way}`), { id: way, class: way, "data-repeat": true, onclick });
  };
  /** A short cut for a finger. The form has the same as a button. @param {Event} event */
  const onPicture = ({ target }) =>
    target instanceof Element && target.closest(".card-art") && usePicture(bench, undefined, target);
  return h(
    "section.bench-editor",
    { "data-key": key, "data-card": key },
    h(
      "div.editor-head",
      {},
      h("button.plain", { onclick: () => bench.show({ section: name }) }, icon("tick"), t("studio.done")),
      h("h2.one-line", { id: "bench-heading", tabindex: -1 }, nameOf(cards[at])),
      turn("previous", -1),
      turn("next", 1),
    ),
    h(
      "div.easel",
      { onclick: onPicture },
      drawFace(bench, name, at),
      h("div.card-marks", {}, marksOf(bench, name, at)),
      h("div.plank"),
    ),
    h(
      "div.card-form",
      {},
      drawNotes(bench, key),
      drawFields(bench, cardFields(section), [name, at]),
      name === bench.look.brought.section && drawBringers(bench, at),
      drawTools(bench, section, at),
    ),
  );
}

/**
 * The places that need a card, each once.
 * @param {Studio.Bench} bench
 * @param {string} section
 * @param {number} at
 */
function usersOf({ edits, pack, forms }, section, at) {
  const rest = withValue(pack, [section, at], undefined);
  const users = edits.uses(pack, section, at).map(({ path: [first, index], source }) => {
    const setting = forms.settings.find(({ name }) => name === first);
    const card = setting ? undefined : rest[first][index];
    const place = setting ? { section: "settings" } : { section: String(first), card: card.id };
    return { place, label: setting ? say(setting.label) : nameOf(card), brings: source === section };
  });
  return [...new Map(users.reverse().map((user) => [JSON.stringify(user.place), user])).values()].reverse();
}

/**
 * @param {Studio.Bench} bench
 * @param {number} at
 */
function drawBringers(bench, at) {
  const { section, by, always, make } = bench.look.brought;
  const { id } = bench.pack[section][at];
  const isAlways = bench.pack[always] === id;
  const setAlways = () => {
    bench.change((pack) => ({ ...pack, [always]: id }));
    document.getElementById("bring")?.focus();
  };
  const links = usersOf(bench, section, at)
    .filter(({ brings }) => brings)
    .map(({ place, label }) => h("button.plain", { onclick: () => bench.show(place) }, label));
  const onclick = () => {
    if (!bench.edits.hasRoom(bench.pack, by)) return notify(t("studio.full", { most: bench.edits.section(by)?.most }));
    bench.change((pack) => bench.edits.add(pack, by, make(pack[section][at])));
  };
  return h(
    "fieldset.entry-box.whole",
    {},
    h("legend", {}, t("studio.brought")),
    h("small", {}, t(isAlways ? "studio.brought.prowls" : links.length ? "studio.brought.by" : "studio.brought.never")),
    h("div.buttons", {}, links),
    h(
      "div.buttons",
      {},
      h("button.add-entry", { id: "bring", onclick }, icon("plus"), t("studio.brought.add")),
      !isAlways && h("button.add-entry", { onclick: setAlways }, icon("again"), t("studio.brought.always")),
    ),
  );
}

/**
 * @param {Studio.Bench} bench
 * @param {Studio.Field} section
 * @param {number} at
 */
function drawTools(bench, section, at) {
  const { name, least = 0, most } = section;
  const { pack, edits } = bench;
  const card = pack[name][at];
  const longest = cardFields(section).find((field) => field.name === "name")?.most;
  const copied = () => [...t("studio.copy.name", { name: card.name })].slice(0, longest).join("");
  const copy = () => addCard(bench, section, { ...card, name: copied() }, at + 1);
  const reset = () => {
    const old = edits.base[name][indexOf(edits.base, name, cardKey(card, at))];
    // Field by field, so that what goes by its name follows.
    bench.change((now) =>
      cardFields(section).reduce((next, field) => edits.set(next, [name, at, field.name], old[field.name]), now),
    );
    document.getElementById("bench-heading")?.focus();
  };
  const remove = () =>
    pack[name].length > least ? askToRemove(bench, name, at) : notify(t("studio.fewest", { count: least }));
  return h(
    "div.buttons.card-tools.whole",
    {},
    h("button.gold", { onclick: () => bench.show({ section: name }) }, icon("tick"), t("studio.done")),
    least !== most && [
      h("button.plain", { onclick: copy }, icon("copy"), t("studio.copy")),
      h("button.plain", { onclick: remove }, icon("bin"), t("studio.remove")),
    ],
    edits.novelty(pack, name, at) === "changed" &&
      h("button.plain", { onclick: reset }, icon("undo"), t("studio.reset")),
  );
}

/**
 * It asks only what is to become of the cards that need this one. Anything can be undone.
 * @param {Studio.Bench} bench
 * @param {string} section
 * @param {number} at
 */
function askToRemove(bench, section, at) {
  /** @type {Studio.Data[]} */
  const cards = bench.pack[section];
  const [name, users] = [nameOf(cards[at]), usersOf(bench, section, at)];
  let heir = "";
  const remove = () => {
    const other = cards.find(({ id }) => id === heir);
    bench.change((pack) => bench.edits.remove(pack, section, indexOf(pack, section, cards[at].id), other));
    bench.show({ section }, "replace");
    notify(t("studio.remove.done", { name }));
  };
  if (!users.length) return remove();
  const heirs = cards
    .filter((card) => card !== cards[at])
    .map((card) => [card.id, t("studio.remove.heir", { name: nameOf(card) })]);
  const onsubmit = () => {
    dialog.close();
    remove();
  };
  const { element } = mount(() =>
    h(
      "form",
      { onsubmit },
      h("p", {}, t("studio.remove.used", { name, cards: users.map(({ label }) => label) })),
      dropdown("heir", t("studio.remove.how"), [["", t("studio.remove.drop")], ...heirs], heir, (id) => (heir = id)),
      h("small", {}, !heir && t("studio.remove.drop.note")),
      h("button.gold", { type: "submit", "data-confirm": true }, t("studio.remove")),
    ),
  );
  const dialog = openDialog(name, element, { kind: "small" });
}

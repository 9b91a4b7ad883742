// A section's cards, or those that a search finds: as cards on shelves, or as a table of their numbers.

import { icon } from "../art.js";
import { notify } from "../dialogs.js";
import { h } from "../dom.js";
import { withControl } from "../forms.js";
import { store } from "../storage.js";
import { say, t } from "../text.js";
import { copiesRange } from "./copies.js";
import { cardFields } from "./edits.js";
import { drawCell } from "./fields.js";
import { cardKey, indexOf } from "./values.js";

const IN_A_TABLE = ["number", "flag", "copies"];

/** @param {Studio.Data | undefined} card */
export const nameOf = (card) => say(card?.name?.trim() ?? "") || t("studio.unnamed");

/** @param {"new" | "changed" | "faulty" | "doubtful"} kind */
export const mark = (kind) => h("span.card-mark", { class: kind }, t(`studio.mark.${kind}`));

/** @param {string} text */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase();

/**
 * A card as the table shows it. One that Python has yet to see is blank.
 * @param {Studio.Bench} bench
 * @param {string} section
 * @param {number} at
 */
export function drawFace(bench, section, at) {
  const { look, checker, pack } = bench;
  const card = pack[section][at];
  const isFaulty = (/** @type {string} */ field) => bench.isFaulty(bench.keyOf([section, at, field]));
  const face = checker.components && look.drawFace(checker.components, section, cardKey(card, at), isFaulty);
  return h("div.bench-face", {}, face ?? h("div.card.blank", {}, h("strong", {}, nameOf(card))));
}

/**
 * @param {Studio.Bench} bench
 * @param {string} section
 * @param {number} at
 */
export function marksOf(bench, section, at) {
  const notes = bench.notesIn(bench.keyOf([section, at]));
  const novelty = bench.edits.novelty(bench.pack, section, at);
  return [novelty && mark(novelty), notes.length > 0 && mark(notes[0].isFault ? "faulty" : "doubtful")];
}

/**
 * Add a card, and open it with its name ready to be typed over.
 * @param {Studio.Bench} bench
 * @param {Studio.Field} section
 * @param {Studio.Data} card
 * @param {number} [at]
 */
export function addCard(bench, { name, most }, card, at = 0) {
  if (!bench.edits.hasRoom(bench.pack, name)) return notify(t("studio.full", { most }));
  bench.change((pack) => bench.edits.add(pack, name, card, at));
  bench.show({ section: name, card: bench.pack[name][at].id }, "push", bench.keyOf([name, at, "name"]));
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
}

/** @param {Studio.Bench} bench */
export function drawCards(bench) {
  const words = folded(bench.search).split(/\s+/).filter(Boolean);
  const section = bench.edits.section(bench.place.section) ?? bench.forms.sections[0];
  const search = h("input", {
    id: "card-search",
    role: "searchbox",
    enterkeyhint: "search",
    autocomplete: "off",
    "aria-label": t("studio.search"),
    placeholder: t("studio.search"),
    value: bench.search,
    oninput: withControl(({ value }) => (bench.search = value)),
  });
  const switchView = () => {
    bench.asTable = !bench.asTable;
    store("studio-table", bench.asTable);
  };
  const view = bench.asTable ? [icon("copy"), t("studio.as_cards")] : [icon("log"), t("studio.as_table")];
  const found =
    words.length > 0 && bench.forms.sections.map((each) => ({ each, hits: matches(bench, each.name, words) }));
  const count = found ? found.flatMap(({ hits }) => hits).length : 0;
  return h(
    "section.bench-cards",
    { "data-key": "cards" },
    h(
      "div.cards-head",
      {},
      h("h2", { id: "bench-heading", tabindex: -1 }, found ? t("studio.search.heading") : say(section.label)),
      search,
      h("button.plain", { onclick: switchView }, view),
      h("p", { role: "status" }, found ? t("studio.search.found", { count }) : about(bench, section)),
    ),
    found
      ? found.map(({ each, hits }) => hits.length > 0 && [h("h3", {}, say(each.label)), listed(bench, each, hits)])
      : [
          listed(bench, section, [...(bench.pack[section.name] ?? []).keys()], adder(bench, section)),
          removed(bench, section),
        ],
  );
}

/**
 * @param {Studio.Bench} bench
 * @param {Studio.Field} section
 */
function about({ pack, forms }, section) {
  const words = t(`studio.about.${section.name}`);
  if (!cardFields(section).some(({ control }) => control === "copies")) return words;
  const [least, most] = copiesRange(forms, pack[section.name] ?? []);
  return `${words} ${least === most ? t("studio.deck", { count: most }) : t("studio.deck.range", { least, most })}`;
}

/**
 * By all that is written on a card, and by its marks.
 * @param {Studio.Bench} bench
 * @param {string} section
 * @param {string[]} words
 */
function matches(bench, section, words) {
  return [...(bench.pack[section] ?? []).keys()].filter((at) => {
    const text = folded(h("div", {}, drawFace(bench, section, at), marksOf(bench, section, at)).textContent ?? "");
    return words.every((word) => text.includes(word));
  });
}

/**
 * @param {Studio.Bench} bench
 * @param {Studio.Field} section
 */
function adder(bench, section) {
  const onclick = () => addCard(bench, section, bench.edits.filledIn(bench.pack, cardFields(section), {}));
  const isFixed = section.least === section.most;
  return !isFixed && h("button.add-card", { onclick }, icon("plus"), t(`studio.add.${section.name}`));
}

/**
 * @param {Studio.Bench} bench
 * @param {Studio.Field} section
 * @param {number[]} shown
 * @param {Child} [add]
 */
function listed(bench, section, shown, add) {
  const { name } = section;
  /** @param {number} at */
  const opener = (at) => {
    const card = cardKey(bench.pack[name][at], at);
    return { id: `open/${name}/${card}`, onclick: () => bench.show({ section: name, card }) };
  };
  if (bench.asTable) return [add, drawTable(bench, section, shown, opener)];
  const hasCopies = cardFields(section).some(({ control }) => control === "copies");
  const tiles = shown.map((at) => {
    const card = bench.pack[name][at];
    const [least, most] = copiesRange(bench.forms, [card]);
    const copies = least === most ? t("studio.copies", { count: most }) : t("studio.copies.range", { least, most });
    return h(
      "li",
      { "data-key": cardKey(card, at), "data-card": bench.keyOf([name, at]) },
      h("button.open-card", { ...opener(at), "aria-label": t("studio.open", { name: nameOf(card) }) }),
      drawFace(bench, name, at),
      h("div.card-marks", {}, marksOf(bench, name, at)),
      h("div.plank", {}, hasCopies && h("span", {}, copies)),
    );
  });
  return h("ul.card-shelves", { "data-key": name }, add && h("li", {}, add, h("div.plank")), tiles);
}

/**
 * @param {Studio.Bench} bench
 * @param {Studio.Field} section
 * @param {number[]} shown
 * @param {(at: number) => Record<string, unknown>} opener
 */
function drawTable(bench, section, shown, opener) {
  const { name } = section;
  const columns = cardFields(section).filter(({ control }) => IN_A_TABLE.includes(control));
  const labels = [t("studio.field.name"), ...columns.map(({ label }) => say(label)), t("studio.column.text")];
  const rows = shown.map((at) => {
    const card = bench.pack[name][at];
    const text = [...drawFace(bench, name, at).querySelectorAll("p:not(.flavour), .kit-line")].map(
      (line) => line.lastChild?.textContent,
    );
    return h(
      "tr",
      { "data-key": cardKey(card, at), "data-card": bench.keyOf([name, at]) },
      h("th", { scope: "row" }, h("button", opener(at), h("span", {}, nameOf(card)), marksOf(bench, name, at))),
      columns.map((field) => h("td", {}, drawCell(bench, field, [name, at, field.name], nameOf(card)))),
      h(
        "td",
        {},
        text.map((line) => h("div", {}, line)),
      ),
    );
  });
  const head = h(
    "tr",
    {},
    labels.map((label) => h("th", { scope: "col" }, label)),
  );
  return h(
    "div.ledger-page",
    { "data-key": `table/${name}` },
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows)),
  );
}

/**
 * The original's cards that the draft lacks.
 * @param {Studio.Bench} bench
 * @param {Studio.Field} section
 */
function removed(bench, { name, most }) {
  /** @type {Studio.Data[]} */
  const all = bench.draft.base[name] ?? [];
  const gone = all.filter((card, at) => indexOf(bench.pack, name, cardKey(card, at)) < 0);
  const buttons = gone.map((card) => {
    const onclick = () => {
      if (!bench.edits.hasRoom(bench.pack, name)) return notify(t("studio.full", { most }));
      const before = all.slice(0, all.indexOf(card)).map(({ id }) => indexOf(bench.pack, name, id));
      bench.change((pack) => bench.edits.insert(pack, name, card, Math.max(-1, ...before) + 1));
      document.getElementById(`open/${name}/${card.id}`)?.focus();
    };
    return h("button.plain", { onclick }, icon("undo"), t("studio.put_back", { name: card.name }));
  });
  return gone.length > 0 && [h("h3", {}, t("studio.removed")), h("div.buttons", {}, buttons)];
}

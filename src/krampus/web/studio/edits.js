// Adding, renaming and removing cards, so that the cards which name them stay sound.

import { say } from "../text.js";
import { cardKey, indexOf, isSame, valueAt, withValue } from "./values.js";

const LONGEST_ID = 36; // which leaves room for a number

/** @typedef {{source: string, value: string, path: Studio.Path}} Reference */

/** @param {Studio.Field} section */
export const cardFields = (section) => section.fields?.[0].fields ?? [];

/**
 * What the form has for an effect of a card. An effect may be offered in several forms.
 * @param {Studio.Field} field
 * @param {Studio.Data} part
 */
export function choiceFor({ effects = [] }, part) {
  const own = effects.filter(({ effect }) => effect === part.effect);
  /** @param {Api.EffectChoice} choice */
  const fits = ({ fields, start }) => fields.every(({ name, options }) => !options || start[name] === part[name]);
  return own.find(fits) ?? own[0];
}

/**
 * Each place where a card is named.
 * @param {Studio.Field[]} fields
 * @param {Studio.Data} holder
 * @param {Studio.Path} path
 * @returns {Reference[]}
 */
function namesIn(fields, holder, path) {
  /** @type {(field: Studio.Field, value: any, path: Studio.Path) => Reference[]} */
  const inField = (field, value, path) => {
    const { control, source, fields = [] } = field;
    if (!value) return [];
    if (control === "pick") return source ? [{ source, value, path }] : [];
    if (control === "group") return namesIn(fields, value, path);
    if (control !== "list" && control !== "effects") return [];
    return value.flatMap((/** @type {any} */ entry, /** @type {number} */ at) =>
      control === "list"
        ? inField(fields[0], entry, [...path, at])
        : namesIn(choiceFor(field, entry)?.fields ?? [], entry, [...path, at]),
    );
  };
  return fields.flatMap((field) => inField(field, holder[field.name], [...path, field.name]));
}

/**
 * @param {Api.Forms} forms
 * @param {Studio.Data} pack
 */
const references = ({ sections, settings }, pack) => namesIn([...settings, ...sections], pack, []);

/**
 * @param {string} wanted
 * @param {Studio.Data[]} cards
 */
function freeId(wanted, cards) {
  let id = wanted;
  for (let number = 2; cards.some((card) => card.id === id); number++) id = `${wanted}-${number}`;
  return id;
}

/** The changes that need to know a pack's forms. Each takes a pack, and gives one. */
export class Edits {
  /**
   * @param {Api.Forms} forms
   * @param {Studio.Look} look
   * @param {Studio.Data} base the pack that the draft began as, in the form that is edited
   */
  constructor(forms, look, base) {
    this.forms = forms;
    this.look = look;
    this.base = base;
  }

  /** @param {unknown} name */
  section(name) {
    return this.forms.sections.find((section) => section.name === name);
  }

  /**
   * A sound value for a field that has just been added. Undefined if it is best left out.
   * @param {Studio.Data} pack
   * @param {Studio.Field} field
   * @param {unknown[]} [taken] by the entries beside it
   * @returns {any}
   */
  start(pack, field, taken = []) {
    const { control, fields = [], least = 0, source = "" } = field;
    if ("start" in field) return control === "text" ? say(field.start) : field.start;
    if ("default" in field) return undefined;
    if (control === "list") return [this.start(pack, fields[0])];
    if (control === "group") return this.filledIn(pack, fields, {}, taken);
    if (control !== "pick") return least;
    const values = this.look.options(pack, null, source).map(({ value }) => value);
    return values.find((value) => !taken.includes(value)) ?? values[0];
  }

  /**
   * @param {Studio.Data} pack
   * @param {Studio.Field[]} fields
   * @param {Studio.Data} given
   * @param {any[]} [others] of its kind, beside it
   */
  filledIn(pack, fields, given, others = []) {
    const starts = fields.map((field) => [
      field.name,
      this.start(
        pack,
        field,
        others.map((other) => other[field.name]),
      ),
    ]);
    return { ...Object.fromEntries(starts.filter(([, value]) => value !== undefined)), ...given };
  }

  /**
   * @param {Studio.Data} pack
   * @param {string} section
   */
  hasRoom(pack, section) {
    return (pack[section]?.length ?? 0) < (this.section(section)?.most ?? 0);
  }

  /**
   * @param {Studio.Data} pack
   * @param {string} section
   * @param {Studio.Data} card
   * @param {number} [at] the front unless given: the first shoppers are the ones who play unless others are chosen
   */
  insert(pack, section, card, at = 0) {
    const cards = pack[section] ?? [];
    return { ...pack, [section]: [...cards.slice(0, at), card, ...cards.slice(at)] };
  }

  /**
   * Add a card under an id of its own, with a card that brings it if it needs one.
   * @param {Studio.Data} pack
   * @param {string} section
   * @param {Studio.Data} card
   * @param {number} [at]
   * @returns {Studio.Data}
   */
  add(pack, section, card, at) {
    const added = { ...card, id: freeId("new", [...(pack[section] ?? []), ...(this.base[section] ?? [])]) };
    const { section: brought, by, make } = this.look.brought;
    const grown = this.insert(pack, section, added, at);
    return section === brought && this.hasRoom(grown, by) ? this.add(grown, by, make(added)) : grown;
  }

  /**
   * Change a value. When that renames a card, whatever went by the old name follows.
   * @param {Studio.Data} pack
   * @param {Studio.Path} path
   * @param {unknown} value
   */
  set(pack, path, value) {
    let next = withValue(pack, path, value);
    const { section, by, make } = this.look.brought;
    if (path[0] !== section || path.length !== 3 || typeof value !== "string" || !value.trim()) return next;
    const [before, after] = [pack, next].map((each) => make(valueAt(each, path.slice(0, 2))));
    const own = next[by].findIndex(
      (/** @type {Studio.Data} */ card) => card.name === before.name && isSame(card[section], before[section]),
    );
    if (own >= 0) next = withValue(next, [by, own, "name"], after.name);
    for (const lost of this.#lost(pack, next)) next = withValue(next, lost.path, value.trim());
    return next;
  }

  /**
   * The references that were sound before a change, and are not after it. Their paths are those of `after`.
   * @param {Studio.Data} before
   * @param {Studio.Data} after
   */
  #lost(before, after) {
    /** @type {(pack: Studio.Data, reference: Reference) => boolean} */
    const has = (pack, { source, value }) => this.look.options(pack, null, source).some((it) => it.value === value);
    return references(this.forms, after).filter((each) => !has(after, each) && has(before, each));
  }

  /**
   * The paths at which other cards, or the settings, need a card.
   * @param {Studio.Data} pack
   * @param {string} section
   * @param {number} at
   */
  uses(pack, section, at) {
    return this.#lost(pack, withValue(pack, [section, at], undefined));
  }

  /**
   * What named the card names its heir. With no heir it goes too, and so does any card that is left with nothing.
   * @param {Studio.Data} pack
   * @param {string} section
   * @param {number} at
   * @param {Studio.Data} [heir]
   */
  remove(pack, section, at, heir) {
    let next = withValue(pack, [section, at], undefined);
    for (const { source, path } of this.uses(pack, section, at).reverse()) {
      const other = heir ?? next[section][0];
      const replaced = withValue(next, path, source === section ? other?.id : other?.name);
      next = heir ? replaced : (this.#without(next, path) ?? replaced);
    }
    return next[section].length ? next : withValue(next, [section], undefined);
  }

  /**
   * Without the effect or entry that a path leads into. Null if it cannot be spared.
   * @param {Studio.Data} pack
   * @param {Studio.Path} path
   */
  #without(pack, path) {
    const section = this.section(path[0]);
    if (!section) return null;
    const list = path.slice(0, 3);
    if (valueAt(pack, list).length > 1) return withValue(pack, path.slice(0, 4), undefined);
    if (!cardFields(section).find(({ name }) => name === path[2])?.least) return withValue(pack, list, undefined);
    return pack[section.name].length > (section.least ?? 0) ? withValue(pack, path.slice(0, 2), undefined) : null;
  }

  /**
   * @param {Studio.Data} pack
   * @param {string} section
   * @param {number} at
   * @returns {"new" | "changed" | null}
   */
  novelty(pack, section, at) {
    const old = indexOf(this.base, section, cardKey(pack[section][at], at));
    return old < 0 ? "new" : isSame(this.base[section][old], pack[section][at]) ? null : "changed";
  }

  /**
   * The pack to play or save. Untouched cards are written as the original has them, and new ones get ids like their names.
   * @param {Studio.Data} pack
   * @param {Studio.Data} original
   */
  finished(pack, original) {
    if (isSame(pack, this.base)) return original;
    let done = pack;
    const named = references(this.forms, pack);
    for (const { name: section } of this.forms.sections) {
      pack[section]?.forEach((/** @type {Studio.Data} */ card, /** @type {number} */ at) => {
        const novelty = this.novelty(pack, section, at);
        if (!novelty)
          done = withValue(done, [section, at], original[section][indexOf(original, section, cardKey(card, at))]);
        if (novelty !== "new") return;
        const words = card.name
          .normalize("NFKD")
          .toLowerCase()
          .replace(/\p{M}/gu, "")
          .slice(0, LONGEST_ID)
          .match(/[a-z\d]+/g);
        if (!words) return;
        const id = freeId(words.join("-"), [...done[section], ...(original[section] ?? [])]);
        const uses = named
          .filter(({ source, value }) => source === section && value === card.id)
          .map(({ path }) => path);
        for (const path of [[section, at, "id"], ...uses]) done = withValue(done, path, id);
      });
    }
    return done;
  }
}

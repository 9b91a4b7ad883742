// A card's effects, each in its own words, and the dialog that chooses one by what it does.

import { icon, iconButton } from "../art.js";
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { say, t } from "../text.js";
import { choiceFor } from "./edits.js";
import { drawFields, drawNotes } from "./fields.js";
import { withValue } from "./values.js";

/** @import { Slot } from "./fields.js" */

/** @param {Api.EffectWords} effect */
const inWords = ({ words, beyond }) => [
  h("span.effect-words", {}, say(words)),
  beyond && h("span.beyond", {}, icon("star"), t("studio.beyond")),
];

/** @param {Slot} slot */
export function drawEffects(slot) {
  const { bench, field, path, key, set } = slot;
  /** @type {Studio.Data[]} */
  const parts = slot.value;
  const said = bench.checker.effects[bench.keyOf(path.slice(0, -1))] ?? [];
  const rows = parts.map((part, at) => {
    const choice = choiceFor(field, part);
    const effect = said[at]?.effect === part.effect ? said[at] : choice;
    const remove = () => {
      set(parts.filter((other) => other !== part));
      document.getElementById(key)?.focus();
    };
    const raise = () => {
      set([...parts.slice(0, at - 1), part, parts[at - 1], ...parts.slice(at + 1)]);
      document.getElementById(`${key}/${at - 1}`)?.focus();
    };
    const number = at + 1;
    return h(
      "li.effect-slip",
      {},
      h(
        "div.effect-head",
        {},
        h(
          "button.effect-choice",
          { id: `${key}/${at}`, onclick: () => chooseEffect(slot, at) },
          h("span", {}, effect && inWords(effect)),
          h("span.change", {}, icon("pencil"), t("studio.effect.change")),
        ),
        at > 0 && iconButton("back", t("studio.effect.raise", { number }), { class: "raise", onclick: raise }),
        parts.length > (field.least ?? 0) &&
          iconButton("close", t("studio.effect.remove", { number }), { onclick: remove }),
      ),
      drawNotes(bench, `${key}/${at}/effect`),
      h("div.card-form", {}, drawFields(bench, choice?.fields ?? [], [...path, at])),
    );
  });
  const add = h(
    "button.add-entry",
    { onclick: () => chooseEffect(slot, parts.length) },
    icon("plus"),
    t("studio.effect.add"),
  );
  return h("div.entries", {}, h("ul", {}, rows), parts.length < (field.most ?? 0) && add);
}

/**
 * @param {Slot} slot
 * @param {number} at the effect to replace, or the end
 */
function chooseEffect({ bench, field, path, key, value, label }, at) {
  const { effects = [] } = field;
  /** @param {Api.EffectChoice} choice */
  const choose = ({ fields, start, card }) => {
    dialog.close();
    bench.change((pack) => {
      const parts = [...value.slice(0, at), bench.edits.filledIn(pack, fields, start), ...value.slice(at + 1)];
      const own = Object.entries({ ...card, [field.name]: parts });
      return own.reduce((next, [name, to]) => withValue(next, [...path.slice(0, -1), name], to || undefined), pack);
    });
    document.getElementById(`${key}/${at}`)?.focus();
  };
  const groups = [...new Set(effects.map(({ group }) => group && say(group)))].map((title) => {
    const own = effects
      .filter(({ group }) => (group && say(group)) === title)
      .sort((a, b) => Number(a.beyond) - Number(b.beyond));
    const buttons = own.map((choice) => h("button", { onclick: () => choose(choice) }, inWords(choice)));
    return [title && h("h3", {}, title), h("div.effect-choices", {}, buttons)];
  });
  const dialog = openDialog(label, [h("p", {}, t("studio.effect.about")), groups]);
}

// A card's picture: one of our drawings, or the user's own.

import { art, isOwnPicture, ownPicturesIn, picture } from "../art.js";
import { notify, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { withControl } from "../forms.js";
import { choosePicture } from "../pictures/choose.js";
import { say, t } from "../text.js";
import { cardFields } from "./edits.js";
import { indexOf, valueAt } from "./values.js";

/** @import { Slot } from "./fields.js" */

/** @type {(name: string, field: Studio.Field) => Child} */
const shown = (name, { wide }) => (wide ? picture(name) : art(name));

/**
 * The field at a key, as `pathKey` spells it. Cards may have come and gone while a picture was chosen.
 * @param {Studio.Bench} bench
 * @param {string} key
 */
function pathAt(bench, key) {
  const [first, second, ...rest] = key.split("/");
  const path = [first, bench.edits.section(first) ? indexOf(bench.pack, first, second) : second, ...rest];
  return path[1] === -1 ? null : path;
}

/**
 * @param {Studio.Bench} bench
 * @param {string} key
 * @param {Studio.Field} field
 * @param {File} [file]
 */
async function chooseOwn(bench, key, field, file) {
  const name = await choosePicture(file, field.wide).catch(notify);
  const path = pathAt(bench, key);
  if (name && path) bench.set(field, path, name);
}

/**
 * Put a dropped or pasted picture in the field or on the card that it fell on, or else on the open card.
 * @param {Studio.Bench} bench
 * @param {File | undefined} file without one, the user is asked for it
 * @param {EventTarget | null} target
 */
export function usePicture(bench, file, target) {
  const on = (/** @type {string} */ selector) => (target instanceof Element ? target.closest(selector) : null);
  const slot = on("[data-control=art]");
  const card = (on("[data-card]") ?? document.querySelector(".bench-editor[data-card]"))?.getAttribute("data-card");
  const key = slot?.id ?? (card && `${card}/art`);
  if (!key) return notify(t("studio.picture.no_card"));
  const steps = key.split("/");
  const section = bench.edits.section(steps[0]);
  let fields = section ? cardFields(section) : bench.forms.settings;
  for (const step of section ? [] : steps.slice(0, -1)) fields = fields.find(({ name }) => name === step)?.fields ?? [];
  const field = fields.find(({ name }) => name === steps.at(-1));
  return field && chooseOwn(bench, key, field, file);
}

/** @param {Slot} slot */
export function drawArt(slot) {
  const { bench, field, key, value } = slot;
  return h(
    "div.art-field",
    {},
    h("span.art-now", { class: field.wide && "wide" }, value && shown(value, field)),
    h("button.gold", { onclick: () => chooseOwn(bench, key, field) }, t("studio.picture.own")),
    h("button.plain", { onclick: () => openGallery(slot) }, t("studio.picture.drawing")),
  );
}

/** @param {Slot} slot */
function openGallery({ bench, field, path, set }) {
  const used = ownPicturesIn([bench.pack, bench.draft.base]);
  /** @param {string} name */
  const choose = (name) => {
    dialog.close();
    set(name);
  };
  const buttons = [...used, ...(field.drawings ?? [])].map((name, at) => {
    const label = isOwnPicture(name) ? t("studio.picture.yours", { number: at + 1 }) : say(name.replaceAll("-", " "));
    const isChosen = name === valueAt(bench.pack, path);
    return h(
      "button",
      { "aria-label": label, title: label, "aria-current": isChosen, onclick: () => choose(name) },
      shown(name, field),
    );
  });
  const oninput = withControl(({ value }) => {
    for (const button of buttons) button.hidden = !button.title.toLowerCase().includes(value.trim().toLowerCase());
  });
  const search = t("studio.picture.search");
  const dialog = openDialog(t("studio.picture.drawing"), [
    h(
      "div.gallery-head",
      {},
      h("input", { role: "searchbox", "aria-label": search, placeholder: search, oninput }),
      h("button.plain", { onclick: () => choose("") }, t("studio.picture.usual")),
    ),
    h("div.gallery", { class: field.wide && "wide" }, buttons),
  ]);
}

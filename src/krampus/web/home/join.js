// Joining a table by its room code, for a guest or a TV that cannot scan.

import { request } from "../api.js";
import { notify } from "../dialogs.js";
import { h } from "../dom.js";
import { t } from "../text.js";

export function joinForm() {
  const input = /** @type {HTMLInputElement} */ (
    h("input", {
      required: true,
      maxlength: 12,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
    })
  );
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    try {
      /** @type {{id: string}} */
      const { id } = await request("POST", "/join", { body: { code: input.value } });
      location.assign(`/t/${id}#join`);
    } catch (problem) {
      notify(problem);
      input.select();
    }
  }
  return h(
    "form.join",
    { onsubmit: submit },
    h("label", {}, h("span", {}, t("ui.join.code")), input),
    h("button.plain", { type: "submit" }, t("ui.join")),
  );
}

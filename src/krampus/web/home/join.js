// Joining a table by its room code, for a guest or a TV that cannot scan.

import { notify } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { withControl } from "../forms.js";
import { pageUrl } from "../navigation.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";

const CODE_FIELD = {
  required: true,
  maxlength: 12,
  autocomplete: "off",
  autocapitalize: "characters",
  spellcheck: "false",
};

export function joinForm() {
  let code = "";
  const oninput = withControl(({ value }) => (code = value));
  async function onsubmit() {
    const table = await ask("Join", { code }).catch(notify);
    if (table) location.assign(pageUrl(`t/${table.id}#join`));
    else element.querySelector("input")?.select();
  }
  const { element } = mount(() =>
    h(
      "form.join",
      { onsubmit },
      h("label", {}, h("span", {}, t("ui.join.code")), h("input", { ...CODE_FIELD, value: code, oninput })),
      h("button.plain", { type: "submit" }, t("ui.join")),
    ),
  );
  return element;
}

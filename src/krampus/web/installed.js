// What the static edition cannot do, and how to get the installed game, which can.

import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { SOURCE_URL } from "./edition.js";
import { t } from "./text.js";

/** @param {string} key of the sentence that says what is lacking */
export function explainInstalled(key) {
  const link =
    SOURCE_URL && h("a.plain", { href: SOURCE_URL, target: "_blank", rel: "noopener" }, t("ui.installed.get"));
  const how = t(SOURCE_URL ? "ui.installed.how" : "ui.installed.how.ask");
  openDialog(t("ui.installed"), [h("p", {}, t(key)), h("p", {}, how), link], { kind: "small" });
}

/** @param {string} key of the sentence that says what is lacking */
export function installedNote(key) {
  const more = h("button.link", { onclick: () => explainInstalled(key) }, t("ui.installed.more"));
  return h("p.installed-note", {}, t(key), " ", more);
}

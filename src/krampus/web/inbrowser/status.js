// Telling the player that Python is still loading or cannot run, or that a game is not being kept.

import { openDialog } from "../dialogs.js";
import { h, update } from "../dom.js";
import { saveToFile } from "../home/files.js";
import { t } from "../text.js";
import { runtime } from "./runtime.js";

const DOWNLOAD_SHARE = 0.8; // of the bar; the rest is for starting

function drawStatus() {
  const { failure, ready, awaited, progress } = runtime;
  if (failure) {
    const again = h("button.plain", { onclick: () => location.reload() }, t("ui.try_again"));
    return h("div.failure", { role: "alert" }, h("p", {}, failure), again);
  }
  const value = DOWNLOAD_SHARE * progress;
  const words = t(progress < 1 ? "ui.runtime.loading" : "ui.runtime.starting");
  const bar = h("progress", { value, "aria-label": t("ui.runtime.loading") });
  const attributes = { class: awaited && "awaited", "aria-label": words };
  return !ready && h("section.loading", attributes, h("p", { role: "status" }, awaited && words), bar);
}

/** @param {string} table @param {string} trouble */
function warnOfUnsaved(table, trouble) {
  const buttons = h(
    "div.buttons",
    {},
    h("button.gold", { onclick: () => saveToFile(table) }, t("ui.download")),
    h("button.plain", { onclick: () => dialog.close() }, t("ui.unsaved.play_on")),
  );
  const body = [h("p", {}, t(`ui.unsaved.${trouble}`)), h("p", {}, t("ui.unsaved.advice")), buttons];
  const dialog = openDialog(t("ui.unsaved"), body, { kind: "small" });
}

export function showRuntimeStatus() {
  const element = h("div.runtime");
  document.body.prepend(element);
  const draw = () => update(element, drawStatus());
  runtime.addEventListener("change", draw);
  draw();
  addEventListener("beforeunload", (event) => runtime.hasUnsaved && event.preventDefault());
}

/**
 * Warn each time that a table stops being stored.
 * @param {string} table
 * @param {(unsaved: boolean) => void} onChange
 * @param {{signal: AbortSignal}} until
 */
export function watchStorage(table, onChange, until) {
  let warned = false;
  function check() {
    const trouble = runtime.unsaved[table];
    if (trouble && !warned) warnOfUnsaved(table, trouble);
    warned = Boolean(trouble);
    onChange(warned);
  }
  runtime.addEventListener("change", check, until);
  check();
}

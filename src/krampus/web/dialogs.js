// Sheets that cover the page, and short notices that do not.

import { iconButton } from "./art.js";
import { find, h } from "./dom.js";
import { rulebookAddress, t } from "./text.js";

/**
 * @param {string} title
 * @param {Child} body
 * @param {{kind?: string, banner?: Child}} [look]
 */
export function openDialog(title, body, { kind, banner } = {}) {
  const dialog = /** @type {HTMLDialogElement} */ (
    h(
      "dialog.sheet",
      { class: kind, "aria-label": title, onclose: () => dialog.remove() },
      banner,
      h(
        "div.sheet-head",
        {},
        h("h2", {}, title),
        iconButton("close", t("ui.close"), { onclick: () => dialog.close() }),
      ),
      h("div.sheet-body", { tabindex: kind === "reading" ? 0 : null }, body),
    )
  );
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(title, question, yes) {
  return new Promise((resolve) => {
    const buttons = h(
      "div.buttons",
      {},
      h("button.gold", { autofocus: true, onclick: () => dialog.close() }, t("ui.go_back")),
      h("button.plain", { "data-confirm": true, onclick: () => dialog.close("yes") }, yes),
    );
    const dialog = openDialog(title, [h("p", {}, question), buttons], { kind: "small" });
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** @param {unknown} message a string, or an error */
export function notify(message) {
  find(".notice")?.remove();
  const text = message instanceof Error ? message.message : String(message);
  const notice = h("p.notice", { role: "alert" }, text);
  (find("dialog[open]") ?? find("main") ?? document.body).append(notice);
  setTimeout(() => notice.remove(), 1000 + 60 * text.length);
}

/** @param {GameName} game */
export async function openRulebook(game) {
  const response = await fetch(rulebookAddress(game)).catch(() => null);
  if (!response?.ok) return notify(t("ui.unreachable"));
  // Our own file, made by the server from the rulebook with raw HTML turned off.
  const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
  const heading = body.querySelector("h1");
  heading?.remove();
  openDialog(heading?.textContent ?? t("ui.rules"), h("div.prose", {}, ...body.childNodes), { kind: "reading" });
}

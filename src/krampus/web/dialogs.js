// Dialogs that cover the page, and short notices that do not.

import { iconButton } from "./art.js";
import { find, h } from "./dom.js";
import { pageUrl } from "./navigation.js";
import { REPEAT_MS } from "./taps.js";
import { t } from "./text.js";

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
 * A dialog that calls `onChange` for each "change" of `source`, until it closes.
 * @param {string} title
 * @param {Child} body
 * @param {string} kind
 * @param {EventTarget} source
 * @param {() => void} onChange
 */
export function openLiveDialog(title, body, kind, source, onChange) {
  const dialog = openDialog(title, body, { kind });
  source.addEventListener("change", onChange);
  dialog.addEventListener("close", () => source.removeEventListener("change", onChange));
  return dialog;
}

/**
 * Replace the page with an error message.
 * @param {string} title
 * @param {string} [detail]
 * @param {() => void} [retry]
 */
export function showErrorPage(title, detail, retry) {
  for (const old of document.querySelectorAll("main, dialog")) old.remove();
  const again = retry && h("button.gold", { onclick: retry }, t("ui.try_again"));
  const home = h(retry ? "a.plain" : "a.gold", { href: pageUrl() }, t("ui.home"));
  document.body.append(h("main.error-page", {}, h("h1", {}, title), detail && h("p", {}, detail), again, home));
}

/**
 * @param {string} title
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function askToConfirm(title, question, yes) {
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
  const place = () => {
    const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
    (sheet ?? find("main") ?? document.body).append(notice);
    // The notice must outlive a dialog that closes under it.
    sheet?.addEventListener("close", () => sheet.contains(notice) && place());
  };
  place();
  dismissAfter(notice, 1000 + 60 * text.length);
}

/**
 * Remove something that lies over the page when it is tapped, or after a while. Even then it stays a moment longer,
 * unseen, for a finger that is already on its way.
 * @param {HTMLElement} element
 * @param {number} ms
 */
export function dismissAfter(element, ms) {
  element.classList.add("fleeting");
  element.addEventListener("click", () => element.remove());
  setTimeout(() => element.classList.add("faded"), ms);
  setTimeout(() => element.remove(), ms + REPEAT_MS);
}

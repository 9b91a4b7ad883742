// The rulebook's dialog.

import { asset } from "./art.js";
import { notify, openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { languages, t } from "./text.js";
import { ask } from "./transport/index.js";

/**
 * @param {string} game
 * @param {string} [table] whose pack it is to describe. A lesson's is empty.
 */
export async function openRulebook(game, table) {
  const book = await ask("GetRulebook", { game, language: languages().current, table: table || null }).catch(notify);
  if (!book) return;
  // The host made this from Markdown, with raw HTML turned off and a pack's text escaped.
  const { body } = new DOMParser().parseFromString(book.html, "text/html");
  for (const image of body.querySelectorAll("img")) image.src = asset(image.getAttribute("src") ?? "");
  const heading = body.querySelector("h1");
  heading?.remove();
  openDialog(heading?.textContent ?? t("ui.rules"), h("div.prose", {}, ...body.childNodes), { kind: "reading" });
}

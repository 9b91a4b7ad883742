// Packs' files, with their pictures. Each function rejects with an error that is fit to show.

import { ownPicturesIn } from "../art.js";
import { fromBase64 } from "../base64.js";
import { GAMES } from "../games.js";
import { download, go, pageUrl } from "../navigation.js";
import { readStored, store } from "../storage.js";
import { t } from "../text.js";
import { ask, Refusal } from "../transport/index.js";

export const PACK_FILES = ".toml,.txt,.xlsx,.zip";

const MAX_ZIP_BYTES = 50_000_000;
// More than any pack's text, so that a huge file of another kind is refused for what it is, and at once.
const MAX_TEXT_BYTES = 400_000;

/**
 * A copy of as much as is needed, as a browser will not read a file again once it has been edited.
 * @param {Blob} file
 */
export async function readPackFile(file) {
  const isZipped = (await file.slice(0, 2).text()) === "PK";
  return new Blob([await file.slice(0, isZipped ? MAX_ZIP_BYTES + 1 : MAX_TEXT_BYTES).arrayBuffer()]);
}

/** Check a pack's file of any kind, and keep its pictures. @param {Blob} file */
export async function openPackFile(file) {
  const content = await readPackFile(file).catch(() => Promise.reject(new Error(t("ui.cards.unreadable"))));
  if (content.size > MAX_ZIP_BYTES)
    throw new Refusal({ status: 413, detail: t("ui.cards.too_large", { limit: MAX_ZIP_BYTES / 1e6 }) });
  const checked = await ask("CheckPack", { file: content });
  if (ownPicturesIn(checked.data).length) (await import("./show.js")).lookAgain();
  return checked;
}

/** Download a sound draft and its pictures as one file, and give its name. @param {Record<string, any>} draft */
export async function savePackFile(draft) {
  const { zip } = await ask("ArchivePack", { draft });
  const name =
    draft.name
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "krampusnacht";
  download(new Blob([fromBase64(zip)], { type: "application/zip" }), `${name}.zip`);
  return `${name}.zip`;
}

/** Open the set-up screen with a sound draft chosen. @param {Record<string, any>} draft */
export async function playPack(draft) {
  const { text } = await ask("WritePack", { draft });
  store("setup.file", { name: draft.name, at: Date.now(), text, isDraft: true });
  if (readStored("setup.file", { text: "" }).text !== text) throw new Error(t("ui.cards.not_stored"));
  store("setup.cards", "own");
  go(pageUrl(`new/${Object.keys(GAMES).find((game) => GAMES[game].packs)}`));
}

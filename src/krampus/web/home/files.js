// Games as files: one game's record, or all of them in one file. Either moves between a server and the static edition.

import { ownPicturesIn } from "../art.js";
import { fromBase64, toBase64 } from "../base64.js";
import { notify, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { download, goToTable, showAgain } from "../navigation.js";
import { storedSpeed, storeTokens } from "../storage.js";
import { t } from "../text.js";
import { ask, isFinal, readPicture } from "../transport/index.js";

/** @import { SavedGames } from "./saved.js" */

const FORMAT = 1;
const MAX_BYTES = 100_000_000;

/** @param {unknown} content @param {string} name */
const save = (content, name) => download(new Blob([`${JSON.stringify(content)}\n`]), `krampusnacht-${name}.json`);

/** @param {string} table */
export async function saveToFile(table) {
  const record = await ask("GetRecord", { table }).catch(notify);
  if (!record) return;
  // The whole id would let a reader of the name into the table.
  save(record, `${record.game}-${table.slice(0, 6)}`);
  if (ownPicturesIn(record).length) notify(t("ui.files.no_pictures"));
}

/** Oldest first, with how many are too damaged to read. @param {SavedGames} saved */
async function allRecords(saved) {
  const records = [];
  for (const { id } of (await saved.all()).reverse()) {
    records.push(await ask("GetRecord", { table: id }).catch((why) => (isFinal(why) ? null : Promise.reject(why))));
  }
  return { games: records.filter(Boolean), damaged: records.filter((record) => !record).length };
}

/** Those that the games' cards have, in base64. @param {unknown[]} games */
async function picturesOf(games) {
  /** @type {Record<string, string>} */
  const pictures = {};
  for (const name of ownPicturesIn(games)) {
    const picture = await readPicture(name).catch(() => null);
    if (picture) pictures[name] = await toBase64(picture);
  }
  return Object.keys(pictures).length ? pictures : undefined;
}

/** Returns a line to show if any is refused. The games play without them. @param {unknown} pictures */
async function loadPictures(pictures) {
  let fault = null;
  for (const [name, text] of Object.entries(pictures ?? {})) {
    try {
      if (!(await readPicture(name))) await ask("AddPicture", { file: new Blob([fromBase64(text)]) });
    } catch (problem) {
      fault = t("ui.files.pictures_lost", { why: /** @type {Error} */ (problem).message });
    }
  }
  if (pictures) (await import("../pictures/show.js")).lookAgain();
  return fault;
}

/** @param {SavedGames} saved */
export async function saveAllToFile(saved) {
  const { games, damaged } = await allRecords(saved);
  save({ format: FORMAT, games, pictures: await picturesOf(games) }, `games-${new Date().toISOString().slice(0, 10)}`);
  const done = t("ui.files.saved", { count: games.length });
  notify(damaged ? `${done} ${t("ui.files.damaged", { count: damaged })}` : done);
}

/**
 * Games that are here already are left out, so loading a file twice does no harm.
 * @param {unknown[]} games
 * @param {SavedGames} saved
 */
async function loadAll(games, saved) {
  const here = (await allRecords(saved)).games.map((record) => JSON.stringify(record));
  const counts = { count: 0, known: 0 };
  const faults = [];
  for (const [at, game] of games.entries()) {
    const text = JSON.stringify(game);
    if (here.includes(text)) {
      here.splice(here.indexOf(text), 1);
      counts.known++;
      continue;
    }
    try {
      storeTokens(await ask("OpenRecord", { file: new File([text], `${at}`), speed: storedSpeed() }));
      counts.count++;
    } catch (problem) {
      faults.push(t("ui.files.fault", { number: at + 1, why: /** @type {Error} */ (problem).message }));
      if (!isFinal(problem)) break;
    }
  }
  return [t("ui.files.loaded", counts), counts.known > 0 && t("ui.files.known", { count: counts.known }), ...faults];
}

/**
 * Open a record as a table, or add all the games of a file that holds many.
 * @param {File} file
 * @param {SavedGames} saved
 */
export async function openFile(file, saved) {
  const refuse = (/** @type {string} */ why) => notify(t("ui.upload.refused", { file: file.name, why }));
  if (file.size > MAX_BYTES) return refuse(t("ui.files.too_large", { limit: MAX_BYTES / 1e6 }));
  const content = await new Response(file).json().catch(() => null);
  try {
    if (!Array.isArray(content?.games)) return goToTable(await ask("OpenRecord", { file, speed: storedSpeed() }));
    if (content.format !== FORMAT) return refuse(t("ui.files.newer"));
    const report = [...(await loadAll(content.games, saved)), await loadPictures(content.pictures)];
    const lines = report.map((line) => line && h("p", {}, line));
    openDialog(t("ui.upload"), lines, { kind: "small" }).addEventListener("close", showAgain);
  } catch (problem) {
    // The host's reason is worth telling only of a file that looks like a record.
    if (isFinal(problem) && content?.format === undefined) notify(t("ui.upload.not_a_game", { file: file.name }));
    else refuse(/** @type {Error} */ (problem).message);
  }
}

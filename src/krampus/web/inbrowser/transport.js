// The transport of the static edition. What the first screens ask is answered without Python.

import { asset } from "../art.js";
import { toBase64 } from "../base64.js";
import { GAMES } from "../games.js";
import { thisScreen, unlessLeft } from "../navigation.js";
import { t } from "../text.js";
import { Refusal } from "../transport/errors.js";
import { CHANGES, read } from "./database.js";
import { download } from "./downloads.js";
import { runtime } from "./runtime.js";
import { VERSION } from "./site.js";
import { watchStorage } from "./status.js";

/** The requests whose answers were made with the site, and the fields that pick one. @type {Record<string, string[]>} */
const PREPARED = { GetGames: [], GetLesson: ["game"], GetPack: ["pack"], GetRulebook: ["game", "language"] };

// Past every limit, so that Python refuses a huge file in its own words, without holding all of it.
const MAX_FILE_BYTES = 51_000_000;

/** @type {Transport["send"]} */
export const send = (...request) => unlessLeft(answerTo(...request));

/** @type {Transport["send"]} */
async function answerTo(name, { file, ...fields }, token = null) {
  if (name in PREPARED && !fields.table) return prepared([name, ...PREPARED[name].map((field) => fields[field])]);
  if (name === "Print") return printout(/** @type {Api.Fields["Print"]} */ (fields));
  const listing = name === "ListTables" && !fields.skip && (await storedListing());
  if (listing) return listing;
  if (["NewTable", "OpenRecord", "AddPicture"].includes(name)) navigator.storage?.persist?.().catch(() => {});
  const bytes = await /** @type {Blob | undefined} */ (file)?.slice(0, MAX_FILE_BYTES).arrayBuffer();
  return new Promise((resolve, reject) => {
    const number = runtime.listen(({ answer, refusal }) => {
      runtime.forget(number);
      if (refusal) reject(new Refusal(refusal));
      else resolve(answer);
    });
    runtime.post({ ask: name, number, fields, token, file: bytes });
  });
}

/** @param {unknown[]} parts */
async function prepared(parts) {
  const response = await fetch(asset(`answers/${parts.join("-")}.json`)).catch(() => null);
  return response?.ok ? response.json() : notDownloaded();
}

const notDownloaded = () => Promise.reject(new Refusal({ status: 503, detail: t("refused.not_downloaded") }));

/**
 * @param {Api.Fields["Print"]} request
 * @returns {Promise<Api.Printout>}
 */
async function printout({ game, pack, language, paper, low_ink }) {
  let subject = pack ? null : game;
  for (const name of Object.keys(GAMES[game].packs ?? {})) {
    if ((await prepared(["GetPack", name])).text === pack) subject = name;
  }
  if (!subject) throw new Refusal({ status: 422, detail: t("ui.installed.printing") });
  const name = `${subject}${language === "en" ? "" : `.${language}`}-${paper}${low_ink ? "-low-ink" : ""}`;
  const pdf = await toBase64(await (await download(`${name}.pdf`).catch(notDownloaded)).blob());
  return { ...(await prepared(["Print", name])), pdf };
}

/** Null if only Python can make it. @returns {Promise<Api.Listing | null>} */
async function storedListing() {
  const entries = (await read()) ?? [];
  const current = entries.every(({ version, format }) => version === VERSION || format > 1);
  if (!current || runtime.hasUnsaved) return null;
  const tables = entries.flatMap(({ summary, version }) => (summary && version === VERSION ? [summary] : []));
  return { owner: true, tables: tables.sort((a, b) => b.updated - a.updated), next: null };
}

/** @type {Transport["subscribe"]} */
export function subscribe(table, subscriber) {
  /** @type {string[]} */
  let declared = [];
  const number = runtime.listen(({ message, refusal, tokens }) => {
    if (refusal) subscriber.onError(new Refusal(refusal).message, true);
    else if (!("type" in message)) subscriber.onUpdate(message);
    else if (message.type !== "welcome" || !tokens || `${tokens}` === `${declared}`) subscriber.onNotice?.(message);
  });
  runtime.post({ subscribe: number, table });

  // Any query makes the worker catch up with other tabs. A hidden tab stays behind, so that its bots keep still.
  const check = () => document.hidden || send("GetTable", { table }, null, 0).catch(() => {});
  const closed = new AbortController();
  function close() {
    if (closed.signal.aborted) return;
    closed.abort();
    runtime.forget(number);
    runtime.post({ unsubscribe: number });
  }
  CHANGES.addEventListener("message", ({ data }) => data === table && check(), closed);
  document.addEventListener("visibilitychange", check, closed);
  thisScreen().signal.addEventListener("abort", close);
  if (subscriber.onUnsaved) watchStorage(table, subscriber.onUnsaved, closed);
  return {
    hello(tokens) {
      declared = tokens;
      runtime.post({ hello: number, tokens });
    },
    expect() {},
    check,
    close,
  };
}

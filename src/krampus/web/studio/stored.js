// The drafts that this browser keeps, each under a key of its own. Unlike a setting, one that cannot be kept is told of.

import { randomId } from "../transport/index.js";

const PREFIX = "krampusnacht.draft.";
const FORMAT = 1;

/**
 * `stamp` changes with each write. `original` is the pack that the draft began as, and `file` where that came from,
 * unless it is a shipped one. `pack` is null until it is edited.
 * @typedef {{format: number, stamp: string, updated: number, file: string | null, original: Studio.Data, pack: Studio.Data | null}} Stored
 */

/** Null if it is missing, damaged, or from a newer version. @param {string} id @returns {Stored | null} */
export function readDraft(id) {
  try {
    const stored = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    const isWhole = [stored.original, stored.pack ?? stored.original].every(({ name }) => typeof name === "string");
    return stored.format === FORMAT && isWhole ? stored : null;
  } catch {
    return null;
  }
}

/** The newest first. */
export function allDrafts() {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => draftOfKey(key) ?? []);
    const drafts = ids.map((id) => ({ id, stored: readDraft(id) }));
    return drafts.sort((one, other) => (other.stored?.updated ?? 0) - (one.stored?.updated ?? 0));
  } catch {
    return [];
  }
}

/**
 * @param {string} id
 * @param {Pick<Stored, "file" | "original" | "pack">} packs
 * @returns {string | null} its stamp, or null if the browser would not keep it
 */
export function writeDraft(id, packs) {
  const stamp = randomId();
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ format: FORMAT, stamp, updated: Date.now(), ...packs }));
    return stamp;
  } catch {
    return null;
  }
}

/** @param {string} id */
export const deleteDraft = (id) => localStorage.removeItem(PREFIX + id);

/** @param {string | null} key of the browser's storage */
export const draftOfKey = (key) => (key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : null);

export const newDraftId = () => randomId().slice(0, 10);

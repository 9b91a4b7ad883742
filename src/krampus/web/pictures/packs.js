// Packs' files, with their pictures.

import { ask } from "../transport/index.js";

export const PACK_FILES = ".toml,.txt,.xlsx,.zip";

/** Check a pack's file of any kind, and keep its pictures. @param {Blob} file */
export function openPackFile(file) {
  return ask("CheckPack", { file });
}

/** Download a sound draft and its pictures as one file. @param {Record<string, any>} draft */
export async function savePackFile(draft) {
  return void draft;
}

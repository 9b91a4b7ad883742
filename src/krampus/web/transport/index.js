// The page's only way to its host. Nothing outside this folder knows how messages travel.

import { COMMANDS } from "./commands.js";
import { NetworkError } from "./errors.js";
import { send } from "./http.js";

export { Refusal } from "./errors.js";
export { subscribe } from "./http.js";

const RETRY_MS = [300, 1200];

/**
 * Send a request, and get its answer. Rejects with an error whose message is fit to show.
 * A command gets an id, so that it counts once even if the network fails and it is sent again.
 * @template {keyof Api.Fields} Name
 * @param {Name} name of a request class in Python
 * @param {Api.Fields[Name]} fields
 * @param {string | null} [token] a seat's or the host's, or the owner's key
 * @returns {Promise<Api.Answers[Name]>}
 */
export async function ask(name, fields, token) {
  const id = COMMANDS.includes(name) ? randomId() : undefined;
  for (let retries = 0; ; retries++) {
    try {
      return /** @type {Api.Answers[Name]} */ (await send(name, { ...fields, id }, token));
    } catch (problem) {
      if (!id || !(problem instanceof NetworkError) || retries === RETRY_MS.length) throw problem;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[retries]));
    }
  }
}

/** Not `crypto.randomUUID`, which a page on a LAN lacks, as it is no secure context. */
function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

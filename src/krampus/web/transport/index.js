// The page's only way to its host. Nothing outside this folder knows how messages travel.

import { COMMANDS } from "./commands.js";
import { isFinal, NetworkError } from "./errors.js";
import { send } from "./host.js";

export { isFinal, Refusal } from "./errors.js";
export { readPicture, subscribe } from "./host.js";

const RETRY_MS = [300, 1200];
const ADDING = ["Branch", "Chat", "NewTable", "OpenRecord"]; // a second one would add a second table or line
const REMEMBER_MS = 300_000; // after which the same words are a new line
/** The ids of such commands that may or may not have been carried out, by what they asked. @type {Map<string, string>} */
const unanswered = new Map();

/**
 * Send a request, and get its answer. Rejects with an error whose message is fit to show.
 * A command gets an id, so that it counts once even if the network fails and it is sent again, by us or by the player.
 * @template {keyof Api.Fields} Name
 * @param {Name} name of a request class in Python
 * @param {Api.Fields[Name]} fields
 * @param {string | null} [token] a seat's or the host's, or the owner's key
 * @returns {Promise<Api.Answers[Name]>}
 */
export async function ask(name, fields, token) {
  const asked = JSON.stringify([name, fields, token], (_, value) =>
    value instanceof File ? [value.name, value.size, value.lastModified] : value,
  );
  const id = COMMANDS.includes(name) ? (unanswered.get(asked) ?? randomId()) : undefined;
  unanswered.delete(asked);
  for (let retries = 0; ; retries++) {
    try {
      return /** @type {Api.Answers[Name]} */ (await send(name, { id, ...fields }, token, retries));
    } catch (problem) {
      if (!(problem instanceof NetworkError) || retries === RETRY_MS.length) {
        if (id && ADDING.includes(name) && !isFinal(problem)) {
          unanswered.set(asked, id);
          setTimeout(() => unanswered.delete(asked), REMEMBER_MS);
        }
        throw problem;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[retries]));
    }
  }
}

/** Not `crypto.randomUUID`, which a page on a LAN lacks, as it is no secure context. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

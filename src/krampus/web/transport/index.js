// The page's only way to its host. Nothing outside this folder knows how messages travel.

import * as transport from "./http.js";

export { Refusal } from "./errors.js";

/**
 * Send a request, and get its answer. Rejects with an error whose message is fit to show.
 * @template {keyof Api.Fields} Name
 * @param {Name} name of a request class in Python
 * @param {Api.Fields[Name]} fields
 * @param {string | null} [token] a seat's or the host's, or the owner's key
 */
export function ask(name, fields, token) {
  return /** @type {Promise<Api.Answers[Name]>} */ (transport.send(name, fields, token));
}

/** @type {Transport["subscribe"]} */
export const subscribe = transport.subscribe;

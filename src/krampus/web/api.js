// Requests to the server, and going to a table that one of them has made.

import { storedTables, storeTokens } from "./storage.js";
import { say, t } from "./text.js";

const TIMEOUT_MS = 30_000;

/** The server's own no, as against its silence. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{text?: Phrase, detail?: string}} answer
   */
  constructor(status, { text, detail }) {
    super(text ? say(text) : (detail ?? t("ui.failed", { status })));
    this.status = status;
    this.key = text?.key;
  }
}

/**
 * Rejects with an error whose message is fit to show.
 * @template T
 * @param {string} method
 * @param {string} path after /api
 * @param {{body?: object, token?: string | null, timeout?: number}} [options] a file is sent as it is, and anything else as JSON
 * @returns {Promise<T>}
 */
export async function request(method, path, { body, token, timeout = TIMEOUT_MS } = {}) {
  const response = await fetch(`/api${path}`, {
    method,
    headers: { "Content-Type": "application/json", ...(token ? { Authorization: `Bearer ${token}` } : {}) },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(timeout),
  }).catch(() => {
    throw new Error(t("ui.unreachable"));
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  throw new Refusal(response.status, answer);
}

/** @param {Tokens} tokens */
export function goToTable(tokens) {
  storeTokens(tokens);
  if (!storedTables()[tokens.id]) throw new Error(t("ui.no_storage"));
  location.assign(`/t/${tokens.id}`);
}

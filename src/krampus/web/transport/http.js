// The transport to a server: requests over HTTP, and subscriptions over a WebSocket.

import { BASE } from "../navigation.js";
import { NetworkError, Refusal } from "./errors.js";
import { ROUTES } from "./routes.js";
import { Socket } from "./socket.js";

const TIMEOUT_MS = 30_000;
const COMMAND_TIMEOUT_MS = 5000; // short, as one can be sent again; each retry waits longer
const QUEUED = ["Print", "GetReview", "CheckPack", "AddPicture"]; // others may be ahead of these, or they are large
const QUEUED_TIMEOUT_MS = 300_000;
const RECONNECTED = "reconnected";
/** @type {Set<AbortController>} */
const inFlight = new Set();

/**
 * @param {URL} url
 * @param {RequestInit} request
 * @param {number} timeout
 * @returns {Promise<[Response, string]>}
 */
async function exchange(url, request, timeout) {
  const attempt = new AbortController();
  const timer = setTimeout(() => attempt.abort(), timeout);
  inFlight.add(attempt);
  try {
    const response = await fetch(url, { ...request, signal: attempt.signal });
    return [response, await response.text()];
  } catch {
    if (attempt.signal.reason === RECONNECTED) return exchange(url, request, timeout);
    throw new NetworkError();
  } finally {
    clearTimeout(timer);
    inFlight.delete(attempt);
  }
}

/** What was sent before the socket came back has most likely gone into a connection that died with it. */
function sendAgain() {
  for (const attempt of inFlight) attempt.abort(RECONNECTED);
}

/**
 * A field goes into the path if the route names it. A `file` is the body, and otherwise the other fields are, as
 * JSON. What has no place there goes into the query.
 * @type {Transport["send"]}
 */
export async function send(name, { file, ...fields }, token, retries) {
  const [method, template] = ROUTES[name].split(" ");
  const path = template.replace(/\{(\w+)\}/g, (_, field) => encodeURIComponent(String(fields[field])));
  const rest = Object.entries(fields).filter(([field]) => !template.includes(`{${field}}`));
  const json = !file && method !== "GET" && method !== "DELETE";
  const url = new URL(path, BASE);
  for (const [field, value] of json ? [] : rest) if (value != null) url.searchParams.set(field, String(value));
  const request = {
    method,
    headers: { "Content-Type": "application/json", ...(token ? { Authorization: `Bearer ${token}` } : {}) },
    body: json ? JSON.stringify(Object.fromEntries(rest)) : /** @type {Blob | undefined} */ (file),
  };
  const timeout = fields.id && !file ? COMMAND_TIMEOUT_MS * (1 + retries) : TIMEOUT_MS;
  const [response, text] = await exchange(url, request, QUEUED.includes(name) ? QUEUED_TIMEOUT_MS : timeout);
  // An answer may be empty, and a proxy's error is a page.
  const answer = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (!response.ok) throw new Refusal({ ...answer, status: response.status });
  return answer;
}

/** @type {Transport["readPicture"]} */
export async function readPicture(name) {
  const response = await fetch(new URL(`api/pictures/${encodeURIComponent(name)}`, BASE));
  if (!response.ok) throw new NetworkError();
  return response.status === 200 ? response.blob() : null;
}

/** @type {Transport["subscribe"]} */
export function subscribe(table, subscriber) {
  return new Socket(new URL(`api/tables/${table}/events`, BASE).href.replace(/^http/, "ws"), subscriber, sendAgain);
}

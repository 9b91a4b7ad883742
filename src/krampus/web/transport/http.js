// The transport to a server: requests over HTTP, and subscriptions over a WebSocket.

import { BASE } from "../navigation.js";
import { NetworkError, Refusal } from "./errors.js";
import { ROUTES } from "./routes.js";
import { Socket } from "./socket.js";

const TIMEOUT_MS = 30_000;
const QUEUED = ["Print", "GetReview"]; // others may be ahead of these
const QUEUED_TIMEOUT_MS = 300_000;

/**
 * A field goes into the path if the route names it. A `file` is the body, and otherwise the other fields are, as
 * JSON. What has no place there goes into the query.
 * @type {Transport["send"]}
 */
export async function send(name, { file, ...fields }, token) {
  const [method, template] = ROUTES[name].split(" ");
  const path = template.replace(/\{(\w+)\}/g, (_, field) => encodeURIComponent(String(fields[field])));
  const rest = Object.entries(fields).filter(([field]) => !template.includes(`{${field}}`));
  const json = !file && method !== "GET" && method !== "DELETE";
  const url = new URL(path, BASE);
  for (const [field, value] of json ? [] : rest) if (value != null) url.searchParams.set(field, String(value));
  const [response, text] = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json", ...(token ? { Authorization: `Bearer ${token}` } : {}) },
    body: json ? JSON.stringify(Object.fromEntries(rest)) : /** @type {Blob | undefined} */ (file),
    signal: AbortSignal.timeout(QUEUED.includes(name) ? QUEUED_TIMEOUT_MS : TIMEOUT_MS),
  })
    .then(async (response) => /** @type {const} */ ([response, await response.text()]))
    .catch(() => Promise.reject(new NetworkError()));
  // An answer may be empty, and a proxy's error is a page.
  const answer = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (!response.ok) throw new Refusal({ ...answer, status: response.status });
  return answer;
}

/** @type {Transport["subscribe"]} */
export function subscribe(table, subscriber) {
  return new Socket(new URL(`api/tables/${table}/events`, BASE).href.replace(/^http/, "ws"), subscriber);
}

// Fetching the site's large files, which lie under paths of their own.

import { FILES } from "./site.js";

const WASM = "application/wasm";
const nativeFetch = fetch; // the worker replaces it, for Pyodide

/** @param {string} name */
export const address = (name) => new URL(`../../../${FILES[name].path}`, import.meta.url).href;

/** A worker that began before the service worker may not be under its control. @param {string} name */
const cached = async (name) => caches.match(address(name));

/** @param {string} name */
export async function download(name) {
  const response = (await cached(name).catch(() => undefined)) ?? (await nativeFetch(address(name)));
  if (!response.ok) throw new Error(`${name}: error ${response.status}`);
  // Not every host knows this type, and a browser compiles no other.
  const untyped = name.endsWith(".wasm") && response.headers.get("Content-Type") !== WASM;
  return untyped ? new Response(response.body, { headers: { "Content-Type": WASM } }) : response;
}

/** @param {Response} response */
export function unzipped({ body }) {
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")));
}

/**
 * The responses can be used as they arrive. `whole` settles once all of them have.
 * @param {string[]} names
 * @param {(share: number) => void} onProgress
 */
export function downloadAll(names, onProgress) {
  const total = names.reduce((sum, name) => sum + FILES[name].bytes, 0);
  let received = 0;
  const responses = names.map(download);
  const readings = responses.map(async (response, at) => {
    const reader = (await response).clone().body?.getReader();
    let left = FILES[names[at]].bytes;
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      left -= part.value.length;
      received += part.value.length;
      onProgress(received / total);
    }
    if (left) throw new Error(`${names[at]} is not whole`);
  });
  return { responses, whole: Promise.all(readings) };
}

// The page's end of the worker: starting it, how far it has got, and the messages to and from it.

import { t } from "../text.js";

/**
 * Re-encode a picture for the worker, as only a page can tell its size without decoding it.
 * @param {Blob} file
 * @param {MessagePort} port for the picture, or why there is none
 */
async function redraw(file, port) {
  const picture = import("../pictures/bitmaps.js").then(({ redrawn }) => redrawn(file));
  port.postMessage(await picture.catch((problem) => problem.message));
}

/** Dispatches "change". */
class Runtime extends EventTarget {
  /** The share that has been downloaded. */
  progress = 0;
  ready = false;
  /** @type {{cause: string, why?: string} | undefined} */
  #failure;
  /** Why each table that is only in memory could not be stored. @type {Record<string, "full" | "blocked">} */
  unsaved = {};
  /** @type {Worker | undefined} */
  #worker;
  #numbers = 0;
  /** @type {Map<number, (message: any) => void>} */
  #listeners = new Map();
  /** Held back until it is ready, so that going Back from a wait starts no game. @type {object[]} */
  #early = [];

  /** Resolves when it is ready, or has failed. @type {Promise<unknown>} */
  settled = new Promise((resolve) =>
    this.addEventListener("change", () => (this.ready || this.#failure) && resolve(0)),
  );

  /** Why it cannot run, and what to do. */
  get failure() {
    return this.#failure && t(`ui.runtime.${this.#failure.cause}`, { why: this.#failure.why });
  }

  get hasUnsaved() {
    return Object.keys(this.unsaved).length > 0;
  }

  /** Whether the player is waiting for it. */
  get awaited() {
    return !this.ready && this.#listeners.size > 0;
  }

  start() {
    if (this.#worker || this.#failure) return;
    if (typeof WebAssembly === "undefined") return this.#fail("no_wasm");
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data, ports: [port] }) => (port ? redraw(data, port) : this.#receive(JSON.parse(data)));
    this.#worker.onerror = ({ message }) =>
      this.#receive({ failed: message ? "start" : "download", why: message ?? "worker.js" });
  }

  /**
   * Returns the number under which the worker is to answer.
   * @param {(message: any) => void} listener
   */
  listen(listener) {
    this.start();
    const number = ++this.#numbers;
    this.#listeners.set(number, listener);
    if (this.failure) queueMicrotask(() => listener({ refusal: { status: 503, detail: this.failure } }));
    else if (!this.ready) this.#changed();
    return number;
  }

  /** @param {number} number */
  forget(number) {
    this.#listeners.delete(number);
  }

  forgetAll() {
    this.#listeners.clear();
    this.#early = [];
    this.#changed();
  }

  /** @param {object} message */
  post(message) {
    if (this.ready) this.#worker?.postMessage(message);
    else this.#early.push(message);
  }

  /** @param {any} message */
  #receive(message) {
    const number = message.number ?? message.subscription;
    if (number) return this.#listeners.get(number)?.(message);
    if (message.failed) return this.#fail(message.failed, message.why);
    Object.assign(this, message);
    if (message.ready) for (const early of this.#early.splice(0)) this.post(early);
    this.#changed();
  }

  /** @param {string} cause @param {string} [why] */
  #fail(cause, why) {
    this.#worker?.terminate();
    this.#failure ??= { cause, why };
    for (const listener of this.#listeners.values()) listener({ refusal: { status: 503, detail: this.failure } });
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

export const runtime = new Runtime();

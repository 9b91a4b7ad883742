// Plays the server's messages in order, one event at a time.

import { thisScreen } from "../navigation.js";
import { isSkipping, pause, setSkipping } from "./motion.js";

const MAX_BACKLOG = 3; // messages; any more, and the page hurries to catch up

export class Playback {
  /** @type {Api.Update[]} */
  #queue = [];
  #handlers;
  playing = false;

  /**
   * @param {object} handlers
   * @param {(event: Api.PacedEvent, revision: number, animated: boolean) => unknown} handlers.perform
   * @param {(message: Api.Update) => Promise<unknown> | undefined} handlers.show called when a message's events are over
   * @param {() => void} handlers.onIdle called when nothing is left to play
   */
  constructor(handlers) {
    this.#handlers = handlers;
    document.addEventListener("visibilitychange", () => document.hidden && this.skip(), thisScreen());
    thisScreen().signal.addEventListener("abort", () => this.skip());
  }

  /** @param {Api.Update} message */
  push(message) {
    this.#queue.push(message);
    if (!this.playing) this.#play();
    else if (message.undone || message.components || this.#queue.length > MAX_BACKLOG) this.skip();
  }

  skip() {
    if (this.playing) setSkipping(true);
  }

  async #play() {
    this.playing = true;
    setSkipping(document.hidden);
    try {
      for (let message = this.#queue.shift(); message; message = this.#queue.shift()) {
        for (const event of message.events) {
          const animated = event.beat > 1 && !isSkipping();
          await Promise.all([
            this.#handlers.perform(event, message.revision, animated),
            pause(animated ? event.beat : 0),
          ]);
        }
        const staged = this.#handlers.show(message);
        if (staged) await staged;
      }
    } finally {
      this.playing = false;
      setSkipping(false);
      this.#handlers.onIdle();
    }
  }
}

/**
 * Change a view to how it stands after an event.
 * @param {unknown} view
 * @param {Api.PacedEvent["changes"]} changes
 */
export function applyChanges(view, changes) {
  for (const [path, value] of changes) {
    let part = /** @type {Record<string, unknown>} */ (view);
    for (const key of path.slice(0, -1)) part = /** @type {Record<string, unknown>} */ (part[key]);
    part[path[path.length - 1]] = value;
  }
}

// A WebSocket that reconnects. One that looks open may be dead, as when a phone wakes, so it is pinged.

import { t } from "../text.js";
import { Refusal } from "./errors.js";

const PING_MS = 10_000;
const PONG_MS = 3000;
const OPEN_MS = 10_000;
const LAG_MS = 2500; // how long the socket may lag behind a revision that is known to exist
const [MIN_RETRY_MS, MAX_RETRY_MS, BUSY_RETRY_MS] = [250, 3000, 8000];

/** @implements {Subscription} */
export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #address;
  #subscriber;
  #onReconnect;
  #wasLost = false;
  /** @type {string[] | undefined} */
  #tokens;
  #board = false;
  #revision = 0;
  #delay = MIN_RETRY_MS;
  #retry = 0;
  #deadline = 0;
  #closed = false;
  /** Pings without an answer. At none, the server has dealt with all that was sent before them. */
  #unanswered = 0;
  /** Held back until then, as a welcome that answers an earlier hello would make a new token look revoked.
   * @type {Api.Notice[]} */
  #notices = [];

  /**
   * @param {string} address
   * @param {Subscriber} subscriber
   * @param {() => void} onReconnect
   */
  constructor(address, subscriber, onReconnect) {
    this.#address = address;
    this.#subscriber = subscriber;
    this.#onReconnect = onReconnect;
    const wake = () => (this.#isOpen ? this.check() : this.#open());
    setInterval(() => this.check(), PING_MS);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
    this.#open();
  }

  get #isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @type {Subscription["hello"]} */
  hello(tokens, board) {
    this.#tokens = tokens;
    this.#board = board;
    if (this.#isOpen) this.#socket?.send(JSON.stringify({ type: "hello", tokens, board }));
    this.check();
  }

  check() {
    if (!this.#isOpen) return;
    this.#unanswered += 1;
    this.#socket?.send(JSON.stringify({ type: "ping" }));
    this.#deadline ||= setTimeout(() => this.#restart(), PONG_MS);
  }

  /** @param {number} revision */
  expect(revision) {
    const behind = () => this.#revision < revision;
    if (behind()) setTimeout(() => behind() && this.#isOpen && this.#restart(), LAG_MS);
  }

  close() {
    this.#closed = true;
    this.#disconnect();
  }

  #restart(why = t("ui.reconnecting"), delay = this.#delay) {
    this.#wasLost = true;
    this.#disconnect();
    this.#retry = setTimeout(() => this.#open(), delay);
    this.#delay = Math.min(2 * this.#delay, MAX_RETRY_MS);
    this.#subscriber.onError(why, false);
  }

  #disconnect() {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = this.#unanswered = 0;
    this.#notices = [];
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = undefined;
  }

  #open() {
    if (this.#closed) return;
    this.#disconnect();
    this.#deadline = setTimeout(() => this.#restart(), OPEN_MS);
    this.#socket = new WebSocket(this.#address);
    this.#socket.onopen = () => this.#tokens && this.hello(this.#tokens, this.#board);
    this.#socket.onclose = () => this.#restart();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
  }

  /** @param {Api.Message | {status: number}} message */
  #receive(message) {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    if ("status" in message) return this.#refused(new Refusal(message));
    this.#delay = MIN_RETRY_MS;
    if (this.#wasLost) this.#onReconnect();
    this.#wasLost = false;
    if (!("type" in message)) {
      if (message.version && !import.meta.url.includes(message.version)) {
        this.close(); // or later messages would reach a page that has missed this one
        return location.reload();
      }
      this.#revision = message.revision;
      return this.#subscriber.onUpdate(message);
    }
    if (message.type === "welcome") this.#notices = this.#notices.filter(({ type }) => type !== "welcome");
    if (message.type === "pong") {
      this.#unanswered -= 1;
      this.expect(message.revision);
    }
    this.#notices.push(message);
    while (this.#notices.length && !this.#unanswered) this.#subscriber.onNotice?.(this.#notices.splice(0, 1)[0]);
  }

  /** @param {Refusal} refusal */
  #refused({ message, temporary }) {
    if (temporary) return this.#restart(message, BUSY_RETRY_MS);
    this.close();
    this.#subscriber.onError(message, true);
  }
}

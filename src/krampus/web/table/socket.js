// A socket that keeps coming back. One that looks open may be dead, as when a phone wakes, so it is pinged.

import { say, t } from "../text.js";

const PING_MS = 10_000;
const PONG_MS = 3000;
const OPEN_MS = 10_000;
const [SOONEST_MS, LATEST_MS, CROWDED_MS] = [250, 3000, 8000];
const MAY_PASS = [429, 503];

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #address;
  #owner;
  #delay = SOONEST_MS;
  #retry = 0;
  #deadline = 0;
  #ended = false;
  /** Pings without an answer. At none, the server has dealt with all that was sent before them. */
  unanswered = 0;

  /**
   * @param {string} path
   * @param {object} owner
   * @param {() => void} owner.opened
   * @param {(message: Update | Notice) => void} owner.heard
   * @param {(error: string, fatal?: boolean) => void} owner.troubled
   */
  constructor(path, owner) {
    this.#address = location.origin.replace(/^http/, "ws") + path;
    this.#owner = owner;
    setInterval(() => this.ping(), PING_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("online", () => this.#wake());
    this.#open();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {object} message */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
  }

  ping() {
    if (!this.isOpen) return;
    this.unanswered += 1;
    this.send({ type: "ping" });
    this.#deadline ||= setTimeout(() => this.restart(), PONG_MS);
  }

  /**
   * @param {string} [why]
   * @param {number} [delay]
   */
  restart(why = t("ui.reconnecting"), delay = this.#delay) {
    if (this.#ended) return;
    this.#close();
    this.#owner.troubled(why);
    this.#retry = setTimeout(() => this.#open(), delay);
    this.#delay = Math.min(2 * this.#delay, LATEST_MS);
  }

  #wake() {
    if (this.isOpen) this.ping();
    else if (!this.#ended) this.#open();
  }

  #close() {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = this.unanswered = 0;
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = undefined;
  }

  #open() {
    this.#close();
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    this.#deadline = setTimeout(() => this.restart(), OPEN_MS);
    socket.onopen = this.#owner.opened;
    socket.onclose = () => this.restart();
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      const message = JSON.parse(data);
      if (message.status) return this.#refused(message);
      if (message.type === "pong") this.unanswered -= 1;
      this.#delay = SOONEST_MS;
      this.#owner.heard(message);
    };
  }

  /** @param {{status: number, text: Phrase}} refusal */
  #refused({ status, text }) {
    if (MAY_PASS.includes(status)) return this.restart(say(text), CROWDED_MS);
    this.#ended = true;
    this.#close();
    this.#owner.troubled(say(text), true);
  }
}

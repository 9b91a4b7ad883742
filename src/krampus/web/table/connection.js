// A table's connection to the server: what its socket says, and the commands.

import { request } from "../api.js";
import { asset } from "../art.js";
import { showErrorPage } from "../dialogs.js";
import { Socket } from "./socket.js";

/** @import { TableSession } from "./session.js" */

const ECHO_MS = 2500; // how long the socket may lag behind a revision that is known to exist

/** @implements {Connection} */
export class LiveConnection {
  #path;
  #socket;
  /** @type {(message: Update) => void} */
  #listener = () => {};
  /** @type {(error: string | null) => void} */
  #onStatus = () => {};
  /** The last snapshot. It is held back until this tab knows which seats it plays. @type {Update | null} */
  #latest = null;
  #met = false;
  #greeted = "";
  /** @type {Welcome | null} */
  #welcome = null;

  /** @param {TableSession} session */
  constructor(session) {
    this.session = session;
    this.#path = `/tables/${session.credentials.id}`;
    this.#socket = new Socket(`/api${this.#path}/events`, {
      opened: () => this.#greet(),
      heard: (message) => ("type" in message ? this.#hearNews(message) : this.#hearTable(message)),
      troubled: (error, fatal) => (fatal ? showErrorPage(error) : this.#onStatus(error)),
    });
    session.addEventListener("change", () => session.credentials.declared.join() === this.#greeted || this.#greet());
  }

  get tokens() {
    return this.session.credentials.tokens;
  }

  /** The waiting room listens first, and then the board. @type {Connection["connect"]} */
  connect(listener, onStatus) {
    this.#listener = listener;
    this.#onStatus = onStatus;
    if (this.#met) this.#tellAfresh();
  }

  #tellAfresh() {
    if (this.#latest) this.#listener({ ...this.#latest, events: [], components: this.session.components });
  }

  #greet() {
    const tokens = this.session.credentials.declared;
    this.#greeted = tokens.join();
    this.#welcome = null;
    this.#socket.send({ type: "hello", tokens });
    this.#socket.ping();
  }

  /** @param {Update} message */
  #hearTable(message) {
    if (message.version && !asset("").includes(message.version)) return location.reload();
    this.#latest = message;
    this.session.see(message);
    if (message.components) this.session.components = /** @type {Pieces} */ (message.components);
    if (this.#met) this.#listener(message);
    this.#onStatus(null);
    this.session.changed();
  }

  /** @param {Notice} news */
  #hearNews(news) {
    if (news.type === "welcome") this.#welcome = news;
    if (news.type === "chat") this.#welcome?.chat.push(news.line);
    if (news.type === "pong") this.#expect(news.revision);
    else this.session.hear(news);
    // A welcome that answers an earlier hello would make a new token look dead.
    if (this.#welcome && !this.#socket.unanswered) {
      const welcome = this.#welcome;
      this.#welcome = null;
      this.session.welcome(welcome);
    }
    if (news.type === "presence" && !this.#met) {
      this.#met = true;
      this.#tellAfresh();
    }
  }

  /** @param {number} revision */
  #expect(revision) {
    const behind = () => (this.#latest?.revision ?? 0) < revision;
    if (behind()) setTimeout(() => behind() && this.#socket.isOpen && this.#socket.restart(), ECHO_MS);
  }

  /** @type {Connection["act"]} */
  async act(seat, revision, action) {
    const token = this.tokens.tokens[seat];
    if (token && !this.session.credentials.declared.includes(token)) this.session.hold(seat, token);
    try {
      /** @type {Snapshot} */
      const table = await request("POST", `${this.#path}/actions`, { body: { revision, action }, token });
      this.#expect(table.revision);
      return table;
    } catch (problem) {
      this.#socket.ping();
      throw problem;
    }
  }

  /** @type {Connection["why"]} */
  async why(action) {
    /** @type {{text: Phrase | null}} */
    const { text } = await request("GET", `${this.#path}/why?action=${encodeURIComponent(action)}`);
    return text;
  }

  /** @type {Connection["history"]} */
  history() {
    return request("GET", `${this.#path}/history`);
  }

  skip() {
    const { token } = this.session;
    // If it is lost, the bots merely keep their pace.
    if (token) request("POST", `${this.#path}/skip`, { token }).catch(() => {});
  }
}

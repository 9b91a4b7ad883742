// A table's link to the server: what its socket says, and the commands.

import { request } from "../api.js";
import { asset } from "../art.js";
import { showTrouble } from "../dialogs.js";
import { Socket } from "./socket.js";

/** @import { Company } from "../apart/company.js" */

const ECHO_MS = 2500; // how long the socket may lag behind a revision that is known to exist

/** @implements {Link} */
export class ServerLink {
  #path;
  #socket;
  /** @type {(message: Message) => void} */
  #listener = () => {};
  /** @type {(trouble: string | null) => void} */
  #onStatus = () => {};
  /** The last snapshot. It is held back until this tab knows which seats it plays. @type {Message | null} */
  #latest = null;
  #met = false;
  #greeted = "";
  /** @type {Welcome | null} */
  #welcome = null;

  /** @param {Company} company */
  constructor(company) {
    this.company = company;
    this.#path = `/tables/${company.keys.id}`;
    this.#socket = new Socket(`/api${this.#path}/events`, {
      opened: () => this.#greet(),
      heard: (message) => ("type" in message ? this.#hearNews(message) : this.#hearTable(message)),
      troubled: (trouble, fatal) => (fatal ? showTrouble(trouble) : this.#onStatus(trouble)),
    });
    company.addEventListener("change", () => company.keys.declared.join() === this.#greeted || this.#greet());
  }

  get tokens() {
    return this.company.keys.tokens;
  }

  /** The waiting room listens first, and then the board. @type {Link["connect"]} */
  connect(listener, onStatus) {
    this.#listener = listener;
    this.#onStatus = onStatus;
    if (this.#met) this.#tellAfresh();
  }

  #tellAfresh() {
    if (this.#latest) this.#listener({ ...this.#latest, events: [], components: this.company.components });
  }

  #greet() {
    const tokens = this.company.keys.declared;
    this.#greeted = tokens.join();
    this.#welcome = null;
    this.#socket.send({ type: "hello", tokens });
    this.#socket.ping();
  }

  /** @param {Message} message */
  #hearTable(message) {
    if (message.version && !asset("").includes(message.version)) return location.reload();
    this.#latest = message;
    this.company.see(message);
    if (message.components) this.company.components = /** @type {Pieces} */ (message.components);
    if (this.#met) this.#listener(message);
    this.#onStatus(null);
    this.company.changed();
  }

  /** @param {News} news */
  #hearNews(news) {
    if (news.type === "welcome") this.#welcome = news;
    if (news.type === "chat") this.#welcome?.chat.push(news.line);
    if (news.type === "pong") this.#expect(news.revision);
    else this.company.hear(news);
    // A welcome that answers an earlier hello would make a new token look dead.
    if (this.#welcome && !this.#socket.unanswered) {
      const welcome = this.#welcome;
      this.#welcome = null;
      this.company.welcome(welcome);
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

  /** @type {Link["act"]} */
  async act(seat, revision, action) {
    const token = this.tokens.tokens[seat];
    if (token && !this.company.keys.declared.includes(token)) this.company.hold(seat, token);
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

  /** @type {Link["why"]} */
  async why(action) {
    /** @type {{text: Phrase | null}} */
    const { text } = await request("GET", `${this.#path}/why?action=${encodeURIComponent(action)}`);
    return text;
  }

  /** @type {Link["history"]} */
  history() {
    return request("GET", `${this.#path}/history`);
  }

  skip() {
    const { token } = this.company;
    // If it is lost, the bots merely keep their pace.
    if (token) request("POST", `${this.#path}/skip`, { token }).catch(() => {});
  }
}

// A live table's connection: its subscription, and the requests that a board makes.

import { showErrorPage } from "../dialogs.js";
import { ask, Refusal, subscribe } from "../transport/index.js";

/** @import { TableSession } from "./session.js" */

/** @implements {Connection} */
export class LiveConnection {
  #subscription;
  /** @type {(update: Api.Update) => void} */
  #onUpdate = () => {};
  /** @type {(error: string | null) => void} */
  #onStatus = () => {};
  /** Updates are held back until this tab knows which seats it plays. */
  #ready = false;

  /** @param {TableSession} session */
  constructor(session) {
    this.session = session;
    this.#subscription = subscribe(session.table.id, {
      onUpdate: (update) => {
        session.receiveUpdate(update);
        if (this.#ready) this.#onUpdate(update);
        this.#onStatus(null);
        session.changed();
      },
      onNotice: (notice) => {
        session.receiveNotice(notice);
        if (notice.type !== "presence" || this.#ready) return;
        this.#ready = true;
        this.#sendCurrent();
      },
      onUnsaved: (unsaved) => (session.unsaved = unsaved),
      onError: (error, fatal) => (fatal ? showErrorPage(error) : this.#onStatus(error)),
    });
    /** @type {string | undefined} */
    let sent;
    const hello = () => {
      const { declared } = session.credentials;
      const greeting = [session.isBoard, ...declared].join();
      if (greeting !== sent) this.#subscription.hello(declared, session.isBoard);
      sent = greeting;
    };
    session.addEventListener("change", hello);
    hello();
  }

  get tokens() {
    return this.session.credentials.tokens;
  }

  /** The waiting room listens first, and then the board. @type {Connection["connect"]} */
  connect(onUpdate, onStatus) {
    this.#onUpdate = onUpdate;
    this.#onStatus = onStatus;
    if (this.#ready) this.#sendCurrent();
  }

  #sendCurrent() {
    this.#onUpdate({ ...this.session.table, events: [], components: this.session.components });
  }

  /** @type {Connection["act"]} */
  async act(seat, revision, action) {
    const { session } = this;
    // The owner's spare token would make this a second device at the seat.
    if (!session.credentials.ownToken(seat)) await session.borrow(seat);
    try {
      const table = await ask("Act", { table: this.tokens.id, revision, action }, this.tokens.tokens[seat]);
      this.#subscription.expect(table.revision);
      return table;
    } catch (problem) {
      this.#subscription.check();
      // Only the answer was lost, if the table has been seen to move on.
      if (!(problem instanceof Refusal) && session.table.revision > revision) return { revision: revision + 1 };
      throw problem;
    }
  }

  /** @type {Connection["why"]} */
  async why(action) {
    return (await ask("WhyNot", { table: this.tokens.id, action })).text;
  }

  history() {
    return ask("GetHistory", { table: this.tokens.id });
  }

  /** @type {Connection["hold"]} */
  hold(seconds) {
    const { token } = this.session;
    if (token) ask("Hold", { table: this.tokens.id, seconds }, token).catch(() => {});
  }

  skip() {
    const { token } = this.session;
    // If it is lost, the bots merely keep their pace.
    if (token) ask("Skip", { table: this.tokens.id }, token).catch(() => {});
  }
}

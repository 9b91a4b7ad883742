// Which seats this tab plays. The browser keeps every token for good, and each tab picks among them.

import { readTab, storedTables, storeTab, storeTokens } from "../storage.js";

/** @param {(string | null)[]} tokens */
export function seatsOf(tokens) {
  return tokens.flatMap((token, seat) => (token ? [seat] : []));
}

export class Credentials {
  /** @type {string | null} */
  #host = null;
  /** @type {(string | null)[]} */
  #seats = [];
  /** Reissued to the owner. They may be other people's, so they count only while nobody else is at the table.
   * @type {(string | null)[]} */
  #spare = [];
  #joining;
  #chosen = false;
  /** Whether this tab only shows the board. */
  board = false;
  /** This tab's seats that the host has borrowed. Their tokens are kept, but do not play. @type {number[]} */
  suspended = [];
  /** @type {SeatRequest | undefined} */
  #request;

  /**
   * @param {string} id
   * @param {{joining: boolean, board: boolean}} fragment
   */
  constructor(id, { joining, board }) {
    this.id = id;
    this.#joining = joining;
    this.#request = this.stored.request;
    const tab = readTab(id);
    if (board) this.showBoard(true);
    else if (tab && !(joining && !tab.seats.length)) this.#use(tab);
  }

  /** All that this browser has for the table. Other tabs change it too. @returns {Tokens} */
  get stored() {
    return storedTables()[this.id] ?? { id: this.id, host_token: null, tokens: [] };
  }

  /** What this tab may play with. @returns {Tokens} */
  get tokens() {
    const length = Math.max(this.#seats.length, this.#spare.length);
    const tokens = Array.from({ length }, (_, seat) =>
      this.suspended.includes(seat) ? null : (this.#seats[seat] ?? this.#spare[seat] ?? null),
    );
    return { id: this.id, host_token: this.#host, tokens };
  }

  /** The tokens that this tab sends in its hello. */
  get declared() {
    return [this.#host, ...this.#seats].filter((token) => token !== null && token !== undefined);
  }

  /** The request for a seat that has had no answer yet. It outlives the tab, as only its answer has the token. */
  get request() {
    return this.#request;
  }

  set request(request) {
    this.#request = request;
    storeTokens({ ...this.stored, request });
  }

  /** Even if it is suspended, and never a spare one. @param {number} seat */
  ownToken(seat) {
    return this.#seats[seat];
  }

  /** @param {Tab} tab */
  #use({ seats, host, board }) {
    const { host_token, tokens, spare = [] } = this.stored;
    this.#host = host ? host_token : null;
    this.#seats = tokens.map((token, seat) => (seats.includes(seat) ? token : null));
    this.#spare = board ? [] : spare;
    this.board = board;
    this.#chosen = true;
    this.#save();
  }

  #save() {
    storeTab(this.id, { seats: seatsOf(this.#seats), host: Boolean(this.#host), board: this.board });
  }

  /**
   * Choose this tab's seats from who is present. A new tab takes this browser's seats that no other tab has. If there
   * are none it shares them, as a phone's old tab may linger, unless it came by invitation to take a seat of its own.
   * @param {Api.Presence} presence
   * @param {boolean} started
   */
  chooseSeats(presence, started) {
    const ours = seatsOf(this.stored.tokens);
    if (!this.#chosen) {
      const free = ours.filter((seat) => !presence.seats.includes(seat) || presence.borrowed.includes(seat));
      const guest = this.#joining && !started;
      this.#use({ seats: free.length || guest ? free : ours, host: !(guest && presence.host), board: false });
    }
    if (this.stored.spare && (!started || presence.seats.some((seat) => !ours.includes(seat)))) {
      storeTokens({ ...this.stored, spare: undefined });
    }
    if (!this.stored.spare) this.#spare = [];
  }

  /**
   * @param {number} seat
   * @param {string} token
   */
  hold(seat, token) {
    this.#store(seat, token);
    if (!this.#chosen) return; // `chooseSeats` will find it free
    this.#seats[seat] = token;
    this.board = false;
    this.#save();
  }

  /**
   * @param {number} seat
   * @param {string | null} token
   */
  #store(seat, token) {
    const { stored } = this;
    stored.tokens[seat] = token;
    if (stored.spare) stored.spare[seat] = this.#spare[seat] = null;
    storeTokens(stored);
  }

  /**
   * Forget the tokens that the server no longer takes.
   * @param {Api.Welcome} welcome
   * @returns {number[]} the seats that are lost
   */
  dropRevoked({ seats, suspended }) {
    this.suspended = suspended;
    const lost = seatsOf(this.#seats).filter((seat) => !seats.includes(seat) && !suspended.includes(seat));
    for (const seat of lost) this.forget(seat);
    // The tab that a seat has just left may have written over its new token.
    for (const seat of seats) if (!this.stored.tokens[seat]) this.#store(seat, this.#seats[seat]);
    return lost;
  }

  /** @param {number} seat */
  forget(seat) {
    // The seat may have moved to another tab, whose token must stay.
    if (this.#seats[seat] && this.stored.tokens[seat] === this.#seats[seat]) this.#store(seat, null);
    this.release(seat);
  }

  /** Leave a seat to this browser's other tabs. @param {number} seat */
  release(seat) {
    this.#seats[seat] = null;
    this.#save();
  }

  /** @param {boolean} on when off, the next `chooseSeats` picks the seats afresh */
  showBoard(on) {
    this.#use({ seats: [], host: true, board: on });
    this.#chosen = on;
  }
}

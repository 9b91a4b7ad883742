// The table's page. It draws what the server sends and sends back what was tapped; it knows no rules.

import { askToConfirm, notify } from "../dialogs.js";
import { h, update } from "../dom.js";
import { Chat } from "../multiplayer/chat.js";
import { Pointing } from "../multiplayer/pointing.js";
import { playedByBot } from "../multiplayer/presence.js";
import { playMusic } from "../music.js";
import { openRulebook } from "../rulebook.js";
import { sound, toggleMute } from "../sound.js";
import { holdTaps, isGuarded } from "../taps.js";
import { say, setPlayers, t } from "../text.js";
import { Coaching } from "./coaching.js";
import { lendAbsentSeat, reclaimSeats, stopEarly, undo } from "./commands.js";
import { offered } from "./controls.js";
import { seatsOf } from "./credentials.js";
import { openEnding } from "./ending.js";
import { Explainer } from "./explainer.js";
import { ForcedAction } from "./forced.js";
import { drawBar, drawControls, drawPrompt, sentence } from "./frame.js";
import { keepFocus, moveFocusWithArrows } from "./keyboard.js";
import { Log } from "./log.js";
import { openMenu } from "./menu.js";
import { applyChanges, Playback } from "./playback.js";

const NEXT_STEPS = "[data-act], dialog.ending";
const POLL_MS = 20;
const LOG_RETRY_MS = 3000;

export class TablePage {
  /** @type {BoardState | null} */
  state = null;
  log = new Log();
  #parts = {
    bar: h("div.bar"),
    board: h("div.board"),
    players: h("div.players"),
    dock: h("section.dock", { "aria-label": t("ui.actions") }),
  };
  /** The connection's error, while it has one. @type {string | null} */
  #error = null;
  /** The revision that an action was sent from, until a later one is shown. */
  #sentAt = -1;
  /** The revision that this tab's last action leads to. Only there is a forced action taken unasked, so never after an
   * undo, by two tabs at once, or by a tab that somebody has merely opened. */
  #actedTo = -1;
  #forced;
  #stateTimer = 0;
  #announced = "";
  /** The seat whose turn was last signalled with a sound. @type {number | null} */
  #signalledSeat = null;
  /** Whether an animation has played since playback was last idle. */
  #animated = false;
  /** @type {Api.PacedEvent | undefined} */
  #lastEvent;
  /** The last tap that took several actions: the revision that it led to, and how many they were. */
  compoundTap = { revision: -1, actions: 1 };
  /** Undefined in a lesson. @type {{chat: Chat, pointing: Pointing} | undefined} */
  #social;
  /** Undefined in a lesson. @type {Coaching | undefined} */
  coaching;

  /**
   * @param {Board} board
   * @param {Connection} connection
   * @param {string} game
   */
  constructor(board, connection, game) {
    this.board = board;
    this.connection = connection;
    this.game = game;
    this.root = h("main.table", { class: game }, Object.values(this.#parts), this.log.element, this.log.voice);
    this.#forced = new ForcedAction(this.root);
    this.explainer = new Explainer(this.root, (subject) => this.state && board.explain(this.state, subject));
    this.playback = new Playback({
      perform: (event, revision, animated) => this.#perform(event, revision, animated),
      show: (message) => this.#show(message),
      onIdle: () => this.#onIdle(),
    });
    this.root.append(h("div.effects", { "aria-hidden": true }), this.explainer.element);
    this.root.addEventListener("click", (event) => this.#tapped(event));
    moveFocusWithArrows(this.root);
    document.body.append(this.root);
    if (connection.session) {
      this.#social = { chat: new Chat(connection.session), pointing: new Pointing(connection.session, this) };
      this.root.append(this.#social.pointing.element, this.#social.chat.bubbles);
      this.coaching = new Coaching(this, connection.session, () => this.#draw());
      connection.session.addEventListener("change", () => this.#draw());
    }
    connection.connect(
      (message) => this.playback.push(message),
      (error) => {
        if (error === this.#error) return;
        this.#error = error;
        if (error) this.log.speak(error);
        if (!this.state) update(this.#parts.dock, h("p.sentence", {}, error));
        this.#draw();
      },
    );
  }

  /**
   * @param {Api.PacedEvent} event
   * @param {number} revision
   * @param {boolean} animated
   */
  #perform(event, revision, animated) {
    const { state } = this;
    if (!state) return;
    const before = this.#lastEvent;
    this.#lastEvent = event;
    const advance = () => {
      applyChanges(state.view, event.changes);
      this.log.add(event, revision);
    };
    if (!animated) return advance();
    this.#animated = true;
    const redraw = () => {
      advance();
      this.#draw();
    };
    const effect = this.board.effects[event.type];
    state.event = event;
    if (!effect) return redraw();
    this.#draw(); // a small board turns to where the event happens
    return effect(event, redraw, state, before);
  }

  /** @param {Api.Update} message */
  #show(message) {
    const before = this.state;
    const moved = before?.table.revision !== message.revision;
    setPlayers(message.seats);
    this.state = {
      table: message,
      view: /** @type {BoardState["view"]} */ (message.view),
      components: /** @type {Components} */ (message.components ?? before?.components),
      offers: [],
      picks: moved || !before ? {} : before.picks,
      screen: before?.screen ?? "own",
      mine: before?.mine ?? [],
      connection: this.connection,
    };
    if (message.undone) notify(t("ui.undone"));
    if (message.undone || (message.components && moved)) this.#reloadLog();
    if (before) return;
    this.#draw();
    const opening = this.board.opening?.(this.state);
    this.#animated ||= Boolean(opening);
    return opening;
  }

  /** Fetch the whole log again, after a reconnection or an undo. */
  async #reloadLog() {
    const history = await this.connection.history().catch(() => null);
    if (!history) {
      setTimeout(() => this.#reloadLog(), LOG_RETRY_MS);
      return;
    }
    this.log.reset(history);
    this.#draw();
  }

  #onIdle() {
    if (!this.state || !this.root.isConnected) return;
    const { table } = this.state;
    // A tap that lands just as an animation ends was meant to skip it, and must not roll a die.
    if (this.#animated) holdTaps(NEXT_STEPS);
    this.#animated = false;
    if (!this.explainer.pinned || this.#mayAct(table)) this.explainer.close();
    const stage = table.outcome ? `over ${table.rematch}` : `${table.revision}`;
    const before = this.#announced;
    this.#announced = stage;
    if (table.outcome && stage !== before) openEnding(this, !before.startsWith("over"));
    this.#draw();
    if (table.outcome || stage === before) return;
    if (this.#forced.pending) return;
    if (this.state.offers.length || table.seats[table.to_act ?? 0].away) {
      this.log.speak(sentence(table, this.connection.tokens));
    }
  }

  /** The seat to act, if a person plays it on this screen. @param {Table} table */
  #ownTurn({ to_act: seat, seats }) {
    return seat !== null && this.connection.tokens.tokens[seat] && !playedByBot(seats[seat]) ? seat : null;
  }

  /** @param {Table} table */
  #mayAct(table) {
    const busy = this.playback.playing || this.#error || this.#social?.pointing.on;
    return this.#ownTurn(table) !== null && !busy && table.revision > this.#sentAt;
  }

  /** @param {Table} table */
  #markAbsent(table) {
    table.seats.forEach((seat, at) => {
      const away = Boolean(this.connection.session?.isAway(at));
      if (away && seat.away === false && at === table.to_act) {
        this.log.speak(t("ui.waiting_for_absent", { who: { seat: at } }));
      }
      seat.away = away;
      seat.stalling = this.connection.session?.isStalling(at);
      seat.reclaimable = this.connection.session?.isReclaimable(at);
    });
  }

  #draw() {
    const { state } = this;
    if (!state || !this.root.isConnected) return;
    const { table } = state;
    const { tokens, session } = this.connection;
    const pointing = Boolean(this.#social?.pointing.on);
    const social = session?.shared || pointing ? this.#social : undefined;
    this.#markAbsent(table);
    state.offers = this.#mayAct(table) ? table.legal : [];
    const screen = session?.screen ?? "own";
    state.screen = pointing && screen === "controller" ? "own" : screen; // a controller has nothing to point at
    state.mine = seatsOf(tokens.tokens).filter((seat) => !playedByBot(table.seats[seat]));
    this.root.dataset.screen = state.screen;
    playMusic(table.outcome ? null : (this.board.tension?.(state) ?? 0));
    const forced = session && table.revision === this.#actedTo && state.offers.find((offer) => offer.forced);
    if (forced) this.#forced.schedule(table, () => this.#takeForced(forced));
    else this.#forced.cancel();
    const coach = this.coaching?.draw(state);
    const { board, players, controls } = this.board.draw(state);
    const { playing } = this.playback;
    const latest = this.log.latest(this.board.events, !playing);
    const autoplay = this.board.autoplayPrompt?.(state);
    const status = { playing, pointing, latest, autoplay, error: this.#error, canSkip: this.#canSkip() };
    this.root.classList.toggle("shared", Boolean(social));
    this.root.classList.toggle("pointing", pointing);
    this.root.classList.toggle("choosing", state.offers.length > 0);
    keepFocus(this.root, () => {
      update(
        this.#parts.bar,
        drawBar(state, tokens, social && [social.pointing.button(), social.chat.button()], coach?.chance),
      );
      update(this.#parts.board, board);
      update(this.#parts.players, players);
      update(this.#parts.dock, [
        drawPrompt(state, tokens, status, coach?.button),
        drawControls(state, tokens, controls, status),
        coach?.notice,
      ]);
    });
    this.coaching?.markBoard();
    this.root.classList.toggle("lesson", !table.id);
    this.#publish(
      String(table.revision),
      state.offers.length && !forced ? "choosing" : table.outcome && !playing ? "over" : "waiting",
    );
    this.#signalTurn(state);
  }

  /**
   * Tell programs that drive the page where it stands. It is still waiting while a tap on a next step would be ignored.
   * @param {string} revision
   * @param {string} stage
   */
  #publish(revision, stage) {
    const { dataset } = this.root;
    clearTimeout(this.#stateTimer);
    if (dataset.revision === revision && dataset.state === stage) return;
    const wait = stage !== "waiting" && isGuarded(NEXT_STEPS);
    Object.assign(dataset, { revision, state: wait ? "waiting" : stage });
    if (wait) this.#stateTimer = setTimeout(() => this.#publish(revision, stage), POLL_MS);
  }

  /** @param {BoardState} state */
  #signalTurn({ table, offers }) {
    const seat = this.#ownTurn(table);
    if (seat !== null && !offers.length) return;
    if (seat !== null && seat !== this.#signalledSeat) sound("turn");
    this.#signalledSeat = seat;
    document.title =
      seat === null ? t(`title.${table.game}`) : t("ui.tab_title", { who: { seat }, game: t(`title.${table.game}`) });
  }

  #canSkip() {
    const table = this.state?.table;
    if (this.#social?.pointing.on) return false;
    return this.playback.playing || (table?.to_act != null && playedByBot(table.seats[table.to_act]));
  }

  /** @param {MouseEvent} event */
  #tapped(event) {
    const { state } = this;
    if (!state || !(event.target instanceof Element) || this.explainer.endsLongPress()) return;
    /** @type {HTMLElement | null} */
    const control = event.target.closest("[data-takes], [data-act], [data-command], [data-pick], [data-explain]");
    const { takes, act = takes, command, pick, why, explain } = control?.dataset ?? {};
    const inNote = this.explainer.element.contains(event.target);
    if (inNote && !act) return event.target.closest(".round") ? this.explainer.close() : undefined;
    if (command) return this.command(command);
    if (this.#social?.pointing.on) return this.#social.pointing.tap(event.target);
    if (this.#canSkip() && event.target.closest(".board, .dock, .floating")) {
      this.command("skip");
    } else if (act) {
      this.#act(act.split(" "), state);
    } else if (pick) {
      const [name, value] = pick.split("=");
      state.picks[name] = value;
      this.explainer.close();
      this.#draw();
    } else if (control && explain) {
      this.explainer.pin(control, why ? this.connection.why(why) : undefined);
    } else {
      this.explainer.close();
    }
  }

  /** @param {string} name */
  command(name) {
    this.explainer.close();
    /** @type {Record<string, () => unknown>} */
    const commands = {
      menu: () => openMenu(this),
      undo: () => {
        this.#actedTo = -1;
        this.#draw();
        undo(this);
      },
      ending: () => openEnding(this),
      hint: () => this.coaching?.toggleHint(),
      chat: () => this.#social?.chat.open(),
      point: () => this.#social?.pointing.toggle(),
      lend: () => lendAbsentSeat(this),
      reclaim: () => reclaimSeats(this),
      stop: () => stopEarly(this),
      "stop-now": () => this.connection.session?.send("StopGame", { how: "stopped" }),
      log: () => this.log.open(),
      rules: () => openRulebook(this.game, this.connection.tokens.id),
      mute: () => {
        toggleMute();
        this.#draw();
      },
      skip: () => {
        this.playback.skip();
        this.connection.skip();
      },
    };
    if (commands[name]) commands[name]();
    else if (this.state) this.board.command?.(this.state, name);
  }

  /** @param {Api.Offer} offer */
  #takeForced({ id }) {
    // A tap meant for this action must not land on the next player's.
    if (this.root.classList.contains("ending-turn")) holdTaps(NEXT_STEPS);
    if (this.state && this.root.isConnected) this.#act([id], this.state);
  }

  /**
   * @param {string[]} actions taken one after the other, such as keeping the dice and then moving
   * @param {BoardState} state
   */
  async #act(actions, { table, offers }) {
    const offer = offered(offers, actions[0]);
    const seat = table.to_act;
    if (!offer || seat === null) return;
    this.explainer.close();
    const warning = this.coaching?.advises(offer.id) ? undefined : offer.warning;
    if (warning && !(await askToConfirm(t("ui.end_turn"), say(warning), say(offer.text)))) return;
    this.log.markSeen(table.revision);
    let { revision } = table;
    this.#sentAt = revision + actions.length - 1;
    this.#actedTo = revision + actions.length;
    this.#draw();
    try {
      for (const action of actions) ({ revision } = await this.connection.act(seat, revision, action));
      this.compoundTap = { revision, actions: actions.length };
    } catch (problem) {
      notify(problem);
      this.#sentAt = this.#actedTo = -1;
      this.#draw();
    }
  }
}

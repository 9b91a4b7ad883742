// The table's page. It draws what the server sends and sends back what was tapped; it knows no rules.

import { Chat } from "../apart/chat.js";
import { Pointing } from "../apart/pointing.js";
import { playedByBot } from "../apart/presence.js";
import { ask, notify, openRulebook } from "../dialogs.js";
import { h, update } from "../dom.js";
import { sound, toggleMute } from "../sound.js";
import { say, setPlayers, t } from "../text.js";
import { Coaching } from "./coaching.js";
import { lendAwaited, openEnding, openMenu, reclaimSeats, stopEarly, undo } from "./commands.js";
import { offered } from "./controls.js";
import { Explainer } from "./explainer.js";
import { drawBar, drawControls, drawPrompt, sentence } from "./frame.js";
import { keepFocus, moveFocusWithArrows } from "./keyboard.js";
import { Log } from "./log.js";
import { applyChanges, Playback } from "./playback.js";

const DOUBLE_TAP_MS = 350;
const LATE_SKIP_MS = 300;

export class TablePage {
  /** @type {Moment<unknown, unknown> | null} */
  moment = null;
  log = new Log();
  #parts = {
    bar: h("div.bar"),
    board: h("div.board"),
    players: h("div.players"),
    dock: h("section.dock", { "aria-label": t("ui.actions") }),
  };
  /** Why play is held up. @type {string | null} */
  #trouble = null;
  /** The revision that an action was sent from, until a later one is shown. */
  #sentAt = -1;
  #tappedAt = 0;
  #announced = "";
  /** The seat that was last called on to play. @type {number | null} */
  #called = null;
  /** Whether an animation has played since the last rest, and when one last ran to its end. */
  #animated = false;
  #stilledAt = 0;
  /** The last tap that took several actions: the revision that it led to, and how many they were. */
  compoundTap = { revision: -1, actions: 1 };
  /** A lesson has neither. @type {{chat: Chat, pointing: Pointing} | undefined} */
  #talk;
  /** A lesson has none. @type {Coaching | undefined} */
  coaching;

  /**
   * @param {Board<unknown, unknown>} board
   * @param {Link} link
   * @param {GameName} game
   */
  constructor(board, link, game) {
    this.board = board;
    this.link = link;
    this.game = game;
    this.root = h("main.table", { class: game }, Object.values(this.#parts), this.log.element, this.log.voice);
    this.explainer = new Explainer(this.root, (subject) => this.moment && board.explain(this.moment, subject));
    this.playback = new Playback({
      perform: (event, revision, animated) => this.#perform(event, revision, animated),
      settle: (message) => this.#settle(message),
      rest: () => this.#rest(),
    });
    this.root.append(h("div.effects", { "aria-hidden": true }), this.explainer.element);
    this.root.addEventListener("click", (event) => this.#tapped(event));
    moveFocusWithArrows(this.root);
    document.body.append(this.root);
    if (link.company) {
      this.#talk = { chat: new Chat(link.company), pointing: new Pointing(link.company, this) };
      this.root.append(this.#talk.pointing.element, this.#talk.chat.bubbles);
      this.coaching = new Coaching(this, link.company, () => this.#draw());
      link.company.addEventListener("change", () => this.#draw());
    }
    link.connect(
      (message) => this.playback.push(message),
      (trouble) => {
        if (trouble === this.#trouble) return;
        this.#trouble = trouble;
        if (trouble) this.log.speak(trouble);
        if (!this.moment) update(this.#parts.dock, h("p.sentence", {}, trouble));
        this.#draw();
      },
    );
  }

  /**
   * @param {Happening} event
   * @param {number} revision
   * @param {boolean} animated
   */
  #perform(event, revision, animated) {
    const { moment } = this;
    if (!moment) return;
    const advance = () => {
      applyChanges(moment.view, event.changes);
      this.log.add(event, revision);
    };
    if (!animated) return advance();
    this.#animated = true;
    return this.board.perform(event, moment, () => {
      advance();
      this.#draw();
    });
  }

  /** @param {Message} message */
  #settle(message) {
    const before = this.moment;
    const moved = before?.table.revision !== message.revision;
    setPlayers(message.seats);
    this.moment = {
      table: message,
      view: message.view,
      components: message.components ?? before?.components,
      offers: [],
      picks: moved || !before ? {} : before.picks,
    };
    if (message.undone) notify(t("ui.undone"));
    if (message.undone || (message.components && moved)) this.#reloadLog();
  }

  /** After a gap or an undo. */
  async #reloadLog() {
    const history = await this.link.history().catch(() => null);
    if (!history) return;
    this.log.reset(history);
    this.#draw();
  }

  #rest() {
    if (!this.moment) return;
    const { table } = this.moment;
    if (this.#animated) this.#stilledAt = performance.now();
    this.#animated = false;
    if (!this.explainer.pinned || this.#mayAct(table)) this.explainer.close();
    this.#draw();
    const news = table.outcome ? `over ${table.rematch}` : `${table.revision}`;
    if (news === this.#announced) return;
    const fresh = !this.#announced.startsWith("over");
    this.#announced = news;
    if (table.outcome) openEnding(this, fresh);
    else if (this.moment.offers.length || table.seats[table.to_act ?? 0].away) {
      this.log.speak(sentence(table, this.link.tokens));
    }
  }

  /** The seat to act, if a person plays it on this screen. @param {Snapshot} table */
  #ownTurn({ to_act: seat, seats }) {
    return seat !== null && this.link.tokens.tokens[seat] && !playedByBot(seats[seat]) ? seat : null;
  }

  /** @param {Snapshot} table */
  #mayAct(table) {
    const busy = this.playback.playing || this.#trouble || this.#talk?.pointing.on;
    return this.#ownTurn(table) !== null && !busy && table.revision > this.#sentAt;
  }

  /** @param {Snapshot} table */
  #markAbsent(table) {
    table.seats.forEach((seat, at) => {
      const away = Boolean(this.link.company?.isAway(at));
      if (away && seat.away === false && at === table.to_act) {
        this.log.speak(t("ui.waiting_for_absent", { who: { seat: at } }));
      }
      seat.away = away;
    });
  }

  #draw() {
    const { moment } = this;
    if (!moment) return;
    const { table } = moment;
    const { tokens, company } = this.link;
    const pointing = Boolean(this.#talk?.pointing.on);
    const talk = company?.shared || pointing ? this.#talk : undefined;
    this.#markAbsent(table);
    moment.offers = this.#mayAct(table) ? table.legal : [];
    const coach = this.coaching?.draw(moment);
    const { board, players, controls } = this.board.draw(moment);
    const { playing } = this.playback;
    const latest = this.log.latest(!playing);
    const status = { playing, pointing, latest, trouble: this.#trouble, canSkip: this.#canSkip() };
    this.root.classList.toggle("shared", Boolean(talk));
    this.root.classList.toggle("pointing", pointing);
    keepFocus(this.root, () => {
      update(
        this.#parts.bar,
        drawBar(moment, tokens, talk && [talk.pointing.button(), talk.chat.button()], coach?.chance),
      );
      update(this.#parts.board, board);
      update(this.#parts.players, players);
      update(this.#parts.dock, [
        drawPrompt(moment, tokens, status, coach?.button),
        drawControls(moment, tokens, controls, status),
        coach?.notice,
      ]);
    });
    this.coaching?.light();
    this.root.classList.toggle("lesson", !table.id);
    this.root.dataset.revision = String(table.revision);
    this.root.dataset.state = moment.offers.length ? "choosing" : table.outcome && !playing ? "over" : "waiting";
    this.#signalTurn(moment);
  }

  /** @param {Moment<unknown, unknown>} moment */
  #signalTurn({ table, offers }) {
    const seat = this.#ownTurn(table);
    if (seat !== null && !offers.length) return;
    if (seat !== null && seat !== this.#called) sound("turn");
    this.#called = seat;
    document.title =
      seat === null ? t(`title.${table.game}`) : t("ui.tab_title", { who: { seat }, game: t(`title.${table.game}`) });
  }

  #canSkip() {
    const table = this.moment?.table;
    if (this.#talk?.pointing.on) return false;
    return this.playback.playing || (table?.to_act != null && playedByBot(table.seats[table.to_act]));
  }

  /** @param {MouseEvent} event */
  #tapped(event) {
    const { moment } = this;
    if (!moment || !(event.target instanceof Element) || this.explainer.endsLongPress()) return;
    /** @type {HTMLElement | null} */
    const control = event.target.closest("[data-act], [data-command], [data-pick], [data-explain]");
    const { act, command, pick, why, explain } = control?.dataset ?? {};
    // The second tap of a double tap is meant neither for what has just appeared under it, nor as a skip.
    const repeat = event.detail > 1 && event.timeStamp - this.#tappedAt < DOUBLE_TAP_MS;
    const inNote = this.explainer.element.contains(event.target);
    if (inNote && !act) return event.target.closest(".round") ? this.explainer.close() : undefined;
    if (command) return repeat && command === "skip" ? undefined : this.command(command);
    if (this.#talk?.pointing.on) return this.#talk.pointing.tap(event.target);
    if (this.#canSkip() && event.target.closest(".board, .dock")) {
      if (!repeat) this.command("skip");
      this.#tappedAt = event.timeStamp;
    } else if (act) {
      // A tap that lands just as an animation ends was meant to skip it, and must not roll a die.
      const late = event.detail > 0 && event.timeStamp - this.#stilledAt < LATE_SKIP_MS;
      if (!repeat && !late) this.#act(act.split(" "), moment);
      this.#tappedAt = event.timeStamp;
    } else if (pick) {
      const [name, value] = pick.split("=");
      moment.picks[name] = value;
      this.explainer.close();
      this.#draw();
    } else if (control && explain) {
      this.explainer.pin(control, why ? this.link.why(why) : undefined);
    } else {
      this.explainer.close();
      this.#tappedAt = event.timeStamp; // it may have moved a hint's note off something that is lit
    }
  }

  /** @param {string} name */
  command(name) {
    this.explainer.close();
    /** @type {Record<string, () => unknown>} */
    const commands = {
      menu: () => openMenu(this),
      undo: () => undo(this),
      ending: () => openEnding(this),
      hint: () => this.coaching?.toggleHint(),
      chat: () => this.#talk?.chat.open(),
      point: () => this.#talk?.pointing.toggle(),
      lend: () => lendAwaited(this),
      reclaim: () => reclaimSeats(this),
      stop: () => stopEarly(this),
      log: () => this.log.open(),
      rules: () => openRulebook(this.game, this.moment?.components),
      mute: () => {
        toggleMute();
        this.#draw();
      },
      skip: () => {
        this.playback.skip();
        this.link.skip();
      },
    };
    commands[name]();
  }

  /**
   * @param {string[]} actions taken one after the other, such as keeping the dice and then moving
   * @param {Moment<unknown, unknown>} moment
   */
  async #act(actions, { table, offers }) {
    const offer = offered(offers, actions[0]);
    const seat = table.to_act;
    if (!offer || seat === null) return;
    this.explainer.close();
    if (offer.warning && !(await ask(t("ui.end_turn"), say(offer.warning), say(offer.text)))) return;
    this.log.markSeen(table.revision);
    let { revision } = table;
    this.#sentAt = revision + actions.length - 1;
    this.#draw();
    try {
      for (const action of actions) ({ revision } = await this.link.act(seat, revision, action));
      this.compoundTap = { revision, actions: actions.length };
    } catch (problem) {
      notify(problem);
      this.#sentAt = -1;
      this.#draw();
    }
  }
}

// The table's page. It draws what the server sends and sends back what was tapped; it knows no rules.

import { ask, notify, openRulebook } from "../dialogs.js";
import { h, update } from "../dom.js";
import { sound, toggleMute } from "../sound.js";
import { say, setPlayers, t } from "../text.js";
import { openEnding, openMenu, stopEarly, takeSeat, undo } from "./commands.js";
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
    link.connect(
      (message) => this.playback.push(message),
      (trouble, fatal) => {
        if (fatal)
          this.root.replaceWith(h("main.trouble", {}, h("h1", {}, trouble), h("a.gold", { href: "/" }, t("ui.home"))));
        if (trouble === this.#trouble) return;
        this.#trouble = trouble;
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
    const news = table.outcome ? "over" : `${table.revision}`;
    if (news === this.#announced) return;
    this.#announced = news;
    if (table.outcome) openEnding(this);
    else if (this.moment.offers.length) this.log.speak(sentence(table, this.link.tokens));
  }

  /** @param {Snapshot} table */
  #mayAct(table) {
    const mine = table.to_act !== null && this.link.tokens.tokens[table.to_act];
    return Boolean(mine) && !this.playback.playing && !this.#trouble && table.revision > this.#sentAt;
  }

  #draw() {
    const { moment } = this;
    if (!moment) return;
    const { table } = moment;
    moment.offers = this.#mayAct(table) ? table.legal : [];
    const { board, players, controls } = this.board.draw(moment);
    const { playing } = this.playback;
    const status = { playing, trouble: this.#trouble, latest: this.log.latest(!playing), canSkip: this.#canSkip() };
    keepFocus(this.root, () => {
      update(this.#parts.bar, drawBar(moment, this.link.tokens));
      update(this.#parts.board, board);
      update(this.#parts.players, players);
      update(this.#parts.dock, [drawPrompt(moment, this.link.tokens, status), drawControls(table, controls, status)]);
    });
    this.root.classList.toggle("lesson", !table.id);
    this.root.dataset.revision = String(table.revision);
    this.root.dataset.state = moment.offers.length ? "choosing" : table.outcome && !playing ? "over" : "waiting";
    this.#signalTurn(moment);
  }

  /** @param {Moment<unknown, unknown>} moment */
  #signalTurn({ table, offers }) {
    const seat = table.to_act !== null && this.link.tokens.tokens[table.to_act] ? table.to_act : null;
    if (seat !== null && !offers.length) return;
    if (seat !== null && seat !== this.#called) sound("turn");
    this.#called = seat;
    document.title =
      seat === null ? t(`title.${table.game}`) : t("ui.tab_title", { who: { seat }, game: t(`title.${table.game}`) });
  }

  #canSkip() {
    const table = this.moment?.table;
    return this.playback.playing || (table?.to_act != null && table.seats[table.to_act].bot !== null);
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
      sit: () => takeSeat(this),
      stop: () => stopEarly(this),
      log: () => this.log.open(),
      rules: () => openRulebook(this.game),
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

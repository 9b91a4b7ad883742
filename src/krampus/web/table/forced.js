// Takes an action that is no choice, such as ending a turn with nothing left to do.

/** How long there is to undo the action before it. @type {Record<Table["speed"], number>} */
const GRACE_MS = { slow: 3000, normal: 1800, fast: 1200, instant: 1000 };

export class ForcedAction {
  /** The revision whose action is about to be taken. */
  #revision = -1;
  #timer = 0;
  #root;

  /** @param {HTMLElement} root shows the grace running out */
  constructor(root) {
    this.#root = root;
  }

  get pending() {
    return this.#revision >= 0;
  }

  /**
   * @param {Table} table
   * @param {() => void} take
   */
  schedule({ revision, speed, undo, to_act }, take) {
    if (revision === this.#revision) return;
    this.cancel();
    const grace = undo.seat === to_act ? GRACE_MS[speed] : 0;
    this.#revision = revision;
    this.#timer = setTimeout(take, grace);
    this.#root.style.setProperty("--grace", `${grace}ms`);
    this.#root.classList.toggle("ending-turn", grace > 0);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#revision = -1;
    this.#root.classList.toggle("ending-turn", false);
  }
}

// Pointing at a part of the board, for everyone to see. While it is on, a tap points and can do nothing else.

import { iconButton, token } from "../art.js";
import { dismissAfter } from "../dialogs.js";
import { find, h } from "../dom.js";
import { thisScreen } from "../navigation.js";
import { sound } from "../sound.js";
import { isDrawn, POINTABLE } from "../table/keyboard.js";
import { clampToScreen } from "../table/motion.js";
import { t } from "../text.js";

/** @import { TablePage } from "../table/page.js" */
/** @import { TableSession } from "../table/session.js" */

const SHOWN_MS = 6000;

export class Pointing {
  element = h("div.pointers", { "aria-hidden": true });
  on = false;
  /** What each seat points at. @type {Map<number | null, {subject: string}>} */
  #pointers = new Map();
  #session;
  #page;

  /**
   * @param {TableSession} session
   * @param {TablePage} page
   */
  constructor(session, page) {
    this.#session = session;
    this.#page = page;
    session.addEventListener("point", (event) => this.#show(/** @type {CustomEvent} */ (event).detail));
    addEventListener("resize", () => this.#draw(), thisScreen());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.on && this.toggle(), thisScreen());
  }

  button() {
    const attributes = { "data-key": "point", "data-command": "point", "aria-pressed": this.on };
    return this.#session.token && iconButton("point", t("ui.point"), attributes);
  }

  toggle() {
    this.on = !this.on;
    this.#session.changed();
    if (this.on) this.#page.log.speak(t("ui.point.prompt"));
  }

  /** @param {Element} target */
  tap(target) {
    /** @type {HTMLElement | null} */
    const place = target.closest(POINTABLE);
    if (!place) return;
    const session = this.#session;
    session.send("Point", { subject: place.dataset.explain ?? "" }, session.tokenOf(session.speaker));
    // Move the focus, or a second Enter would take the action that is about to be lit there.
    find("[data-command=point]")?.focus({ preventScroll: true });
    this.toggle();
  }

  /** @param {{seat: number | null, subject: string}} point */
  #show({ seat, subject }) {
    const { state, board, log } = this.#page;
    const place = placeOf(subject);
    if (!state || !place) return;
    const pointer = { subject };
    this.#pointers.set(seat, pointer);
    this.#draw();
    sound("step");
    const about = h("div", {}, board.explain(state, place.dataset.explain ?? "")?.body);
    const words = [...about.querySelectorAll(".heading :is(h2, small)")].map((part) => part.textContent);
    log.speak(t("ui.point.said", { name: this.#session.nameOf(seat), place: words.join(", ") }));
    setTimeout(() => {
      if (this.#pointers.get(seat) === pointer) this.#pointers.delete(seat);
      this.#draw();
    }, SHOWN_MS);
  }

  #draw() {
    const session = this.#session;
    this.element.replaceChildren();
    for (const subject of new Set([...this.#pointers.values()].map((pointer) => pointer.subject))) {
      const place = placeOf(subject);
      if (!place) continue;
      const { x, y, width, height } = place.getBoundingClientRect();
      const vars = { x: `${x}px`, y: `${y}px`, width: `${width}px`, height: `${height}px` };
      const names = [...this.#pointers]
        .filter(([, pointer]) => pointer.subject === subject)
        .map(([seat]) => h("span", {}, token(session.artOf(seat)), h("b.one-line", {}, session.nameOf(seat))));
      const tag = h("div.pointer-label", {}, names);
      dismissAfter(tag, SHOWN_MS);
      const ring = h("div.ring", { "data-subject": subject, class: place.matches(".spot") && "circle", vars });
      this.element.append(ring, tag);
      // A store is big enough to carry the tag. Anything smaller would be hidden by it.
      const top = place.matches(".door") ? y + height - tag.offsetHeight - 8 : y - tag.offsetHeight - 2;
      tag.style.left = `${clampToScreen(x + (width - tag.offsetWidth) / 2, innerWidth - tag.offsetWidth)}px`;
      tag.style.top = `${top < 0 ? y + height + 2 : top}px`;
    }
  }
}

/**
 * The element for a subject, or its store's if it is not drawn here just now.
 * @param {string} subject
 */
function placeOf(subject) {
  const [, store, slot] = subject.split(":");
  /** @param {string} name */
  const named = (name) =>
    [
      .../** @type {NodeListOf<HTMLElement>} */ (
        document.querySelectorAll(`${POINTABLE}[data-explain="${CSS.escape(name)}"]`)
      ),
    ].find(isDrawn);
  return named(subject) ?? (slot ? named(`store:${store}`) : null);
}

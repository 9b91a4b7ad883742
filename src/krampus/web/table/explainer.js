// The note that explains whatever is tapped, hovered over or focused.

import { iconButton } from "../art.js";
import { h, nodes } from "../dom.js";
import { thisScreen } from "../navigation.js";
import { say, t } from "../text.js";
import { offerButton } from "./controls.js";
import { clampToScreen } from "./motion.js";

const HOVER_MS = 450;
const LONG_PRESS_MS = 500;

export class Explainer {
  element = h("div.explainer", { hidden: true, id: "explainer", tabindex: -1 });
  /** @type {HTMLElement | null} */
  #anchor = null;
  #pinned = false;
  #timer = 0;
  #pressTimer = 0;
  #pressUsed = false;
  #explain;

  /**
   * @param {HTMLElement} root
   * @param {(subject: string) => Explanation | null} explain
   */
  constructor(root, explain) {
    this.#explain = explain;
    root.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.#hover(event.target));
    root.addEventListener("pointerleave", () => this.#hover(null));
    root.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof Element) || this.element.contains(target)) return;
      if (this.#pinned && target !== this.#anchor) this.close();
      if (target.matches(":focus-visible")) this.#hover(target);
    });
    // A long press or a right click explains what a tap would act on. iOS sends no event of its own for the first.
    root.addEventListener("contextmenu", (event) => {
      const anchor = subjectOf(event.target);
      if (!anchor) return;
      event.preventDefault();
      clearTimeout(this.#pressTimer);
      if (!this.#pressUsed) this.pin(anchor);
    });
    root.addEventListener("pointerdown", (event) => this.#press(event));
    for (const end of ["pointerup", "pointercancel"]) root.addEventListener(end, () => clearTimeout(this.#pressTimer));
    addEventListener("keydown", ({ key }) => key === "Escape" && this.close(), thisScreen());
    addEventListener("resize", () => this.close(), thisScreen());
  }

  get pinned() {
    return this.#pinned;
  }

  /** @param {PointerEvent} event */
  #press({ target, pointerType, clientX: x, clientY: y }) {
    clearTimeout(this.#pressTimer);
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    const onTooltip = !this.#pinned && x > left && x < right && y > top && y < bottom;
    this.#pressUsed = onTooltip;
    if (onTooltip) return this.close();
    const anchor = subjectOf(target);
    if (!anchor || pointerType === "mouse") return;
    this.#pressTimer = setTimeout(() => {
      this.#pressUsed = true;
      this.pin(anchor);
    }, LONG_PRESS_MS);
  }

  /** Whether a click is only the finger lifting from a long press, or from a tooltip that it has closed. */
  endsLongPress() {
    const used = this.#pressUsed;
    this.#pressUsed = false;
    return used;
  }

  /** @param {EventTarget | null} target */
  #hover(target) {
    const anchor = subjectOf(target);
    if (this.#pinned || anchor === this.#anchor) return;
    this.close();
    this.#anchor = anchor;
    if (anchor) this.#timer = setTimeout(() => this.#show(anchor), HOVER_MS);
  }

  /**
   * Show a note that stays, with the actions that belong to its subject. A second tap closes it.
   * @param {HTMLElement} anchor
   * @param {Promise<Api.Phrase | null>} [why] the reason why it cannot be acted on
   */
  async pin(anchor, why) {
    const again = this.#pinned && anchor === this.#anchor;
    this.close();
    if (again) return;
    this.#anchor = anchor;
    this.#pinned = true;
    this.#show(anchor);
    this.element.focus({ preventScroll: true });
    const reason = await why?.catch(() => null);
    if (reason && this.#pinned && this.#anchor === anchor) this.#show(anchor, say(reason));
  }

  /**
   * @param {HTMLElement} anchor
   * @param {string} [reason]
   */
  #show(anchor, reason) {
    const explanation = anchor.isConnected && this.#explain(anchor.dataset.explain ?? "");
    if (!explanation) return this.close();
    const { element } = this;
    const offers = explanation.offers ?? [];
    const buttons = offers.map((offer) => (this.#pinned ? offerButton(offer) : h("p.offer", {}, say(offer.text))));
    // Leave out why one action is refused if another is on offer here.
    const why = reason && offers.every(({ kind }) => kind === "give") && h("p.why", { role: "alert" }, reason);
    element.replaceChildren(
      ...nodes([explanation.body, why, buttons, this.#pinned && iconButton("close", t("ui.close"), {})]),
    );
    element.setAttribute("role", this.#pinned ? "dialog" : "tooltip");
    element.ariaLabel = this.#pinned ? (element.querySelector("h2")?.textContent ?? t("ui.rules")) : null;
    element.hidden = false;

    const box = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = element;
    const [above, below] = [box.top - height - 8, box.bottom + 8];
    const beside = above < 0 && below + height > innerHeight;
    const left = !beside
      ? box.x + (box.width - width) / 2
      : box.x > innerWidth - box.right
        ? box.x - width - 8
        : box.right + 8;
    element.style.left = `${clampToScreen(left, innerWidth - width)}px`;
    element.style.top = `${clampToScreen(beside ? box.y : above >= 0 ? above : below, innerHeight - height)}px`;
  }

  close() {
    clearTimeout(this.#timer);
    const anchor = this.#anchor;
    const hadFocus = this.element.contains(document.activeElement);
    this.element.hidden = true;
    this.element.replaceChildren();
    this.#pinned = false;
    // While it is still the anchor, taking focus does not make it explain itself again.
    if (hadFocus) anchor?.focus({ preventScroll: true });
    this.#anchor = null;
  }
}

/**
 * @param {EventTarget | null} target
 * @returns {HTMLElement | null}
 */
function subjectOf(target) {
  return target instanceof Element ? target.closest("[data-explain]") : null;
}

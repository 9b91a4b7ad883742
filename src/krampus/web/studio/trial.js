// "Try it": bots play the draft beside the pack that it started from.

import { h } from "../dom.js";

/** Dispatches "change" when it needs to be drawn again. */
export class Trial extends EventTarget {
  /**
   * @param {Record<string, any> | null} draft null while it has faults
   * @param {Record<string, any>} original
   */
  draw(draft, original) {
    return h("section.trial", { hidden: !draft || !original });
  }
}

// How a request fails. Every message is fit to show.

import { say, t } from "../text.js";

/** No answer came. The request may or may not have been carried out. */
export class NetworkError extends Error {
  constructor() {
    super(t("ui.unreachable"));
  }
}

/** The request was answered with a no, and changed nothing. */
export class Refusal extends Error {
  /** @param {Partial<Api.Refusal> & {status: number}} answer */
  constructor({ status, text, detail }) {
    super(text ? say(text) : (detail ?? t("ui.failed", { status })));
    this.key = text?.key;
    /** Whether the host was busy or broken, and not the request at fault. */
    this.temporary = status >= 429;
  }
}

/** Whether a request has failed for good, so that sending it again is no use. @param {unknown} problem */
export function isFinal(problem) {
  return problem instanceof Refusal && !problem.temporary;
}

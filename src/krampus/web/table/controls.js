// The attributes that make part of a board act or explain itself.

import { art } from "../art.js";
import { h } from "../dom.js";
import { say } from "../text.js";

/**
 * @template {Api.Offer} Offer
 * @param {Offer[]} offers
 * @param {string} id
 */
export function offered(offers, id) {
  return offers.find((offer) => offer.id === id);
}

/**
 * The attributes of a button that takes an action when it is on offer, and otherwise explains its subject and why not.
 * @param {Api.Offer[]} offers
 * @param {string | null} action
 * @param {string} subject
 * @param {string} label what is there, for a screen reader
 */
export function target(offers, action, subject, label) {
  const offer = action ? offered(offers, action) : undefined;
  return {
    "data-explain": subject,
    "data-act": offer?.id,
    "data-why": !offer && offers.length > 0 ? action : null,
    "aria-label": offer ? `${say(offer.text)}. ${label}` : label,
  };
}

/** An action in an explanation. @param {Api.Offer} offer */
export function offerButton({ id, kind, text }) {
  return h(kind === "give" ? "button.plain" : "button.gold", { "data-act": id }, say(text));
}

/**
 * The top of an explanation.
 * @param {string} drawing
 * @param {string} title
 * @param {string} [kind]
 */
export function heading(drawing, title, kind) {
  return h("div.heading", {}, art(drawing), h("div", {}, h("h2", {}, title), kind && h("small", {}, kind)));
}

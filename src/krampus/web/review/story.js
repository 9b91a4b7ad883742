// The story of a game, with which its review begins. Each moment leads to its place in the replay.

import { art, icon } from "../art.js";
import { h } from "../dom.js";
import { say, t } from "../text.js";

/** @param {Api.Review} review */
export function drawStory({ story, summary }) {
  const moments = story.map(({ frame, round, kind, art: drawing, text }) =>
    h(
      "li",
      { "data-kind": kind },
      h(
        "button",
        { "data-frame": frame, "data-show": kind === "choice" ? "mistake" : "story" },
        kind === "choice" ? h("span.lamp", {}, icon("bulb")) : art(drawing ?? "bell"),
        h("span", {}, kind !== "ending" && h("small", {}, t("ui.round", { round })), say(text)),
      ),
    ),
  );
  return h(
    "div.part",
    { "data-about": "story" },
    h("h2", {}, t("ui.review.story")),
    h("ol.moments", {}, moments),
    h("p", {}, summary.map((sentence) => say(sentence)).join(" ")),
  );
}

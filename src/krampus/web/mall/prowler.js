// Krampus himself, in the lobby.

import { art } from "../art.js";
import { h } from "../dom.js";
import { drawingIn } from "./gentle.js";

/** @param {MallState} state */
export function drawProwler({ components }) {
  return h(
    "span.himself",
    {},
    ["krampus", "krampus-face"].map((name) => art(drawingIn(components, name))),
  );
}

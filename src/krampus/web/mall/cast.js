// The shoppers who really played, drawn into a scene.

import { mountedArt, scenery } from "../art.js";
import { h, svg } from "../dom.js";

/** @typedef {[x: number, y: number, tilt?: number]} Spot */

const ink = { stroke: "#0b1026", "stroke-width": 2.5, "stroke-linejoin": "round" };

/** @type {(count: number, middle: number, gap: number, y: number) => Spot[]} */
const row = (count, middle, gap, y) =>
  Array.from({ length: count }, (_, at) => [middle + gap * (at - (count - 1) / 2), y + 12 * (at % 2), at % 2 ? 4 : -4]);

/**
 * Where the heads go in each scene of 800 by 400, and how big they are. Then what hides that they have no bodies:
 * something that each `holds`, or the part of the scene that is in `front`.
 * @type {Record<string, {spots: (count: number) => Spot[], size: number, holds?: string, front?: string}>}
 */
const SCENES = {
  "scene-dawn": { spots: (count) => row(count, 420, Math.min(150, 690 / count), 222), size: 124, holds: "present" },
  "scene-presents": {
    spots: () => [
      [120, 240, -4],
      [680, 240, 4],
      [300, 268, -3],
      [580, 268, 3],
      [200, 268, 4],
      [400, 272, 2],
    ],
    size: 104,
    holds: "present",
  },
  "scene-midnight": {
    spots: (count) => [...row(Math.min(count, 3), 190, count > 2 ? 88 : 110, 232), ...row(count - 3, 190, 92, 166)],
    size: 116,
    front: "M40 260Q190 290 340 260V400H40z",
  },
  "scene-portal": {
    spots: (count) =>
      Array.from({ length: count }, (_, at) => {
        const turn = (360 * at) / count - 50;
        return [270 + 108 * Math.sin(turn / 57.3), 200 - 108 * Math.cos(turn / 57.3), turn / 2];
      }),
    size: 116,
  },
  "scene-bedtime": {
    spots: () => [
      [290, 216, 8],
      [512, 216, -8],
      [198, 218, -8],
      [604, 218, 8],
      [244, 180, -4],
      [558, 180, 4],
    ],
    size: 92,
    front: `M152 250${"q25-14 50-6t49 6".repeat(5)}V330H152z`,
  },
  "scene-pillows": {
    spots: () => [
      [290, 236, -14],
      [516, 236, 14],
      [190, 262, -20],
      [614, 262, 20],
      [86, 246, -8],
      [716, 246, 8],
    ],
    size: 104,
    holds: "pillow",
  },
};
/** For a pack's own choice of scene. */
const ANY_SCENE = { spots: (/** @type {number} */ count) => row(count, 400, 120, 350), size: 110 };

/**
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function placed(name, x, y, size) {
  const drawing = mountedArt(name, "round");
  drawing.removeAttribute("class");
  for (const [key, value] of Object.entries({ x, y, width: size, height: size }))
    drawing.setAttribute(key, String(value));
  return drawing;
}

/**
 * A shopper's drawing has no legs, so the figure carries something in front of it. It is 100 by 160.
 * @param {string} drawing
 * @param {Element} load
 */
function figure(drawing, load) {
  const body = [
    svg("ellipse", { cx: 50, cy: 156, rx: 36, ry: 4, fill: "#0b1026", opacity: 0.25 }),
    svg("path", { d: "M33 130h13v26H24q0-8 9-9zM67 130H54v26h22q0-8-9-9z", fill: "#6b4430", ...ink }),
    svg("path", { d: "M19 89H81l4 46q-35 9-70 0z", fill: "#2f7a62", ...ink }),
  ];
  const mittens = [19, 81].map((cx) => svg("circle", { cx, cy: 116, r: 7, fill: "#f6f1e4", ...ink }));
  return [...body, placed(drawing, 0, 0, 100), load, ...mittens];
}

/** A shopper at full length, with an empty bag. @param {string} drawing */
export function shopperFigure(drawing) {
  const bag = svg(
    "g",
    ink,
    svg("path", { d: "M21 92H79l3 46H18z", fill: "#f2b84b" }),
    svg("path", { d: "M37 101q13 24 26 0", fill: "none", stroke: "#c8323c", "stroke-width": 4 }),
  );
  return svg("svg", { viewBox: "0 0 100 160" }, ...figure(drawing, bag));
}

/**
 * @param {string} scene
 * @param {string[]} drawings the shoppers'
 */
export function drawCast(scene, drawings) {
  /** @type {(typeof SCENES)[string]} */
  const { spots, size, holds, front } = SCENES[scene] ?? ANY_SCENE;
  const actors = spots(drawings.length)
    .slice(0, drawings.length)
    .map(([x, y, tilt = 0], at) => ({ x, y, tilt, drawing: drawings[at] }))
    .sort((one, other) => one.y - other.y)
    .map(({ x, y, tilt, drawing }) =>
      svg(
        "g",
        { transform: `translate(${x} ${y})rotate(${tilt})scale(${size / 100})translate(-50 -50)` },
        svg(
          "g",
          { class: "actor" },
          ...(holds ? figure(drawing, placed(holds, 14, 73, 72)) : [placed(drawing, 0, 0, 100)]),
        ),
      ),
    );
  const cover = front
    ? [
        svg("clipPath", { id: "cast-front" }, svg("path", { d: front })),
        svg("g", { "clip-path": "url(#cast-front)" }, scenery(scene)),
      ]
    : [];
  const whole = svg(
    "svg",
    { viewBox: "0 0 800 400", preserveAspectRatio: "xMidYMid slice" },
    scenery(scene),
    ...actors,
    ...cover,
  );
  return h("div.picture.cast", { "aria-hidden": true }, whole);
}

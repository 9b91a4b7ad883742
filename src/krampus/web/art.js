// Our drawings, and the few plain icons of the page's own controls.

import { h, svg } from "./dom.js";
import { unlessLeft } from "./navigation.js";

/** @typedef {"frame" | "round" | "disc" | "backdrop" | "scene"} Mount how pictures/show.js sets an own picture */

const RETRY_MS = 2000;

/** @param {string} name */
export function asset(name) {
  return new URL(name, import.meta.url).pathname;
}

/** A file that the page cannot do without, so it is asked for until it comes. @param {string} name */
export async function loadFile(name) {
  for (;;) {
    const text = await fetch(asset(name))
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    if (text !== null) return text;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

export async function loadSprite() {
  const source = await loadFile("sprite.svg");
  const sprite = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  document.body.append(h("div.sprite", { "aria-hidden": true }, sprite));
}

/** Load a style sheet that most visits never need. If it fails, retry.js asks again. @param {string} name */
export function loadStyle(name) {
  const link = { rel: "stylesheet", href: asset(name) };
  return unlessLeft(new Promise((onload) => document.head.append(h("link.for-screen", { ...link, onload }))));
}

/** Whether it is a user's own picture: "picture-…", or "picture-…:DRAWING" with its stand-in. @param {string} name */
export const isOwnPicture = (name) => name.startsWith("picture-");

/** The names of those in a pack or a record, each once. @param {unknown} data */
export const ownPicturesIn = (data) => [...new Set(JSON.stringify(data).match(/picture-[\da-f]{32}/g))];

/**
 * An own picture is a symbol in the sprite too. It is filled in when it arrives, so nothing need be drawn again.
 * @param {string} name
 * @param {Mount} mount
 * @param {(drawing: string) => Element} standIn for as long as the picture is missing
 */
function ownPicture(name, mount, standIn) {
  const [own, drawing = "present"] = name.split(":");
  const id = `${own}-${drawing}-${mount}`;
  if (!document.getElementById(id)) {
    const symbol = svg("symbol", { id });
    document.querySelector(".sprite > svg")?.append(symbol);
    import("./pictures/show.js").then(
      ({ showPicture }) => showPicture(symbol, own, mount, () => standIn(drawing)),
      () => symbol.append(standIn(drawing)),
    );
  }
  return svg("use", { href: `#${id}` });
}

/** A pack may give a card one of the scenes, which the sprite leaves out. @param {string} name */
const drawingOf = (name) =>
  document.getElementById(`art-${name}`)
    ? svg("use", { href: `#art-${name}` })
    : svg("image", { href: asset(`art/${name}.svg`), width: 100, height: 100 });

/** @param {string} name */
export const art = (name) => mountedArt(name, "frame");

/**
 * @param {string} name
 * @param {Mount} mount for an own picture
 */
export function mountedArt(name, mount) {
  const content = isOwnPicture(name) ? ownPicture(name, mount, drawingOf) : drawingOf(name);
  return svg("svg", { class: "art", viewBox: "0 0 100 100", "aria-hidden": "true" }, content);
}

/** The sizes of the drawings that are not square, by the first word of their names. @type {Record<string, string>} */
const SIZES = { lobby: "800,160", night: "400,600", scene: "800,400", shop: "240,150" };

/**
 * A scene or backdrop, which is a file of its own.
 * @param {string} name
 * @param {boolean} [stretch] fill its box, whatever the shape
 */
export function picture(name, stretch = false) {
  if (!isOwnPicture(name)) return h("img.picture", { src: sceneUrl(name, stretch), alt: "", draggable: "false" });
  return svg("svg", { class: "picture", "aria-hidden": "true" }, scenery(name, stretch));
}

/**
 * The same, to fill an SVG.
 * @param {string} name
 * @param {boolean} [stretch]
 */
export function scenery(name, stretch = false) {
  const box = { width: "100%", height: "100%", preserveAspectRatio: stretch ? "none" : "xMidYMid slice" };
  const image = (/** @type {string} */ drawing) => svg("image", { href: sceneUrl(drawing, stretch), ...box });
  return isOwnPicture(name) ? ownPicture(name, stretch ? "backdrop" : "scene", image) : image(name);
}

/** @param {string} name @param {boolean} stretch */
function sceneUrl(name, stretch) {
  // In a view, WebKit forgets the file's own viewBox.
  const size = SIZES[name.split("-")[0]] ?? "100,100";
  const fit = stretch ? `#svgView(viewBox(0,0,${size});preserveAspectRatio(none))` : "";
  return asset(`art/${name}.svg`) + fit;
}

/**
 * A player's round playing piece.
 * @param {string} drawing
 * @param {Record<string, unknown>} [attributes]
 */
export function token(drawing, attributes = {}) {
  return h("span.token", { "data-art": drawing.split(":").pop(), ...attributes }, mountedArt(drawing, "disc"));
}

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  log: "M9 7h11M9 12h11M9 17h8M4.5 7h.1M4.5 12h.1M4.5 17h.1",
  rules: "M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2v13",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6.5a8 8 0 0 1 0 11",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5M21 9.5l-5 5",
  close: "M6 6l12 12M18 6 6 18",
  call: "M4 10v4h4l10 5V5L8 10zM8 14l1.5 6h3l-1.2-4.4M21 10v4",
  follow: "M6 21V4M6 5c4-3 8 3 13 0v9c-5 3-9-3-13 0",
  wait: "M6 3h12M6 21h12M8 3c0 6 4 6 4 9s-4 3-4 9M16 3c0 6-4 6-4 9s4 3 4 9",
  finish: "M20 4v4l-9 9-4-4 9-9zM5 11l8 8M8.5 15.5 4 20",
  heading: "M3 12h16M13 5l7 7-7 7",
  lens: "M10 3.5a6.5 6.5 0 1 0 .1 0M15 15l6 6",
  tick: "M5 13l5 5 9-11",
  lock: "M6 11h12v9H6zM9 11V8a3 3 0 0 1 6 0v3",
  bin: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  back: "M14 5l-7 7 7 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  send: "M4 12h15M13 6l6 6-6 6",
  point: "M9 14V4.5a1.7 1.7 0 0 1 3.4 0V10l5.2 1c1 .3 1.5 1 1.4 2l-1 8h-8l-5-6c-1-1.5 1-3 2.2-2z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  phone: "M7 3h10v18H7zM11.5 17.5h1",
  screen: "M3 5h18v11H3zM8 20h8",
  wifi: "M3 9.5a13 13 0 0 1 18 0M6.5 13.5a8 8 0 0 1 11 0M12 18.5h.1",
  bot: "M5 9h14v10H5zM12 9V5M9.5 13.5v1M14.5 13.5v1",
  moon: "M19 14.5A8 8 0 1 1 9.5 5a6.5 6.5 0 0 0 9.5 9.5z",
  bulb: "M9 16.5c0-2.5-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 5-3 7.5zM10 20.5h4",
  printer: "M7 8V4h10v4M7 17H4V8h16v9h-3M7 13h10v7H7z",
  star: "M12 3l2.7 6 6.3.6-4.8 4.4 1.5 6.5-5.7-3.4-5.7 3.4 1.5-6.5L3 9.6l6.3-.6z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10v4",
  again: "M19.5 13A7.5 7.5 0 1 1 17 6.5l2.5 2M20 3v6h-6",
  sideways: "M7 7l-5 5 5 5M17 7l5 5-5 5M2 12h20",
  alone: "M12 4a3 3 0 1 0 .1 0M5 21c0-10 14-10 14 0M3 20 21 4",
  sack: "M8 3h8l-2 5c9 6 8 13-2 13S1 14 10 8z",
  skip: "M5 6l7 6-7 6zM13 6l7 6-7 6z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {Record<string, unknown>} attributes
 */
export function iconButton(name, label, attributes) {
  return h("button.round", { "aria-label": label, title: label, ...attributes }, icon(name));
}

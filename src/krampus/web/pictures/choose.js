// Picking a picture of one's own, and cropping it. Nothing leaves the page but the part that is chosen.

import { art, asset, icon, iconButton, loadStyle } from "../art.js";
import { openDialog } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { withControl } from "../forms.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";
import { encoded, readBitmap } from "./bitmaps.js";
import { Crop } from "./crop.js";
import { gestures } from "./gestures.js";
import { lookAgain } from "./show.js";

const WORKING_SIDE = 3000; // pixels; enough to zoom in on, and within what a phone's canvas can hold
const VIEW_WIDTH = 720;
const PREVIEW_WIDTH = 240;
const FRAME_SHARE = 0.84; // of the view, as in choose.css
const WIDE = 5 / 8;

/**
 * Let the user crop a picture, and keep it. Gives its name, for a card's `art`, or null if they gave up.
 * @param {File} [file] one that was dropped or pasted; without it, they are asked for one
 * @param {boolean} [wide] for a backdrop or a scene
 * @returns {Promise<string | null>}
 */
export async function choosePicture(file, wide = false) {
  if (!document.querySelector(`link[href="${asset("pictures/choose.css")}"]`)) await loadStyle("pictures/choose.css");
  const shape = wide ? WIDE : 1;
  /** @type {{crop: Crop, listeners: object} | null} */
  let chosen = null;
  /** @type {string | null} */
  let name = null;
  let [fault, busy, awaiting] = ["", false, false];

  /** One thing at a time, and any failure is shown with the crop left as it was. @param {() => Promise<void>} work */
  async function attempt(work) {
    if (busy) return;
    [fault, busy] = ["", true];
    redraw();
    await work().catch((problem) => (fault = problem.message));
    busy = false;
    redraw();
  }

  /** @param {File | undefined} picked */
  const take = (picked) =>
    picked &&
    attempt(async () => {
      const crop = new Crop(await readBitmap(picked, WORKING_SIDE), shape);
      chosen = { crop, listeners: gestures(crop, FRAME_SHARE) };
      redraw();
      /** @type {HTMLElement | null} */ (element.querySelector(".crop-view"))?.focus();
    });

  /** @param {Crop} crop */
  const keep = (crop) =>
    attempt(async () => {
      // Finely, as the host encodes it once more.
      ({ name } = await ask("AddPicture", { file: await encoded(crop.result(), 0.95) }));
      lookAgain();
      dialog.close();
    });

  /** @param {string} kind */
  function fileInput(kind) {
    const onchange = withControl((input) => {
      const [picked] = input.files ?? [];
      input.value = ""; // or the same file would not count as a change
      return take(picked);
    });
    const capture = kind === "camera" ? "environment" : null;
    return h("input", { class: kind, type: "file", accept: "image/*", capture, hidden: true, onchange });
  }

  /** @param {string} kind */
  const pick = (kind) => () => /** @type {HTMLElement} */ (element.querySelector(`input.${kind}`)).click();

  function drawInvitation() {
    const hasCamera = matchMedia("(pointer: coarse)").matches;
    return h(
      "div.picture-drop",
      { "data-key": "drop" },
      h(
        "div.examples",
        {},
        ["teddy", "kid", "fox"].map((drawing) => art(drawing)),
      ),
      h("p", {}, t("ui.picture.about")),
      h(
        "div.buttons",
        {},
        h("button.gold", { autofocus: true, onclick: pick("files") }, t("ui.picture.choose")),
        hasCamera && h("button.plain", { onclick: pick("camera") }, t("ui.picture.camera")),
      ),
      h("small", {}, t(hasCamera ? "ui.picture.private" : "ui.picture.drop")),
    );
  }

  /** @param {NonNullable<typeof chosen>} shown */
  function drawCrop({ crop, listeners }) {
    const preview = () => h("canvas", { width: PREVIEW_WIDTH, height: PREVIEW_WIDTH * shape });
    const [label, margin] = [t("ui.picture.view"), 1 - FRAME_SHARE];
    const view = { width: VIEW_WIDTH, height: Math.round(VIEW_WIDTH * (FRAME_SHARE * shape + margin)) };
    const oninput = withControl(({ value }) => (crop.zoom = Number(value) / 100));
    /** @type {(sign: "plus" | "minus", words: string, factor: number) => Child} */
    const zoomButton = (sign, words, factor) =>
      iconButton(sign, words, { "data-repeat": true, onclick: () => crop.enlarge(factor) });
    return h(
      "div.cropper",
      { "data-key": "crop", class: [wide && "wide", crop.isCutOut && "cut-out"] },
      h(
        "div.crop-view",
        { tabindex: 0, role: "application", "aria-label": label, ...listeners },
        h("canvas", view),
        h("i"),
      ),
      h(
        "div.crop-previews",
        { "aria-hidden": true },
        wide
          ? h("div.as-scene", {}, preview())
          : [h("div.as-card", {}, preview(), h("i"), h("i")), h("div.as-piece", {}, preview())],
        h("p", {}, t("ui.picture.how")),
      ),
      h(
        "div.crop-tools",
        {},
        zoomButton("minus", t("ui.picture.smaller"), 1 / 1.2),
        h("input", { type: "range", value: Math.round(100 * crop.zoom), "aria-label": t("ui.picture.size"), oninput }),
        zoomButton("plus", t("ui.picture.larger"), 1.2),
        h("button.plain", { "data-repeat": true, onclick: () => crop.turn() }, icon("again"), t("ui.picture.turn")),
      ),
      h(
        "div.buttons",
        {},
        h("button.plain", { onclick: pick("files") }, t("ui.picture.another")),
        h("button.gold", { "aria-disabled": busy, onclick: () => keep(crop) }, icon("tick"), t("ui.picture.use")),
      ),
    );
  }

  let painting = 0;
  function paint() {
    for (const canvas of element.querySelectorAll("canvas"))
      chosen?.crop.paint(canvas, canvas.width * (canvas.width === VIEW_WIDTH ? FRAME_SHARE : 1));
  }

  const { element, redraw } = mount(() => {
    cancelAnimationFrame(painting);
    painting = requestAnimationFrame(paint);
    return h(
      "div.picture-chooser",
      { class: awaiting && "awaiting", "aria-busy": busy },
      h("div", { role: "alert" }, fault && h("p.found.faults", {}, fault)),
      chosen ? drawCrop(chosen) : drawInvitation(),
      fileInput("files"),
      fileInput("camera"),
    );
  });
  const dialog = openDialog(t("ui.picture"), element, { kind: "cropping" });

  // Before the screen beneath can take them.
  const closed = new AbortController();
  const first = { capture: true, signal: closed.signal };
  /** @param {Event} event */
  function receive(event) {
    if (!dialog.isConnected) return closed.abort(); // its screen has been left
    const { dataTransfer, clipboardData } = /** @type {DragEvent & ClipboardEvent} */ (event);
    event.preventDefault();
    event.stopImmediatePropagation();
    awaiting = event.type === "dragover";
    redraw();
    if (event.type === "drop" || event.type === "paste") take((dataTransfer ?? clipboardData)?.files[0]);
  }
  for (const type of ["dragover", "dragleave", "drop", "paste"]) addEventListener(type, receive, first);

  take(file);
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  closed.abort();
  return name;
}

// Print and play: the dialog that asks for a game as a PDF, and downloads it.

import { art, icon } from "../art.js";
import { notify, openDialog } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { IN_BROWSER } from "../edition.js";
import { checkbox, findings, tiles } from "../forms.js";
import { GAMES } from "../games.js";
import { packNote } from "../labels.js";
import { download } from "../navigation.js";
import { ownerKey, readStored, store } from "../storage.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";

// Where the Unicode locale data gives US Letter as the usual paper.
const LETTER_REGIONS = ["BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"];

/** @returns {"a4" | "letter"} */
function defaultPaper() {
  const region = /-([A-Z]{2})\b/.exec(navigator.language)?.[1] ?? "";
  return LETTER_REGIONS.includes(region) ? "letter" : "a4";
}

/** Each game, followed by its other shipped packs. */
function allSubjects() {
  return Object.entries(GAMES).flatMap(([game, { emblem, packs = {} }]) => [
    { game, value: game, label: t(`title.${game}`), drawing: emblem },
    ...Object.entries(packs).map(([pack, drawing]) => {
      return { game, value: pack, label: t(`ui.cards.${pack}`), note: t(`ui.print.${pack}`), drawing };
    }),
  ]);
}

/**
 * @param {string} [onlyGame] without one, the dialog offers all that can be printed
 * @param {Api.CheckedPack | null} [cards]
 */
export function openPrinting(onlyGame, cards) {
  const layout = readStored("print", { paper: defaultPaper(), low_ink: false, bleed: false });
  const subjects = allSubjects();
  let subject = subjects.find(({ game }) => game === onlyGame) ?? subjects[0];
  let busy = false;
  /** @type {() => Child} */
  let drawStatus = () => null;

  /** @param {() => Child} draw */
  function report(draw) {
    drawStatus = draw;
    redraw();
    element.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  async function print() {
    const [{ game, value }, how] = [subject, { ...layout }];
    const pack = value === game ? cards : await ask("GetPack", { pack: value });
    const { pdf, pages, warnings } = await ask("Print", { game, pack: pack?.text, ...how }, ownerKey());
    const bytes = Uint8Array.from(atob(pdf), (letter) => letter.charCodeAt(0));
    const parts = [game, pack?.components.pack?.args?.name, how.paper, how.low_ink && "low-ink", how.bleed && "bleed"];
    const name = `krampusnacht-${parts.filter(Boolean).join("-")}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
    const link = download(new Blob([bytes], { type: "application/pdf" }), `${name}.pdf`);
    report(() => [
      h("p", {}, t("ui.print.done", { count: pages })),
      findings("warnings", t("ui.print.warnings"), warnings),
      h("a.quiet", link, t("ui.print.again")),
    ]);
    // Warnings are shown even if the dialog was closed meanwhile.
    if (dialog.open || !warnings.length) return;
    openDialog(t("ui.print"), h("div.print-status", {}, drawStatus()), { kind: "printing" });
  }

  async function onsubmit() {
    if (busy) return;
    busy = true;
    store("print", layout);
    report(() => h("p.working", {}, art("hourglass"), t("ui.print.working")));
    await print().catch((problem) => {
      report(() => findings("faults", t("ui.trouble"), problem.message.split("\n")));
      if (!dialog.open) notify(problem);
    });
    busy = false;
  }

  /** @param {string} chosen */
  const choose = (chosen) => (subject = subjects.find(({ value }) => value === chosen) ?? subject);
  const papers = /** @type {const} */ (["a4", "letter"]).map((value) => ({ value, label: t(`ui.print.${value}`) }));
  const { element, redraw } = mount(() =>
    h(
      "form",
      { onsubmit },
      h("p", {}, onlyGame && [h("b", {}, subject.label), ". "], t("ui.print.about")),
      onlyGame ? packNote(cards?.components) : tiles("subject", t("ui.print.game"), subjects, subject.value, choose),
      tiles("paper", t("ui.print.paper"), papers, layout.paper, (value) => (layout.paper = value)),
      h(
        "div",
        {},
        checkbox("low-ink", t("ui.print.low_ink"), layout.low_ink, (on) => (layout.low_ink = on)),
        !IN_BROWSER && checkbox("bleed", t("ui.print.bleed"), layout.bleed, (on) => (layout.bleed = on)),
      ),
      h("button.gold", { type: "submit", "aria-disabled": busy }, icon("printer"), t("ui.print.make")),
      h("div.print-status", { role: "status" }, drawStatus()),
    ),
  );
  const dialog = openDialog(t("ui.print"), element, { kind: "printing" });
}

// Print and play: the sheet that asks the server for a game as a PDF, and downloads it.

import { request } from "../api.js";
import { art, icon } from "../art.js";
import { notify, openDialog } from "../dialogs.js";
import { h, nodes } from "../dom.js";
import { checkbox, findings, tiles } from "../forms.js";
import { packNote } from "../labels.js";
import { ownerKey, readStored, store } from "../storage.js";
import { t } from "../text.js";

const TIMEOUT_MS = 300_000; // others may be ahead in the queue
// Where the Unicode locale data gives US Letter as the usual paper.
const LETTER_REGIONS = ["BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"];

function defaultPaper() {
  const region = /-([A-Z]{2})\b/.exec(navigator.language)?.[1] ?? "";
  return LETTER_REGIONS.includes(region) ? "letter" : "a4";
}

/**
 * @param {GameName} [game] without one, the sheet offers both, and the children's cards
 * @param {CheckedPack | null} [cards]
 */
export function openPrinting(game, cards) {
  const looks = readStored("print", { paper: defaultPaper(), low_ink: false, bleed: false });
  /** @type {string} */
  let subject = game ?? "mall";
  const status = h("div.print-status", { role: "status" });
  const make = h("button.gold", { type: "submit" }, icon("printer"), t("ui.print.make"));
  /** @param {Child} news */
  const report = (news) => {
    status.replaceChildren(...nodes(news));
    status.scrollIntoView({ block: "nearest" });
  };

  async function print() {
    const [chosen, how] = [subject, { ...looks }];
    const forChildren = chosen === "little-ones";
    /** @type {CheckedPack | null | undefined} */
    const pack = forChildren ? await request("GET", `/packs/${chosen}`) : cards;
    const body = { game: forChildren ? "mall" : chosen, pack: pack?.text, ...how };
    /** @type {{pdf: string, pages: number, warnings: string[]}} */
    const { pdf, pages, warnings } = await request("POST", "/printouts", {
      body,
      token: ownerKey(),
      timeout: TIMEOUT_MS,
    });
    const bytes = Uint8Array.from(atob(pdf), (letter) => letter.charCodeAt(0));
    const parts = [
      "krampusnacht",
      body.game,
      pack?.components.pack?.args?.name,
      how.paper,
      how.low_ink && "low-ink",
      how.bleed && "bleed",
    ];
    const name = parts
      .filter(Boolean)
      .join("-")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-");
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/pdf" }));
    const link = h("a.quiet", { href, download: `${name}.pdf` }, t("ui.print.again"));
    report([
      h("p", {}, t("ui.print.done", { count: pages })),
      findings("warnings", t("ui.print.warnings"), warnings),
      link,
    ]);
    link.click();
    // A sheet that was closed meanwhile still owes its warnings.
    if (!dialog.open && warnings.length) openDialog(t("ui.print"), status, { kind: "printing" });
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (make.ariaDisabled === "true") return;
    make.ariaDisabled = "true";
    store("print", looks);
    report(h("p.working", {}, art("hourglass"), t("ui.print.working")));
    await print().catch((problem) => {
      report(findings("faults", t("ui.trouble"), problem.message.split("\n")));
      if (!dialog.open) notify(problem);
    });
    make.ariaDisabled = "false";
  }

  const subjects = [
    { value: "mall", label: t("title.mall"), picture: art("krampus-face") },
    { value: "little-ones", label: t("ui.cards.little-ones"), note: t("ui.print.little-ones"), picture: art("teddy") },
    { value: "sleigh", label: t("title.sleigh"), picture: art("santa-face") },
  ];
  const papers = ["a4", "letter"].map((value) => ({ value, label: t(`ui.print.${value}`) }));
  const form = h(
    "form",
    { onsubmit: submit },
    h("p", {}, game && [h("b", {}, t(`title.${game}`)), ". "], t("ui.print.about")),
    game
      ? packNote(cards?.components)
      : tiles("subject", t("ui.print.game"), subjects, subject, (value) => (subject = value)),
    tiles("paper", t("ui.print.paper"), papers, looks.paper, (value) => (looks.paper = value)),
    h(
      "div",
      {},
      checkbox("low-ink", t("ui.print.low_ink"), looks.low_ink, (on) => (looks.low_ink = on)),
      checkbox("bleed", t("ui.print.bleed"), looks.bleed, (on) => (looks.bleed = on)),
    ),
    make,
    status,
  );
  const dialog = openDialog(t("ui.print"), form, { kind: "printing" });
}

// Print and play: the dialog that asks for a game as a PDF, and downloads it.

import { art, icon } from "../art.js";
import { fromBase64 } from "../base64.js";
import { notify, openDialog } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { IN_BROWSER } from "../edition.js";
import { checkbox, dropdown, findings, tiles } from "../forms.js";
import { GAMES } from "../games.js";
import { packNote } from "../labels.js";
import { download } from "../navigation.js";
import { ownerKey, readStored, store } from "../storage.js";
import { languages, t } from "../text.js";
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
 * The dialog, for the game that is on a table.
 * @param {Pick<Api.Snapshot, "id" | "game" | "options">} table
 * @param {Components} components
 */
export async function printTable({ id, game, options: { players, difficulty } }, components) {
  const draft = components.pack && (await ask("GetRecord", { table: id })).pack;
  openPrinting(game, draft && { ...(await ask("WritePack", { draft })), components }, { players, difficulty });
}

/**
 * @param {string} [onlyGame] without one, the dialog offers all that can be printed
 * @param {Pick<Api.CheckedPack, "text" | "components"> | null} [cards]
 * @param {Pick<Api.Fields["Print"], "players" | "difficulty">} [setting] of one game; without it, the kit serves any
 */
export function openPrinting(onlyGame, cards, setting) {
  const scope = { players: null, difficulty: null, ...setting };
  /** What each game can be printed for. @type {Record<string, {player_counts?: number[], difficulties?: string[]}>} */
  let scopes = {};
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
    await asking;
    const [{ game, value }, how] = [subject, { ...layout, ...(scopes[subject.game]?.difficulties && scope) }];
    const pack = value === game ? cards : await ask("GetPack", { pack: value });
    const language = languages().current;
    const { pdf, pages, warnings } = await ask("Print", { game, pack: pack?.text, language, ...how }, ownerKey());
    const looks = [language !== "en" && language, how.paper, how.low_ink && "low-ink", how.bleed && "bleed"];
    const parts = [game, pack?.components.pack?.args?.name, how.players, how.difficulty, ...looks];
    const name = `krampusnacht-${parts.filter(Boolean).join("-")}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
    const link = download(new Blob([fromBase64(pdf)], { type: "application/pdf" }), `${name}.pdf`);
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

  function drawScope() {
    const { player_counts: counts, difficulties } = scopes[subject.game] ?? {};
    if (!counts || !difficulties) return null;
    const any = ["", t("ui.print.any")];
    const players = [any, ...counts.map((count) => [`${count}`, `${count}`])];
    const levels = [any, ...difficulties.map((level) => [level, t(`difficulty.${level}`)])];
    const setPlayers = (/** @type {string} */ count) => (scope.players = Number(count) || null);
    const setLevel = (/** @type {string} */ level) => (scope.difficulty = level || null);
    return h(
      "div.print-scope",
      { "data-key": "scope" },
      dropdown("print-players", t("ui.players"), players, `${scope.players ?? ""}`, setPlayers),
      dropdown("print-difficulty", t("ui.difficulty"), levels, scope.difficulty ?? "", setLevel),
      h("small", {}, t(scope.players && scope.difficulty ? "ui.print.one_game" : "ui.print.many_games")),
    );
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
      drawScope(),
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
  // The static edition's PDFs are ready made, for any game.
  const asking = IN_BROWSER
    ? null
    : ask("GetGames", {}).then((games) => {
        scopes = /** @type {typeof scopes} */ (games);
        redraw();
      }, notify);
}

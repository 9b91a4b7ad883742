// What is done with a whole draft: trying, playing, saving and printing it, and listing what stands in the way.

import { icon } from "../art.js";
import { notify, openDialog, openLiveDialog } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { IN_BROWSER } from "../edition.js";
import { explainInstalled } from "../installed.js";
import { playPack, savePackFile } from "../pictures/packs.js";
import { openPrinting } from "../print/dialog.js";
import { say, t } from "../text.js";
import { ask } from "../transport/index.js";
import { nameOf } from "./cards.js";
import { cardFields } from "./edits.js";
import { Trial } from "./trial.js";
import { indexOf } from "./values.js";

/** So that a result is still there when its dialog is opened again. @type {WeakMap<Studio.Bench, Trial>} */
const trials = new WeakMap();

/** @param {Studio.Bench} bench */
export function drawActions(bench) {
  /** @param {(pack: Studio.Data) => unknown} act */
  const whenSound = (act) => async () => {
    const { checker, edits, draft } = bench;
    await checker.check(bench.pack);
    if (checker.problem) return notify(checker.problem);
    if (checker.faults.length) return openNotes(bench);
    try {
      await act(edits.finished(bench.pack, draft.original));
    } catch (problem) {
      notify(problem);
    }
  };
  const save = whenSound(async (draft) => notify(t("studio.saved", { file: await savePackFile(draft) })));
  const print = whenSound(async (draft) => {
    if (IN_BROWSER) return explainInstalled("ui.installed.studio");
    const { text } = await ask("WritePack", { draft });
    openPrinting(bench.game, await ask("CheckPack", { file: new Blob([text]) }));
  });
  return h(
    "div.bench-actions",
    {},
    h("button.plain", { onclick: whenSound((pack) => openTrial(bench, pack)) }, icon("bot"), t("studio.try")),
    h("button.plain.save", { onclick: save }, icon("send"), t("studio.save")),
    h("button.plain", { onclick: print }, icon("printer"), t("studio.print")),
    h("button.gold", { onclick: whenSound(playPack) }, icon("star"), t("studio.play")),
  );
}

/**
 * @param {Studio.Bench} bench
 * @param {Studio.Data} pack
 */
function openTrial(bench, pack) {
  const trial = trials.get(bench) ?? new Trial(bench);
  trials.set(bench, trial);
  trial.start(pack);
  const { element, redraw } = mount(() => trial.draw());
  openLiveDialog(t("studio.try"), element, "trying", trial, redraw).addEventListener("close", () => trial.stop());
}

/** @param {Studio.Bench} bench */
export function notesButton(bench) {
  const { notes, faults } = bench.checker;
  const count = faults.length || notes.length;
  const label = faults.length ? t("studio.faults", { count }) : t("studio.warnings", { count });
  const attributes = { class: faults.length > 0 && "faulty", "aria-label": label, onclick: () => openNotes(bench) };
  return h("div.bench-notes", {}, count > 0 && h("button", attributes, h("b", {}, count), h("span", {}, label)));
}

/** Each leads to its field. @param {Studio.Bench} bench */
function openNotes(bench) {
  const { checker, pack, edits, forms } = bench;
  const rows = checker.notes.map(({ key, text, isFault }) => {
    const [first, card, name] = key.split("/");
    const section = edits.section(first);
    const field = section && cardFields(section).find((each) => each.name === name);
    const setting = forms.settings.find(({ name }) => name === first);
    const title = section ? nameOf(pack[first]?.[indexOf(pack, first, card)]) : setting && say(setting.label);
    const onclick = () => {
      dialog.close();
      bench.show(section ? { section: first, card } : { section: "settings" }, "push", key);
    };
    const words = [title && h("strong", {}, title), field && h("small", {}, say(field.label)), h("span", {}, text)];
    return h("li", { class: isFault && "faulty" }, key ? h("button", { onclick }, words) : h("p", {}, words));
  });
  const about = h("p", {}, t(checker.faults.length ? "studio.notes.mend" : "studio.notes.playable"));
  const dialog = openDialog(t("studio.notes"), [about, h("ul.note-list", {}, rows)], { kind: "small" });
}

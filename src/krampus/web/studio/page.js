// The card studio: the shelf of packs and drafts, or one draft on the bench. The address says which.

import { loadStyle } from "../art.js";
import { notify } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { GAMES } from "../games.js";
import { currentPage, pageUrl, thisScreen, unlessLeft } from "../navigation.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";
import { Bench } from "./bench.js";
import { Draft } from "./draft.js";
import { usePicture } from "./gallery.js";
import { Shelf } from "./shelf.js";
import { allDrafts, draftOfKey, newDraftId, readDraft } from "./stored.js";
import { isSame } from "./values.js";

/** Those that this page has opened, with their histories. Some may be kept nowhere else. @type {Set<Draft>} */
const opened = new Set();

export async function showStudio() {
  const [game] = Object.keys(GAMES).filter((name) => GAMES[name].packs);
  const sheets = [
    "studio/shelf",
    "studio/bench",
    "studio/cards",
    "studio/editor",
    "studio/fields",
    "studio/effects",
    "studio/gallery",
    "studio/trial",
    `${game}/studio`,
  ];
  const styles = sheets.map((sheet) => loadStyle(`${sheet}.css`));
  /** @type {[{look: Studio.Look}, ...unknown[]]} */
  const [{ look }] = await Promise.all([unlessLeft(import(`../${game}/studio.js`)), ...styles]);
  /** @type {Api.Forms | undefined} */
  let forms;
  /** @type {Bench | null} */
  let bench = null;
  const shelf = new Shelf(game, opened, { start, open });
  const { element, redraw } = mount(() => (bench ?? shelf).draw());

  /**
   * @param {string} id
   * @param {ConstructorParameters<typeof Draft>[1] | null} [stored]
   * @param {Studio.Place} [place] if the address has it already
   */
  async function open(id, stored = readDraft(id), place = undefined) {
    forms ??= await ask("GetForms", {});
    let draft = [...opened].find((each) => each.id === id);
    if (!draft) {
      if (!stored) throw new Error(t("studio.gone"));
      const { long_form, faults } = await ask("CheckDraft", { draft: stored.original });
      if (faults.length) throw new Error(t("studio.gone"));
      draft = new Draft(id, stored, long_form ?? stored.original, forms.shipped_names);
      opened.add(draft);
    }
    if (!place) history.pushState(null, "", pageUrl(`studio?draft=${id}`));
    const next = new Bench(game, look, forms, draft, place ?? { section: forms.sections[0].name }, redraw);
    draft.catchUp(next.place);
    await next.checker.check(draft.pack);
    bench = next;
    bench.show(bench.place, "replace");
  }

  /**
   * An untouched draft of the same pack serves again.
   * @param {Studio.Data} original
   * @param {string | null} [file]
   */
  function start(original, file = null) {
    const spare = allDrafts().find(({ id, stored }) => {
      const isUnkept = [...opened].some((draft) => draft.id === id && !draft.isKept);
      return stored?.file === file && !stored.pack && !isUnkept && isSame(stored.original, original);
    });
    return spare ? open(spare.id) : open(newDraftId(), { file, original, pack: null });
  }

  async function followAddress() {
    const { draft, section = "", card } = Object.fromEntries(currentPage().query);
    if (draft && draft === bench?.draft.id) return bench.show({ section, card }, "replace");
    bench = null;
    document.title = `${t("studio.title")} · ${t("title")}`;
    shelf.isPassing = Boolean(draft);
    if (draft) await shelf.attempt(() => open(draft, undefined, { section, card }), redraw);
    shelf.isPassing = false;
    redraw();
  }

  /** A picture goes on the card that it falls on, or on the open one. Any other file is a pack. @param {File} file @param {Event} event */
  function takeFile(file, event) {
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (file.type.startsWith("image/")) {
      if (bench) usePicture(bench, file, event.target);
      else notify(t("studio.picture.no_card"));
    } else {
      if (bench) history.pushState(null, "", pageUrl("studio"));
      bench = null;
      shelf.openFile(file, redraw);
    }
  }

  const screen = thisScreen();
  addEventListener("popstate", followAddress, screen);
  addEventListener("keydown", (event) => bench?.onKey(event), screen);
  addEventListener("storage", ({ key }) => draftOfKey(key) && (bench ? bench.catchUp() : redraw()), screen);
  addEventListener("online", () => bench?.changed(), screen);
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    screen,
  );
  addEventListener(
    "drop",
    (event) => event.dataTransfer?.files[0] && takeFile(event.dataTransfer.files[0], event),
    screen,
  );
  addEventListener(
    "paste",
    (event) => {
      // A spreadsheet's cells come as text and as a picture of them.
      const { files, types } = event.clipboardData ?? new DataTransfer();
      const isText = types.includes("text/plain") && document.activeElement?.matches("input, textarea");
      if (files[0] && !isText) takeFile(files[0], event);
    },
    screen,
  );
  addEventListener("beforeunload", warnOfLoss);
  document.body.append(h("main.studio", {}, element));
  await followAddress();
}

/** @param {Event} event */
function warnOfLoss(event) {
  if ([...opened].some((draft) => !draft.isKept && draft.past.length)) event.preventDefault();
}

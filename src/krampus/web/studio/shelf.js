// The studio's first screen: the packs to start from, and the drafts to go on with.

import { art, icon, iconButton, picture } from "../art.js";
import { askToConfirm } from "../dialogs.js";
import { find, h } from "../dom.js";
import { fileButton, findings } from "../forms.js";
import { GAMES } from "../games.js";
import { pageUrl } from "../navigation.js";
import { openPackFile, PACK_FILES } from "../pictures/packs.js";
import { sayTime, t } from "../text.js";
import { ask } from "../transport/index.js";
import { allDrafts, deleteDraft } from "./stored.js";

/** @import { Draft } from "./draft.js" */

export class Shelf {
  /** On the way to a draft that the address names. */
  isPassing = false;
  #busy = false;
  #trouble = { heading: "", lines: /** @type {string[]} */ ([]) };

  /**
   * @param {string} game
   * @param {Set<Draft>} opened
   * @param {{start(original: Studio.Data, file?: string): Promise<void>, open(id: string): Promise<void>}} studio
   */
  constructor(game, opened, studio) {
    this.game = game;
    this.opened = opened;
    this.studio = studio;
  }

  /**
   * Show that something is being opened, and then why it could not be.
   * @param {() => Promise<void>} open
   * @param {() => void} [redraw] unless a listener has called
   * @param {string} [heading]
   */
  async attempt(open, redraw, heading = t("ui.trouble")) {
    if (this.#busy) return;
    [this.#busy, this.#trouble] = [true, { heading, lines: [] }];
    redraw?.();
    await open().catch((problem) => (this.#trouble.lines = problem.message.split("\n")));
    this.#busy = false;
    redraw?.();
  }

  /**
   * @param {File} file
   * @param {() => void} [redraw]
   */
  openFile(file, redraw) {
    const open = async () => this.studio.start((await openPackFile(file)).data, file.name);
    return this.attempt(open, redraw, t("studio.file.refused", { file: file.name }));
  }

  draw() {
    const { emblem, packs } = GAMES[this.game];
    const starts = Object.entries({ standard: emblem, ...packs }).map(([pack, drawing]) => {
      const onclick = () => this.attempt(async () => this.studio.start((await ask("GetPack", { pack })).data));
      return h(
        "button.pack-box",
        { "data-pack": pack, onclick },
        art(drawing),
        h("strong", {}, t(`ui.cards.${pack}`)),
        h("small", {}, t(`ui.cards.${pack}.note`)),
      );
    });
    const drafts = this.#drafts();
    return h(
      "div.workshop",
      { "aria-busy": this.#busy, class: this.isPassing && "passing" },
      h(
        "header",
        { "data-key": "shelf" },
        picture("scene-workshop"),
        h("a.round", { href: pageUrl(), "aria-label": t("ui.home") }, icon("back")),
        h("h1", {}, t("studio.title")),
        h("p", {}, t("studio.blurb")),
      ),
      h(
        "div.opening-status",
        { "data-key": "status", role: "status" },
        this.#busy && h("p", {}, art("hourglass"), t("studio.opening")),
        findings("faults", this.#trouble.heading, this.#trouble.lines),
      ),
      drafts.length > 0 &&
        h("section", { "data-key": "drafts" }, h("h2", {}, t("studio.drafts")), h("ul.drafts", {}, drafts)),
      h(
        "section",
        { "data-key": "starts" },
        h("h2", { tabindex: -1, id: "starts" }, t("studio.start_from")),
        h("div.pack-boxes", {}, starts),
        h(
          "div.own-file",
          {},
          fileButton("pack-file", t("ui.cards.choose"), PACK_FILES, (file) => this.openFile(file)),
          h("p", {}, t("studio.file.drop")),
        ),
      ),
    );
  }

  #drafts() {
    const unkept = [...this.opened].filter(({ isKept, past }) => !isKept && past.length);
    const stored = allDrafts().filter(
      ({ id, stored }) => (!stored || stored.pack || stored.file) && !unkept.some((it) => it.id === id),
    );
    return [
      ...unkept.map(({ id, pack }) => this.#row(id, pack.name, t("studio.draft.unkept"))),
      ...stored.map(({ id, stored }) => {
        if (!stored) return this.#row(id, t("studio.draft.unreadable"), t("studio.draft.unreadable.note"));
        const when = sayTime(stored.updated);
        return this.#row(
          id,
          (stored.pack ?? stored.original).name,
          t("studio.draft.note", { pack: stored.file ?? stored.original.name, when }),
        );
      }),
    ];
  }

  /**
   * @param {string} id
   * @param {string} title
   * @param {string} note
   */
  #row(id, title, note) {
    const name = title.trim() || t("studio.unnamed");
    const remove = async () => {
      if (!(await askToConfirm(name, t("studio.draft.delete.question"), t("studio.draft.delete", { name })))) return;
      for (const draft of this.opened) if (draft.id === id) this.opened.delete(draft);
      find("#starts")?.focus();
      deleteDraft(id);
    };
    return h(
      "li",
      { "data-key": id },
      h(
        "button",
        { onclick: () => this.attempt(() => this.studio.open(id)) },
        art("crate"),
        h("span", {}, h("strong", {}, name), h("small", {}, note)),
      ),
      iconButton("bin", t("studio.draft.delete", { name }), { onclick: remove }),
    );
  }
}

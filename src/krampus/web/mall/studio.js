// The mall's cards in the studio, drawn with the table's own parts.

import { art, picture, token } from "../art.js";
import { h } from "../dom.js";
import { packNote } from "../labels.js";
import { say, t } from "../text.js";
import { gift } from "./gifts.js";
import { drawKit } from "./kits.js";
import { card, figure } from "./pieces.js";
import { threatsOf } from "./threats.js";

const LONGEST_NAME = 60;
const BRINGING_COPIES = 5; // enough for a new monster to turn up in most games

/**
 * Like `card`, for what the table shows in other ways.
 * @param {"monster" | "shopper" | "list" | "store"} kind
 * @param {string} title
 * @param {{name: string, flavour: string}} face
 * @param {Child} drawing
 * @param {Child} body
 */
function framed(kind, title, face, drawing, body) {
  return h(
    "div.card",
    { "data-kind": kind },
    h("small", {}, title),
    h("div.card-art", {}, drawing),
    h("strong", {}, say(face.name)),
    body,
    h("p.flavour", {}, say(face.flavour)),
  );
}

/** @type {Record<string, (mall: Mall.Components, key: string, isFaulty: (field: string) => boolean) => HTMLElement>} */
const FACES = {
  items: ({ items }, id) => card("item", items[id]),
  krampus: ({ krampus }, id) => card("krampus", krampus[id]),
  encounters({ encounters, monsters }, id) {
    const drawings = encounters[id].monsters.map((monster) => monsters[monster].art);
    return card("encounter", encounters[id], drawings);
  },
  monsters(mall, id, isFaulty) {
    const face = mall.monsters[id];
    const { attack, defense, hits, ranged: hunts } = face;
    const state = /** @type {MallState} */ ({ components: mall });
    const threats = threatsOf(state, 0, { id, attack, defense, hits, hunts, prey: [], loot: [] });
    const shown = (/** @type {"attack" | "defense" | "virtue"} */ field) => (isFaulty(field) ? "?" : face[field]);
    const figures = h(
      "span.figures",
      { role: "img", "aria-label": t("studio.face.figures", { attack: shown("attack"), defense: shown("defense") }) },
      figure("attack", attack, attack, shown("attack")),
      figure("defense", defense, defense, shown("defense")),
    );
    return framed(
      "monster",
      t("studio.face.monster"),
      face,
      [art(face.art), figures],
      [
        h("p.kind", {}, t("ui.monster.kind", { kind: face.kind, virtue: shown("virtue") })),
        threats.map(({ text, mark }) => h("p.with-mark", {}, mark?.(), h("span", {}, text))),
      ],
    );
  },
  shoppers(mall, id) {
    const face = mall.pieces[id];
    return framed("shopper", t("studio.face.shopper"), face, token(face.art), drawKit(mall, id));
  },
  lists(mall, id) {
    const face = mall.lists[id];
    const wishes = face.gifts.map(({ store, wronged }) =>
      h(
        "p.with-mark",
        {},
        gift(mall, store),
        h("span", {}, t("ui.opening.wish", { gift: mall.stores[store - 1].gift, wronged })),
      ),
    );
    return framed("list", t("studio.face.list"), face, art(face.art), wishes);
  },
  stores({ stores }, index) {
    const face = stores[Number(index)];
    const sold = h("p.with-mark", {}, art(face.gift_art), h("span", {}, say(face.gift)));
    return framed("store", t("ui.store", { number: Number(index) + 1 }), face, picture(face.art, true), sold);
  },
};

/** @type {Studio.Look} */
export const look = {
  emblems: {
    monsters: "imp",
    encounters: "encounter",
    items: "candy-cane",
    krampus: "krampus-face",
    shoppers: "granny",
    lists: "naughty-list",
    stores: "present",
    settings: "clock",
  },

  drawFace(mall, section, key, isFaulty) {
    const isThere = Object.hasOwn(mall[section === "shoppers" ? "pieces" : section], key);
    return isThere ? FACES[section](mall, key, isFaulty) : null;
  },

  /** @param {Mall.Components} mall */
  drawSettings(mall) {
    const told = Object.entries(mall.story).filter(([name, { title, text }]) => name === "opening" || title || text);
    const scenes = told.map(([, { art: scene, title, text }]) =>
      h(
        "div.story-page",
        {},
        picture(scene),
        h("div.tale", {}, title && h("h3", {}, say(title)), text && h("p.flavour", {}, say(text))),
      ),
    );
    return [packNote(mall), scenes];
  },

  options(pack, mall, source) {
    /** @type {Studio.Data[]} */
    const cards = pack[source === "kinds" ? "monsters" : source] ?? [];
    if (source === "kinds") {
      const names = [...cards.map(({ kind }) => kind.trim()), ...cards.map(({ name }) => name.trim())];
      return [...new Set(names)].filter(Boolean).map((name) => ({ value: name, label: say(name) }));
    }
    return cards.map(({ id, name }, at) =>
      source === "stores"
        ? { value: at + 1, label: t("studio.store", { number: at + 1, name }), art: mall?.stores[at].gift_art }
        : { value: id, label: say(name), art: mall?.[source][id]?.art },
    );
  },

  brought: {
    section: "monsters",
    by: "encounters",
    always: "prowler",
    make({ id, name }) {
      const title = [...t("studio.brought.name", { name: name.trim() })].slice(0, LONGEST_NAME).join("");
      return { name: title, monsters: [id], copies: BRINGING_COPIES };
    },
  },
};

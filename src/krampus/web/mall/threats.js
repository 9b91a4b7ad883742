// What makes a monster more than its two figures: hunting, abilities, hits taken and loot.

import { art, icon } from "../art.js";
import { h, svg } from "../dom.js";
import { say, t } from "../text.js";
import { named, seatsWhere } from "./pieces.js";

/** Any other ability gets a star. @type {Record<string, (monster: Mall.MonsterView, face: Mall.MonsterFace) => Child>} */
const ABILITY_MARKS = {
  tough: ({ hits }) => `×${hits}`,
  fierce: (_, { wounds }) => `−${wounds}`,
  rally: () => icon("sideways"),
  ignore_support: () => icon("alone"),
  steal: ({ loot }) => !loot.length && icon("sack"),
};

/**
 * The badges on either side of a monster.
 * @param {Mall.Components} mall
 * @param {Mall.MonsterView} monster
 */
export function drawMarks({ monsters, items }, monster) {
  const face = monsters[monster.id];
  const abilities = face.abilities.map((ability) => {
    const mark = ABILITY_MARKS[ability] ? ABILITY_MARKS[ability](monster, face) : icon("star");
    return mark && h("span.trait", { "data-ability": ability, class: monster.hits < face.hits && "hurt" }, mark);
  });
  const loot = monster.loot.map((id) => h("span.trait.loot", {}, art(items[id].art)));
  return [
    monster.hunts && h("span.trait.hunts", {}, icon("eye")),
    abilities.length > 0 && h("span.traits", {}, abilities, loot),
  ];
}

/**
 * A trail along the floor, from each hunter to the space that it will attack. A slot is 25 wide.
 * @param {Mall.StoreView} store
 */
export function drawTrails({ monsters }) {
  const trails = monsters.flatMap((monster, at) =>
    (monster?.hunts ? monster.prey : []).map((space) => {
      const [from, to] = [25 * at + 12.5, 25 * space - 12.5];
      return `M${from} 60V68Q${from} 80 ${from + 8 * Math.sign(to - from)} 80H${to}`;
    }),
  );
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  return trails.length > 0 && svg("svg", box, ...[0, 1].map(() => svg("path", { d: trails.join("") })));
}

/**
 * @param {Mall.StoreView} store
 * @param {number} space
 */
export const isHunted = ({ monsters }, space) => monsters.some((it) => it?.hunts && it.prey.includes(space));

/**
 * All of that, in sentences.
 * @param {MallState} state
 * @param {number} store
 * @param {Mall.MonsterView} monster
 */
export function threatsOf(state, store, { id, hunts, prey, hits, loot }) {
  const { monsters, items } = state.components;
  const [first, second] = prey.map((at) =>
    named(seatsWhere(state, ({ place, space }) => place === store && space === at)),
  );
  return [
    ...monsters[id].rules.map((rule) => say(rule)),
    hits < monsters[id].hits && t("ui.monster.hurt", { count: hits }),
    loot.length > 0 && t("ui.monster.loot", { count: loot.length, items: loot.map((card) => items[card].name) }),
    hunts && t("ui.monster.ranged"),
    first && (second ? t("ui.monster.prey.either", { first, second }) : t("ui.monster.prey", { players: first })),
  ].filter((line) => typeof line === "string");
}

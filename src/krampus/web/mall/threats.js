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
  steal: () => icon("sack"),
};

export const huntMark = () => h("span.trait.hunts", {}, icon("eye"));

/** @param {Mall.ItemFace} item */
const lootMark = (item) => h("span.trait.loot", {}, art(item.art));

/**
 * @param {string} ability
 * @param {Mall.MonsterView} monster
 * @param {Mall.MonsterFace} face
 */
function abilityMark(ability, monster, face) {
  const mark = ABILITY_MARKS[ability]?.(monster, face) ?? icon("star");
  return h("span.trait", { "data-ability": ability, class: monster.hits < face.hits && "hurt" }, mark);
}

/**
 * The badges on either side of a monster. A thief's loot takes the place of its sack.
 * @param {Mall.Components} mall
 * @param {Mall.MonsterView} monster
 */
export function drawMarks({ monsters, items }, monster) {
  const face = monsters[monster.id];
  const shown = [...new Set(face.abilities)].filter((ability) => ability !== "steal" || !monster.loot.length);
  const marks = [
    ...shown.map((ability) => abilityMark(ability, monster, face)),
    ...monster.loot.map((id) => lootMark(items[id])),
  ];
  return [monster.hunts && huntMark(), marks.length > 0 && h("span.traits", {}, marks)];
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
 * All of that in sentences, each with the badge that it explains.
 * @param {MallState} state
 * @param {number} store
 * @param {Mall.MonsterView} monster
 */
export function threatsOf(state, store, monster) {
  const { monsters, items } = state.components;
  const { hunts, prey, hits, loot } = monster;
  const face = monsters[monster.id];
  const [first, second] = prey.map((at) =>
    named(seatsWhere(state, ({ place, space }) => place === store && space === at)),
  );
  /** @type {{text: string, mark?: () => Child}[]} */
  const lines = face.rules.map((rule, at) => ({
    text: say(rule),
    mark: () => abilityMark(face.abilities[at], monster, face),
  }));
  if (hits < face.hits) lines.push({ text: t("ui.monster.hurt", { count: hits }) });
  if (loot.length) {
    const text = t("ui.monster.loot", { count: loot.length, items: loot.map((card) => items[card].name) });
    lines.push({ text, mark: () => lootMark(items[loot[0]]) });
  }
  if (hunts) lines.push({ text: t("ui.monster.ranged"), mark: huntMark });
  if (second) lines.push({ text: t("ui.monster.prey.either", { first, second }) });
  else if (first) lines.push({ text: t("ui.monster.prey", { players: first }) });
  return lines;
}

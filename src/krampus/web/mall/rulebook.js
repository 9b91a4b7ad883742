// The rulebook describes the standard pack. At a table with another, this says what differs.

import { art } from "../art.js";
import { h } from "../dom.js";
import { packNote } from "../labels.js";
import { say, t } from "../text.js";

/**
 * @param {HTMLElement} book
 * @param {Mall.Components} mall
 */
export function amend(book, mall) {
  const monsters = Object.values(mall.monsters);
  const ranged = monsters.filter((monster) => monster.ranged).map((monster) => monster.name);
  const rolls = mall.entry_dice.flatMap((need, at, dice) => {
    const hour = at + 1;
    const changes = hour === mall.starting_hour || (hour > mall.starting_hour && need !== dice[at - 1]);
    return changes ? [t("ui.book.entry.from", { need, hour })] : [];
  });
  const facts = [
    t("ui.book.entry", { rolls }),
    t("ui.book.prowler", { monster: mall.monsters[mall.prowler].name }),
    ranged.length ? t("ui.book.ranged", { monsters: ranged }) : t("ui.book.ranged.none"),
  ];
  const items = facts.map((fact) => h("li", {}, fact));
  book.prepend(packNote(mall, [h("p", {}, t("ui.book.differs")), h("ul", {}, items)]) ?? "");

  // By its pictures, which a translated book has too.
  const standard = book.querySelector('table:has([src$="/satyr.svg"]):has([src$="/chain-demon.svg"])');
  if (standard) standard.replaceWith(monsterTable(monsters));
  else book.append(monsterTable(monsters));
}

/** @param {Mall.Components["monsters"][string][]} monsters */
function monsterTable(monsters) {
  const heads = ["ui.book.monster", "ui.book.attack", "ui.book.defense", "ui.virtue"].map((key) => h("th", {}, t(key)));
  const rows = monsters.map(({ art: drawing, name, kind, attack, defense, virtue }) =>
    h(
      "tr",
      {},
      h("td", {}, h("div", {}, art(drawing), h("span", {}, say(name), h("small", {}, say(kind))))),
      [attack, defense, virtue].map((figure) => h("td", {}, figure)),
    ),
  );
  const head = h("thead", {}, h("tr", {}, heads));
  return h("table.bestiary", {}, h("caption", {}, t("ui.book.monsters")), head, h("tbody", {}, rows));
}

// The houses that the gifts were meant for.

import { art } from "../art.js";
import { t } from "../text.js";

/** @param {Sleigh.HouseView} house */
export function houseArt({ fate }) {
  return art(fate === "lit" ? "house-lit" : fate === "dark" ? "house-dark" : "house");
}

/**
 * What has become of a space's houses, as sentences. One that still has its gift is told of by that.
 * @param {Sleigh.View} view
 * @param {number} space
 */
export function housesAt({ houses }, space) {
  return ["lit", "dark", "aboard"].flatMap((fate) => {
    const count = houses.filter((house) => house.space === space && house.fate === fate).length;
    return count ? t(`ui.house.${fate}`, { count }) : [];
  });
}

/**
 * The houses whose fate is new.
 * @param {Sleigh.HouseView[]} before
 * @param {Sleigh.HouseView[]} after
 */
export function changedHouses(before, after) {
  const unmatched = [...before];
  return after.filter(({ space, fate }) => {
    const at = unmatched.findIndex((house) => house.space === space && house.fate === fate);
    if (at >= 0) unmatched.splice(at, 1);
    return at < 0;
  });
}

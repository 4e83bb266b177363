// @ts-check
// Accusing and seconding: on a phone for its own seat, and on a screen for whoever says so aloud.

import { button, h, isolated } from "./dom.js";
import { act, askFirst, closeAllSheets, openSheet } from "./sheets.js";
import { whole } from "./whole.js";
import { t } from "./words.js";

/**
 * @typedef {{
 *   accusers: number[], suspects: number[], waiting: string | null, may_second: boolean, may_drop: boolean,
 *   is_own: boolean,
 * }} Floor
 * @typedef {{floor: Floor | null, seats: {name: string, number: number}[]}} View
 */

/**
 * The banner that stands for as long as accusations are taken.
 * @param {View} view
 */
export function floor({ floor }) {
  if (!floor || !(floor.waiting || floor.accusers.length > 0)) return null;
  const answer = (/** @type {string} */ look, /** @type {string} */ key, /** @type {boolean} */ yes) =>
    button(look, t(`floor.${key}`), () => act("second", { yes }), { key });
  const begin = () => openSheet(floor.is_own ? whom(floor.accusers[0]) : who);
  const buttons = floor.waiting
    ? [
        floor.may_drop && answer("", "drop", false),
        floor.may_second && answer(".primary", floor.is_own ? "second" : "seconded", true),
      ]
    : button("", t("floor.accuse"), begin, { key: "accuse" });
  return h(
    ".banner.floor",
    { key: "floor", role: "status" },
    h("p", null, floor.waiting ?? t("floor.open")),
    h(".row", null, buttons),
  );
}

/** @param {View} view */
const isFree = ({ floor }) => floor && !floor.waiting && floor;

/** @param {View} [view] */
const stillFree = (view) => Boolean(view && isFree(view));

/** @param {View} view */
function who(view) {
  const open = isFree(view);
  const body = open && names(view, open.accusers, (by) => openSheet(whom(by)));
  return open && { title: t("floor.who"), body, wide: true };
}

/** @param {number} by */
const whom = (by) => (/** @type {View} */ view) => {
  const open = isFree(view);
  if (!open) return null;
  const name = (/** @type {number} */ place) => isolated(view.seats[place].name);
  const check = (/** @type {number} */ against) => {
    const accuse = () => {
      closeAllSheets();
      act("accuse", { by, against });
    };
    const title = t("floor.accuses", { by: name(by), against: name(against) });
    askFirst(title, t("floor.then"), t("floor.confirm"), accuse, stillFree);
  };
  const suspects = open.suspects.filter((place) => place !== by);
  return { title: t("floor.whom", { by: name(by) }), body: names(view, suspects, check), wide: true };
};

/**
 * @param {View} view
 * @param {number[]} places
 * @param {(place: number) => void} choose
 */
const names = ({ seats }, places, choose) =>
  h(
    ".grid.suspects",
    null,
    places.map((place) => button("", whole(seats[place].name), () => choose(place), { key: place })),
  );

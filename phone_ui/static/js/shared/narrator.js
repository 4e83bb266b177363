// @ts-check
// A human narrator, as everyone sees them: who it is, and the table screen's choice of them.

import { dropdown, h, isolated } from "./dom.js";
import { act } from "./sheets.js";
import { t } from "./words.js";

/** @typedef {{ guest: string, name: string }} Guest */
/** @typedef {Guest & { bot: boolean, no_phone: boolean, shares_phone: boolean }} Listed */
/**
 * @typedef {object} View
 * @property {string} stage
 * @property {Guest | null} narrator
 * @property {{ name: string, on: boolean }[]} ways
 * @property {Listed[]} seats
 * @property {Listed[]} bench
 */

/** @param {View} view */
export const hasHuman = ({ ways }) => ways.some(({ name, on }) => name === "human" && on);

/** @param {View} view */
export const narratedBy = ({ narrator }) =>
  narrator && h("p.narrated-by", null, t("human.told", { name: isolated(narrator.name) }));

/**
 * During a game, only those who have no seat in it can be chosen.
 * @param {View} view
 */
export function narratorPicker(view) {
  if (!hasHuman(view)) return null;
  const guests = [...(view.stage === "playing" ? [] : view.seats), ...view.bench];
  const able = guests.filter((each) => !(each.bot || each.no_phone || each.shares_phone));
  const choices = [
    ...(view.narrator ? [] : [{ value: null, label: t("human.choose") }]),
    ...able.map(({ guest, name }) => ({ value: guest, label: name })),
  ];
  /** @param {string | null} guest */
  const choose = (guest) => act("narrator", { guest });
  return dropdown(t("human.narrator"), choices, view.narrator?.guest ?? null, choose);
}

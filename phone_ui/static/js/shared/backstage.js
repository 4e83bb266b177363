// @ts-check
// All that the game hides, for someone who may see it: every role, and what is done by night.

import { h, isolated } from "./dom.js";
import { emblem } from "./emblems.js";
import { t } from "./words.js";

/**
 * @typedef {object} View
 * @property {{ name: string, out: boolean }[]} seats
 * @property {object} backstage
 * @property {{ role: string, emblem: string | null, marks: string[] }[]} backstage.seats
 * @property {string | null} backstage.night
 * @property {string[]} backstage.deeds
 * @property {string[]} backstage.picks
 */

/** @param {View} view */
export function everyRole({ seats, backstage }) {
  const entries = backstage.seats.map(({ role, emblem: picture, marks }, place) =>
    h(
      "li",
      { "data-out": seats[place]?.out },
      emblem(picture),
      h("span", null, isolated(seats[place]?.name), h("small", null, [role, ...marks].join(" · "))),
    ),
  );
  return h("section.backstage", null, h("h3", null, t("backstage.roles")), h("ol.cast", null, entries));
}

/** @param {View} view */
export function theNight({ backstage: { night, deeds, picks } }) {
  /** @param {string[]} lines */
  const list = (lines) => lines.map((line) => h("p", null, line));
  return h(
    "section.backstage",
    null,
    night && h("h3", null, night),
    list(deeds.length + picks.length > 0 ? deeds : [t("backstage.nothing")]),
    picks.length > 0 && [h("h3", null, t("backstage.now")), list(picks)],
  );
}

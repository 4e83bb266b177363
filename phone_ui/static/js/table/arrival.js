// @ts-check
// The speech models that are still to come, and the host's say in that.

import { button, h } from "../shared/dom.js";
import { act } from "../shared/sheets.js";
import { t } from "../shared/words.js";

/** @typedef {{ state: "coming" | "stuck" | "held", news: string, share: number }} Arrival */

/**
 * @param {string} label
 * @param {boolean} on
 */
const download = (label, on) =>
  button("", t(`screen.arrival.${label}`), () => act("download", { on }), { key: label });

/** @param {Arrival | null} models */
export function arrival(models) {
  if (!models) return null;
  const { state, news, share } = models;
  return h(
    ".arrival",
    null,
    state === "coming" && h("progress", { value: share, "aria-label": t("screen.arrival.progress") }),
    h("p", null, news),
    state !== "coming" && download(state === "stuck" ? "again" : "now", true),
    state !== "held" && download("not_now", false),
  );
}

/**
 * A game is not bothered with a download that cannot go on, nor anyone with one that was put off.
 * @param {{ stage: string, sound: { arrival: Arrival | null } }} view
 */
export function arrivalInFooter({ stage, sound }) {
  const state = sound.arrival?.state;
  return (state === "coming" || (state === "stuck" && stage === "lobby")) && arrival(sound.arrival);
}

// @ts-check
// A lantern to slide along its track: the one gesture that no run of blind taps can make.

import { button, h } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** How much of the track's width one stroke must cover. */
const FAR_ENOUGH = 0.5;

/** @typedef {PointerEvent & { currentTarget: HTMLElement }} Stroke */

/** @type {PointerEvent | null} */
let start = null;

/** @param {Stroke} now */
const travelled = (now) => (now.pointerId === start?.pointerId ? now.clientX - start.clientX : 0);

/** @param {Stroke} now */
function letGo(now) {
  start = null;
  now.currentTarget.style.removeProperty("--slid");
}

/**
 * Keyboards and screen readers get a button instead, which no finger can hit.
 * @param {string} label
 * @param {() => void} done
 */
export function slide(label, done) {
  /** @type {Record<string, (stroke: Stroke) => void>} */
  const handlers = {
    onpointerdown(now) {
      start = now;
      now.currentTarget.setPointerCapture(now.pointerId);
    },
    onpointermove: (now) => now.currentTarget.style.setProperty("--slid", `${travelled(now)}px`),
    onpointercancel: letGo,
    onpointerup(now) {
      const isFar = travelled(now) >= FAR_ENOUGH * now.currentTarget.clientWidth;
      letGo(now);
      if (isFar) done();
    },
  };
  const otherWay = button(".spoken", t("night.without_sliding"), done);
  return h(".slide", handlers, h("span.knob"), h("span", null, label), otherWay);
}

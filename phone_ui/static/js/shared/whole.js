// @ts-check
// Names and places whose words shrink to fit their column, since a broken word is hard to read.

import { h, isolated } from "./dom.js";

const SMALLEST = 0.5;

/** @type {WeakMap<Element, string>} What each was last measured with. */
const measured = new WeakMap();

/**
 * Text that `keepWhole` looks after.
 * @param {string} text
 */
export const whole = (text) => h("span.whole", null, isolated(text));

/**
 * A `drawn` hook for anything that holds `whole` text. Only a word that would be too small to read breaks.
 * @param {Element} parent
 */
export function keepWhole(parent) {
  for (const text of /** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(".whole > *"))) {
    const box = /** @type {HTMLElement} */ (text.parentElement);
    const { font, whiteSpace } = getComputedStyle(box);
    const now = [text.textContent, box.clientWidth, font, document.fonts.status].join();
    if (measured.get(box) === now) continue;
    measured.set(box, now);
    Object.assign(text.style, { fontSize: "", overflowWrap: "normal" });
    if (box.scrollWidth <= box.clientWidth) continue;
    const scale = Math.max(
      (0.97 * box.clientWidth) / box.scrollWidth,
      whiteSpace === "nowrap" ? 0 : SMALLEST,
    );
    Object.assign(text.style, { fontSize: `${scale}em`, overflowWrap: "anywhere" });
  }
}

// @ts-check
// The picture for a role, a side or a game. All of them came with the page.

import { h } from "./dom.js";

/**
 * @param {string | null} name Any name that has no drawing gets the plain one.
 */
export function emblem(name) {
  const drawn = document.getElementById(`emblem-${name}`) ? name : "other";
  const picture = h("use", { href: `#emblem-${drawn}` });
  return h("svg.emblem", { viewBox: "-32 -32 64 64", "aria-hidden": true }, picture);
}

// @ts-check
// The laptop as the screen in the middle: a phone's page in a frame, which hides the table while it is needed.
// It has a stream of its own, so the table screen's holds no secret.

import { h } from "../shared/dom.js";
import { PAGE } from "../shared/middle.js";
import { recall } from "../shared/storage.js";
import { t } from "../shared/words.js";

/** @typedef {{ stage: string, middle: import("../shared/middle.js").Middle | null }} View */

/** @param {View} view */
export const isInTheMiddle = ({ stage, middle }) => stage === "playing" && Boolean(middle?.on_laptop);

/** @param {View} view */
export const isLent = (view) => isInTheMiddle(view) && Boolean(view.middle?.needed);

/**
 * @param {View} view
 * @param {(press: KeyboardEvent) => void} pressKey The table's keys work in the frame too.
 */
export function middleFrame(view, pressKey) {
  /** @param {HTMLIFrameElement} frame */
  const drawn = (frame) => Object.assign(frame, { lent: { token: `middle:${recall("host-key")}`, page: PAGE } });
  /** @param {{ target: HTMLIFrameElement }} loading */
  const onload = ({ target }) => target.contentWindow?.addEventListener("keydown", pressKey);
  const props = { src: "/", title: t("middle.title"), "data-lent": isLent(view), drawn, onload };
  return isInTheMiddle(view) && h("iframe.middle", props);
}

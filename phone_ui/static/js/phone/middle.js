// @ts-check
// This page as the screen in the middle. Under its cover it is the phone of whoever has it.

import { slots } from "../shared/controls.js";
import { button, h, redraw } from "../shared/dom.js";
import { send } from "../shared/line.js";
import { borrowButton, iAm, PAGE, uncover } from "../shared/middle.js";
import { act } from "../shared/sheets.js";
import { t } from "../shared/words.js";
import { pad, padTiles } from "./pad.js";
import { ask, isOpen } from "./question.js";
import { slide } from "./slide.js";

/**
 * @typedef {object} View What the middle reads of a phone's view.
 * @property {import("../shared/middle.js").Middle | null} middle
 * @property {{ lifted_by: string | null } | null} cover Null on a phone of one's own.
 * @property {string} instruction
 * @property {boolean} eyes_closed
 * @property {boolean} paused
 * @property {boolean} secret
 * @property {boolean} reading
 * @property {object} me
 * @property {object | null} card
 * @property {object | null} question
 */

let isFresh = true;
/** Whether the reader has turned their card over, to wait out the rest of their time. */
let isFaceDown = false;

/**
 * What another loading of the page uncovered stays covered.
 * @template {View} Shown
 * @param {Shown} view
 * @returns {Shown}
 */
export function underCover(view) {
  const isForeign = view.cover?.lifted_by && view.cover.lifted_by !== PAGE;
  if (isForeign && isFresh) send({ do: "cover" });
  isFresh = false;
  isFaceDown &&= view.reading;
  if (!isForeign) return isFaceDown ? { ...view, card: null } : view;
  const blank = { card: null, backstage: null, question: null, reading: false, instruction: t("middle.covered") };
  return { ...view, ...blank, cover: { lifted_by: null }, me: { ...view.me, name: "", number: null } };
}

/**
 * What to draw in place of a phone's scene, or null.
 * @param {View} view
 */
export function inTheMiddle(view) {
  const { cover, middle } = view;
  if (!cover || !middle?.needed) return null;
  const instruction = h("p.instruction", { role: "status" }, view.instruction);
  if (view.eyes_closed) return [instruction, inTheDark(view, middle.next_up?.guest ?? null)];
  /** @param {object | null} [way] */
  const back = (way) => [instruction, h("section.cover.stack", null, h("span.lantern"), way)];
  if (!cover.lifted_by) return middle.next_up && back(iAm(middle.next_up, ".primary"));
  return (view.secret || view.reading) && !isOpen(view.question) ? back() : null;
}

/**
 * Always one frame of tiles, so that it is as bright whoever is awake, and whatever they are asked.
 * @param {View} view
 * @param {string | null} guest
 */
function inTheDark(view, guest) {
  const lift = slide(t("night.open"), () => uncover(guest));
  if (!view.cover?.lifted_by) return pad(view, t("night.if_called"), lift);
  return isOpen(view.question) ? ask(view, { filler: padTiles(view) }) : waiting(view);
}

/** @param {View} view */
function waiting(view) {
  const idle = button(".primary.confirm", t("middle.wait"), undefined, { disabled: true });
  return pad(view, t(view.question ? "ask.confirmed" : "night.nothing"), idle);
}

/** @param {View} view */
export function middleButtons(view) {
  const { cover, middle } = view;
  if (!cover || !middle) return null;
  const hide = button("", t("middle.cover"), () => act("cover"), { key: "cover" });
  const pause = slots(view, [view.paused ? "resume" : "pause"]);
  // A timed turn runs its length: cutting it short would show who had little to read.
  if (view.reading) return [button(".hold", t(isFaceDown ? "middle.show" : "middle.hide"), turnOver), pause];
  if (view.secret || view.eyes_closed) return pause;
  return cover.lifted_by ? hide : [borrowButton(middle), pause];
}

function turnOver() {
  isFaceDown = !isFaceDown;
  redraw();
}

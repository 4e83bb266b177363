// @ts-check
// While eyes are closed every living phone is asleep: it shows one pad, and no tap on it does anything.
// A slide wakes it until its owner confirms, or the game moves on.

import { controls } from "../shared/controls.js";
import { button, h, redraw } from "../shared/dom.js";
import { moment } from "../shared/guard.js";
import { clearOverlays, closeAllSheets } from "../shared/sheets.js";
import { t } from "../shared/words.js";
import { pad, padTiles } from "./pad.js";
import { ask, confirm, isOpen } from "./question.js";
import { slide } from "./slide.js";

/** In moments: sleepers tap on until they have heard "open your eyes", and a little longer. */
const DAWN = 12;
const AFTER_A_TAP = 4;

/**
 * @typedef {object} View What the night reads of a phone's view.
 * @property {string} step
 * @property {string} caption
 * @property {string} instruction
 * @property {boolean} eyes_closed
 * @property {boolean} paused
 * @property {boolean} covered
 * @property {object | null} relay
 * @property {{ playing: boolean, out: boolean }} me
 * @property {{ answered: boolean, picks: object[] } | null} question
 */

let dark = false;
let awake = false;
/** @type {Pick<View, "step" | "caption" | "paused"> | null} The call in which the owner last slid. */
let call = null;
let dawnEnds = 0;

export const isAsleep = () => (dark ? !awake : performance.now() < dawnEnds);

/** @param {View} view */
export function followNight(view) {
  const wasDark = dark;
  dark = view.eyes_closed && view.me.playing && !view.me.out && !view.covered;
  if (wasDark && !dark) linger(DAWN);
  if (!dark || call?.paused !== view.paused) call = null;
  else if (view.step === call.step || view.paused) call.caption = view.caption;
  else {
    awake = false;
    // Until the narrator speaks again it is the same call, so a seer reads her result with no second slide.
    if (view.caption !== call.caption) call = null;
    else if (view.question) call.step = view.step;
  }
  awake &&= call !== null;
  if (isAsleep()) (call ? closeAllSheets : clearOverlays)();
}

/** @param {number} moments */
function linger(moments) {
  dawnEnds = Math.max(dawnEnds, performance.now() + moments * moment());
  setTimeout(redraw, moments * moment() + 1);
}

addEventListener("pointerdown", () => !dark && isAsleep() && linger(AFTER_A_TAP));

/** @param {View} view */
function wake({ step, caption, paused }) {
  [awake, call, dawnEnds] = [true, { step, caption, paused }, 0];
  redraw();
}

function doze() {
  awake = false;
  redraw();
}

/**
 * The instruction and the frame under it, or null by day.
 * @param {View} view
 */
export function night(view) {
  if (!dark && !isAsleep()) return null;
  const words = !dark ? t("night.over") : call || view.paused ? view.instruction : t("night.asleep");
  return [h("p.instruction", { role: "status" }, words), awake ? waking(view) : sleeping(view)];
}

/** @param {View} view */
function waking(view) {
  if (isOpen(view.question)) return ask(view, { filler: padTiles(view), onConfirm: doze });
  const prompt = t(view.paused ? "pad.prompt" : "night.nothing");
  // Whoever taps this pad may have shut their eyes again, so any tap on it puts the phone to sleep.
  const sleep = button(".primary.confirm", t("night.sleep"), doze);
  return pad(view, prompt, [controls(view, ["pause", "resume"]), sleep], doze);
}

/**
 * Whoever has slid in this call still sees their question, and their pack's picks, but cannot touch it.
 * @param {View} view
 */
function sleeping(view) {
  const { question } = view;
  const open = () => wake(view);
  if (!call || !question) {
    const mayBeCalled = dark && !view.paused && !view.relay;
    return pad(view, t(mayBeCalled ? "night.if_called" : "night.for_buttons"), slide(t("night.open"), open));
  }
  if (!isOpen(question)) return pad(view, t("ask.confirmed"), slide(t("night.open"), open));
  const footer =
    question.picks.length > 0
      ? slide(t(question.answered ? "night.change" : "night.open"), open)
      : slide(t("night.read"), () => confirm(question, []));
  return ask(view, { filler: padTiles(view), footer });
}

// @ts-check
// A tap means what its owner saw. A control that has just appeared, moved, woken or changed its words
// rests for a moment, and so does one that was just tapped. While it rests it is `aria-disabled`.

const CONTROLS = "button, summary";
/** Controls that count every tap, however quick. */
const REPEATING = ".step, [data-repeats]";
/** A shift, or a finger's aim, is the same within this many pixels. */
const SLACK = 12;

/** @typedef {{ box: DOMRect, meaning: string }} Look */

/** @type {WeakMap<Element, Promise<unknown>>} */
const rests = new WeakMap();
/** @type {MouseEvent | null} The tap that is being handled right now. */
let handling = null;
let lastTapAt = -Infinity;
let distrusted = false;

/** How long a person needs to notice a change, in milliseconds. The style sheet says. */
export const moment = () => Number(getComputedStyle(document.documentElement).getPropertyValue("--moment"));

/**
 * Change the page, and rest every control that is no longer as it was.
 * What a tap itself brings about is expected, so then only the controls under that finger rest.
 * @param {() => void} change
 */
export function guarded(change) {
  const before = survey();
  for (const control of before.keys()) if (distrusted && !control.matches(REPEATING)) before.delete(control);
  distrusted = false;
  change();
  for (const [control, look] of survey()) {
    if (!isSame(before.get(control), look) && (!handling || isUnder(handling, look.box))) rest(control);
  }
}

/** The game has moved on, so at the next change even a control that looks the same means something new. */
export function distrustAll() {
  distrusted = true;
}

/**
 * Keep a control resting until its work is done, since on a slow link people tap again.
 * @param {Element | null} control
 * @param {unknown} work What its handler returned.
 */
export function awaitWork(control, work) {
  if (work instanceof Promise && control?.matches(CONTROLS) && !control.matches(REPEATING)) {
    restUntil(control, work.finally(noticed));
  }
}

const noticed = () => new Promise((resolve) => setTimeout(resolve, moment()));

/** @param {Element} control */
function rest(control) {
  if (moment() > 0) restUntil(control, noticed());
}

/**
 * @param {Element} control
 * @param {Promise<unknown>} end
 */
async function restUntil(control, end) {
  const all = Promise.allSettled([rests.get(control), end]);
  rests.set(control, all);
  control.setAttribute("aria-disabled", "true");
  await all;
  if (rests.get(control) === all) control.removeAttribute("aria-disabled");
}

/** @returns {Map<Element, Look>} The controls within reach: those of the topmost sheet, if one is open. */
function survey() {
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  const looks = new Map();
  for (const control of top.querySelectorAll(CONTROLS)) {
    const isOff = control.matches(":disabled") && !control.matches(REPEATING);
    if (isOff || control.closest("[inert], [data-stale]")) continue;
    const meaning = control.getAttribute("aria-label") ?? control.textContent;
    looks.set(control, { box: control.getBoundingClientRect(), meaning });
  }
  return looks;
}

/**
 * @param {Look | undefined} before
 * @param {Look} now
 */
const isSame = (before, { box, meaning }) =>
  before?.meaning === meaning && Math.hypot(before.box.x - box.x, before.box.y - box.y) <= SLACK;

/**
 * @param {MouseEvent} tap
 * @param {DOMRect} box
 */
const isUnder = ({ clientX: x, clientY: y }, { left, right, top, bottom }) =>
  x >= left - SLACK && x <= right + SLACK && y >= top - SLACK && y <= bottom + SLACK;

/**
 * Whether a press comes too soon to have been meant. A tap on a sheet itself is one on its backdrop.
 * @param {MouseEvent} press
 * @param {Element} control
 */
function isTooSoon(press, control) {
  if (press.detail > 1 && !control.matches(REPEATING)) return true;
  if (control.matches("dialog")) return press.timeStamp - lastTapAt < moment();
  return control.hasAttribute("aria-disabled");
}

/** @param {MouseEvent} press */
function admit(press) {
  const target = /** @type {Element} */ (press.target);
  const control = target.matches("dialog") ? target : target.closest(CONTROLS);
  if (!control) return;
  if (isTooSoon(press, control)) {
    press.preventDefault();
    press.stopPropagation();
  } else if (press.type === "click") {
    handling = press;
    lastTapAt = press.timeStamp;
    setTimeout(() => {
      handling = null;
    });
    if (control.matches(CONTROLS) && !control.matches(REPEATING)) rest(control);
  }
}

addEventListener("pointerdown", admit, { capture: true });
addEventListener("click", admit, { capture: true });

import { h, redraw } from "./dom.js";
import { line } from "./line.js";
import { t } from "./words.js";

let nextSecond = null;

/** The time left, counted down here between views from the laptop's own idea of now. */
export function clock(view) {
  clearTimeout(nextSecond);
  if (!view.clock) return view.paused && h(".clock", null, h("small", null, t("clock.paused")));
  const { total, ends } = view.clock;
  const now = view.now + (performance.now() - line.received) / 1000;
  const left = Math.max(0, ends === null ? view.clock.left : ends - now);
  if (ends !== null && left > 0) nextSecond = setTimeout(redraw, (left % 1) * 1000 + 20);
  const seconds = Math.ceil(left);
  return h(
    ".clock",
    { role: "timer", "aria-label": t("clock.left"), "--left": total ? Math.min(1, left / total) : 0 },
    `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`,
    view.paused && h("small", null, t("clock.paused")),
  );
}

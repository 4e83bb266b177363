// The drawer on the host's phone.

import { banners, ENDINGS, KEYS, opener, slots } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { rosterSheet } from "../shared/roster.js";
import { t } from "../shared/words.js";
import { voiceSwitch } from "./script.js";

export function hostSheet(view) {
  if (!view.me.host) return null;
  if (view.stage === "lobby") return rosterSheet(view);
  const over = view.stage === "over";
  const steering = slots(view, over ? ["skip", "undo"] : [...Object.keys(KEYS), "ballots", "close"]);
  const drawer = h(
    ".drawer.stack",
    null,
    h(".grid", null, steering, opener("roster.title", rosterSheet)),
    view.script && voiceSwitch(view),
    h(".grid.apart", null, slots(view, over ? ["lobby", "rematch"] : ENDINGS)),
  );
  return { title: t("control.host"), body: [drawer, banners(view)] };
}

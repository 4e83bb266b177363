// The drawer on the host's phone.

import { banners, ENDINGS, KEYS, slots } from "../shared/controls.js";
import { button, h } from "../shared/dom.js";
import { rosterSheet } from "../shared/roster.js";
import { openSheet } from "../shared/sheets.js";
import { t } from "../shared/words.js";

export function hostSheet(view) {
  if (!view.me.host) return null;
  if (view.stage === "lobby") return rosterSheet(view);
  const over = view.stage === "over";
  const steering = slots(view, over ? ["skip", "undo"] : [...Object.keys(KEYS), "ballots", "close"]);
  const players = button("", t("roster.title"), () => openSheet(rosterSheet));
  const drawer = h(
    ".drawer.stack",
    null,
    h(".grid", null, steering, players),
    h(".grid.apart", null, slots(view, over ? ["lobby", "rematch"] : ENDINGS)),
  );
  return { title: t("control.host"), body: [drawer, banners(view)] };
}

// The drawer on the host's phone.

import { banners, controls, KEYS } from "../shared/controls.js";
import { button, h } from "../shared/dom.js";
import { rosterSheet } from "../shared/roster.js";
import { openSheet } from "../shared/sheets.js";

export function hostSheet(view) {
  if (!view.me.host) return null;
  if (view.stage === "lobby") return rosterSheet(view);
  const players = button("", "Players", () => openSheet(rosterSheet));
  const body = [
    banners(view),
    h(".grid", null, controls(view, [...Object.keys(KEYS), "close", "ballots", "rematch", "lobby"])),
    h(".grid.apart", null, players, controls(view, ["redeal", "end"])),
  ];
  return { title: "Host", body };
}

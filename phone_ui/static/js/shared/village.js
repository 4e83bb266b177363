// The sky, and the seats under it: a house for each player, whose window goes dark when they are out.

import { h, isolated, spoken } from "./dom.js";
import { emblem } from "./emblems.js";
import { keepWhole, whole } from "./whole.js";
import { t } from "./words.js";

const LONG_NAME = 13;

/** Set the sky and the skyline. Before and after a game it is dusk. */
export function paintSky(view) {
  document.body.dataset.scenery = view?.scenery ?? "village";
  document.body.dataset.sky = view?.stage === "playing" ? view.board.mood : "dusk";
}

/** The houses in seat order. With `visit`, each is a button that calls it with the guest. */
export function houses(view, { visit } = {}) {
  const house = (seat) => {
    const parts = [
      h(
        seat.emblem ? "span.unmasked" : "span.house",
        null,
        seat.emblem && emblem(seat.emblem),
        spoken(t("seat.number")),
        h("span.number", null, seat.number),
      ),
      h(
        "span.nameplate",
        null,
        h("span.name", { "data-long": seat.name.length > LONG_NAME }, whole(seat.name)),
        h("small", null, whole(seatNotes(seat, view.stage).join(" · "))),
      ),
    ];
    return h(
      "li.seat",
      { key: seat.guest, "data-out": seat.out, "data-awaited": seat.awaited, "data-won": seat.won },
      visit
        ? h("button.home", { type: "button", onclick: () => visit(seat.guest) }, parts)
        : h(".home", null, parts),
    );
  };
  return h("ol.seats", { "aria-label": t("roster.title"), drawn: keepWhole }, view.seats.map(house));
}

/** A word for each of these flags that the seat has. */
export const standing = (seat, flags) => flags.filter((flag) => seat[flag]).map((flag) => t(`seat.${flag}`));

function seatNotes(seat, stage) {
  if (stage === "lobby") return standing(seat, ["host", "bot", "warning"]);
  const fate = standing(seat, stage === "playing" ? ["leaving", "out"] : ["won"]);
  return [...fate, seat.role, ...seat.badges, ...standing(seat, ["awaited"])].filter(Boolean);
}

export function bench(view) {
  const names = view.bench.filter(({ guest }) => guest !== view.narrator?.guest).map(({ name }) => isolated(name));
  return names.length > 0 && h("p.bench", null, t("seat.bench", { names }));
}

import { fit, h } from "../shared/dom.js";
import { editGuest } from "../shared/roster.js";
import { bench, houses } from "../shared/village.js";

const MOST_IN_ONE_ROW = 10;

/** The row of houses along the foot of the screen; a crowd gets smaller houses, five to a row. */
export function street(view) {
  const crowded = view.seats.length > MOST_IN_ONE_ROW;

  return h(
    "section.street",
    { "data-crowded": crowded, "--rows": Math.ceil(view.seats.length / 5) },
    h(
      ".frontage",
      { drawn: fit },
      view.seats.length > 0
        ? houses(view, editGuest)
        : h("p.vacant", null, "A window lights up for everyone who joins."),
    ),
    bench(view),
  );
}

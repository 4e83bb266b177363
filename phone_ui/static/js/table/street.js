import { fit, h } from "../shared/dom.js";
import { editGuest } from "../shared/roster.js";
import { bench, houses } from "../shared/village.js";

const MOST_IN_ONE_ROW = 10;

export const isCrowded = (view) => view.seats.length > MOST_IN_ONE_ROW;

/** The row of houses along the foot of the screen; a crowd gets smaller houses, five to a row. */
export function street(view) {
  return h(
    "section.street",
    {
      "aria-label": "The table",
      "data-crowded": isCrowded(view),
      "--rows": Math.ceil(view.seats.length / 5),
    },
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

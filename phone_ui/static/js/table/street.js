import { fit, h } from "../shared/dom.js";
import { editGuest } from "../shared/roster.js";
import { bench, houses } from "../shared/village.js";
import { keepWhole } from "../shared/whole.js";
import { t } from "../shared/words.js";

const MOST_IN_ONE_ROW = 10;
const MOST_LONG_IN_ONE_ROW = 7;
const SHORT_NAME = 11;
const THRONG = 21;

const hasLongName = ({ seats }) => seats.some(({ name }) => name.length > SHORT_NAME);

export const isCrowded = (view) =>
  view.seats.length > (hasLongName(view) ? MOST_LONG_IN_ONE_ROW : MOST_IN_ONE_ROW);

/** The row of houses along the foot of the screen; a crowd gets smaller houses, in several rows. */
export function street(view) {
  return h(
    "section.street",
    {
      "aria-label": t("screen.street"),
      "data-crowded": isCrowded(view),
      "data-throng": view.seats.length >= THRONG,
      "--columns": (hasLongName(view) ? 4 : 5) + (view.seats.length >= THRONG),
      drawn: keepWhole, // again, since fitting the row changes its names' size
    },
    h(
      ".frontage",
      { drawn: fit },
      view.seats.length > 0 ? houses(view, { visit: editGuest }) : h("p.vacant", null, t("screen.vacant")),
    ),
    bench(view),
  );
}

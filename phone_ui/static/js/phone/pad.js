// The sleepers' pad: something to tap during a secret step, laid out and lit like a real question.

import { button, h, redraw } from "../shared/dom.js";
import { send } from "../shared/line.js";
import { t } from "../shared/words.js";
import { questionFrame } from "./question.js";
import { blanks, tile, tiles } from "./tiles.js";

let lit = null;

const tap = (place) => () => {
  lit = place;
  send({ do: "tap" });
  redraw();
};

/** As many tiles as a choice among the other players would have. */
export function padTiles(view) {
  const count = Math.max(2, view.seats.filter((seat) => !seat.out).length - 1);
  return h(
    ".blanks",
    null,
    tiles(blanks(count), (word) => tile(word, lit === word.value, tap(word.value))),
  );
}

export const pad = (view, prompt, footer, onclick) =>
  questionFrame(".pad", { onclick }, prompt, padTiles(view), footer);

export const idlePad = (view) =>
  pad(view, t("pad.prompt"), button(".primary.confirm", t("pad.tap"), tap(null)));

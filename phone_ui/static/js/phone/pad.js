// The sleepers' pad: something to tap during a secret step, laid out and lit like a real question.

import { button, h, redraw } from "../shared/dom.js";
import { send } from "../shared/line.js";
import { questionFrame, rest, tile } from "./question.js";

const WORDS = ["Hush", "Still", "Quiet", "Shh", "Softly", "Easy", "Calm"];

let lit = null;

const tap = (place) => () => {
  lit = place;
  rest();
  send({ do: "tap" });
  redraw();
};

/** As many tiles as a choice among the other players would have. */
export function padTiles(view) {
  const count = Math.max(2, view.seats.filter((seat) => !seat.out).length - 1);
  const tiles = Array.from({ length: count }, (_, place) =>
    tile({ value: place, label: WORDS[place % WORDS.length], number: "·" }, lit === place, tap(place)),
  );
  return h(".choices.decoys", null, tiles);
}

export function pad(view) {
  const prompt = (!view.secret && view.caption) || "Nothing to choose. Any tile will do.";
  return questionFrame(".pad", null, prompt, padTiles(view), button(".primary.confirm", "Tap", tap(null)));
}

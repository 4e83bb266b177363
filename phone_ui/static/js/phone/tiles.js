// The things to tap. A question and the sleepers' pad are made of the same tiles.

import { button, h, isolated } from "../shared/dom.js";
import { keepWhole, whole } from "../shared/whole.js";
import { t } from "../shared/words.js";

const MANY = 12;
const NARROW_NAME = 7;
const WORDS = ["hush", "still", "quiet", "softly", "easy"].map((word) => t(`pad.${word}`));

/** Choices that mean nothing. */
export const blanks = (count) =>
  Array.from({ length: count }, (_, value) => ({ value, label: WORDS[value % WORDS.length], number: "·" }));

/**
 * `note` is a small second line, and `over` a name whose room the tile takes, whatever its own label needs.
 * A tile with no `press` looks like the rest, but cannot be chosen.
 */
export function tile({ value, label, number, note, over, crossed }, pressed, press) {
  const face = [
    number && h("span.number", null, number),
    h(
      "span.name",
      null,
      over && h("span.over", null, isolated(label)),
      whole(over ?? label),
      note && h("small", null, note),
    ),
  ];
  return button(".choice", face, press, {
    key: value,
    "aria-pressed": pressed,
    "data-crossed": crossed,
    disabled: !press,
  });
}

/** A long list goes three abreast where its labels allow, so that little of it is out of sight. */
export function tiles(choices, draw) {
  const narrow = choices.every(({ label, number, over = label }) => !number || over.length <= NARROW_NAME);
  const long = choices.length > MANY;
  return [
    long && !narrow && h("p.hint", null, t("ask.scroll", { count: choices.length })),
    h(".choices", { "data-dense": long && narrow, drawn: keepWhole }, choices.map(draw)),
  ];
}

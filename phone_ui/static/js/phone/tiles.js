// The things to tap. A question and the sleepers' pad are made of the same tiles.

import { button, h, isolated, longestWord } from "../shared/dom.js";

const MANY = 12;
const NARROW_NAME = 7;
const WORDS = ["Hush", "Still", "Quiet", "Shh", "Softly", "Easy", "Calm"];

/** Choices that mean nothing. */
export const blanks = (count) =>
  Array.from({ length: count }, (_, value) => ({ value, label: WORDS[value % WORDS.length], number: "·" }));

/** `note` is a small second line. A tile with no `press` looks like the rest, but cannot be chosen. */
export function tile({ value, label, number, note, crossed }, pressed, press) {
  const face = [
    number && h("span.number", null, number),
    h("span.name", { "--letters": longestWord(label) }, isolated(label), note && h("small", null, note)),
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
  const narrow = choices.every(({ label, number }) => !number || label.length <= NARROW_NAME);
  const long = choices.length > MANY;
  return [
    long && !narrow && h("p.hint", null, `Scroll to see all ${choices.length}.`),
    h(".choices", { "data-dense": long && narrow }, choices.map(draw)),
  ];
}

/** A pick's choices, dressed so that nobody can tell from across the table whose list it is. */
export function disguised(pick, { question, seats, me, board }) {
  const named = (name) => (name === me.name ? "you" : name);
  // Every tile has a second line, so that a partner's pick adds none.
  const noted = pick.choices.map((choice) => ({
    ...choice,
    note: choice.picked_by.length > 0 ? `▸ ${choice.picked_by.map(named).join(", ")}` : "· · · · ·",
  }));
  const living = seats.filter((seat) => !seat.out);
  const amongTheLiving = noted.every(({ number }) => living.some((seat) => seat.number === number));
  if (board.mood !== "night" || question.picks.length > 1) return noted;
  // A list of two cards, or one that left out its owner's partners, would be shorter than a neighbour's.
  const barred = (choice) => ({
    ...choice,
    value: `barred ${choice.value}`,
    note: "· · × · ·",
    barred: true,
  });
  if (!amongTheLiving) return [...noted, ...blanks(living.length - noted.length).map(barred)];
  return living.map(
    ({ number, name }) =>
      noted.find((choice) => choice.number === number) ?? barred({ value: number, label: name, number }),
  );
}

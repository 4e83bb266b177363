// Dressing a secret question, so that nobody can tell from across the table whose list it is.

import { t } from "../shared/words.js";

/** Every tile has a second line, so that a partner's pick, or what a potion does, adds none. */
export function noted(pick, { me }) {
  const named = (name) => (name === me.name ? t("ask.you") : name);
  const note = ({ picked_by: pickers }) =>
    pickers.length > 0 ? `▸ ${pickers.map(named).join(", ")}` : "· · · · ·";
  return pick.choices.map((choice) => ({ ...choice, pick, note: note(choice) }));
}

/** At night all of a question's picks as one tile for each living player, or null if they cannot be. */
export function asOneList(view) {
  const { question, seats, board } = view;
  if (!question.changeable || board.mood !== "night") return null;
  const offered = (filler) =>
    question.picks.filter((pick) => pick.filler === filler).flatMap((pick) => noted(pick, view));
  const real = offered(false).map((choice) => ({ ...choice, note: choice.pick.label ?? choice.note }));
  const choices = [...real, ...offered(true)];
  const living = seats.filter((seat) => !seat.out);
  // Options, such as a thief's cards, lie over the first few names.
  const options = real.filter(({ number }) => !number);
  const list = living.map(({ number, name }, place) =>
    place < options.length
      ? { ...options[place], number: "·", over: name }
      : (choices.find((choice) => choice.number === number) ?? barred(number, name)),
  );
  const isListed = ({ pick, value }) => list.some((choice) => choice.pick === pick && choice.value === value);
  return real.every(isListed) ? list : null;
}

const barred = (number, label) => ({ value: `barred ${number}`, label, number, note: "· · × · ·" });

// Whether the laptop is listening, how loud the room is, and what it understood.

import { button, h } from "../shared/dom.js";
import { act, openSheet } from "../shared/sheets.js";
import { soundSheet } from "./sound.js";

const STATES = { off: "Not listening", loading: "Getting ready to listen…", deaf: "Cannot hear" };
const EXPECTING = {
  command: "Listening",
  tally: "Listening for the count",
  count: "Listening for a number",
  confirm: "Listening for yes or no",
};

export function ears({ sound }) {
  const listening = sound.state === "listening";
  const problems = sound.problems.length;
  return h(
    ".ears",
    { "data-state": sound.state },
    h("span.level", { "--level": listening ? sound.level : 0 }),
    h(
      "p",
      null,
      listening ? EXPECTING[sound.expecting] : STATES[sound.state],
      listening && sound.engine && h("small", null, ` · ${sound.engine}`),
      h("b.understood", { role: "status" }, sound.understood && `Heard: ${sound.understood}`),
    ),
    problems > 0 && button(".danger", "Sound problem", () => openSheet(soundSheet)),
    sound.offer && button("", `Mishearing? Try ${sound.offer}`, () => act("tune", { engine: sound.offer })),
  );
}

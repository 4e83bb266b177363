// Whether the laptop is listening, how loud the room is, and what it understood.

import { button, h } from "../shared/dom.js";
import { openSheet } from "../shared/sheets.js";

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
    problems > 0 &&
      button(".danger", problems > 1 ? `${problems} sound problems` : "Sound problem", () =>
        openSheet(problemSheet),
      ),
  );
}

function problemSheet({ sound }) {
  const body = [
    sound.problems.map((text) => h("p.warning", null, text)),
    h(
      "p",
      null,
      "The game plays on regardless: every line is on this screen, and every command is a button.",
    ),
  ];
  return sound.problems.length > 0 && { title: "Sound", body };
}

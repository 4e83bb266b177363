// Whether the laptop is listening, how loud the room is, and what it understood.

import { button, h } from "../shared/dom.js";
import { act, openSheet } from "../shared/sheets.js";
import { t } from "../shared/words.js";
import { arrivalInFooter } from "./arrival.js";
import { soundSheet } from "./sound.js";

export const ears = (view) => [arrivalInFooter(view), hearing(view)];

function hearing({ sound, stage }) {
  const listening = sound.state === "listening";
  const engine = sound.offer;
  const which = stage === "lobby" ? sound.why : listening && sound.engine;
  return h(
    ".ears",
    { "data-state": sound.state },
    h("span.level", { "--level": listening ? sound.level : 0 }),
    h(
      "p",
      null,
      t(`screen.ears.${listening ? sound.expecting : sound.state}`),
      which && h("small", null, ` · ${which}`),
      h(
        "b.understood",
        { role: "status" },
        sound.understood && t("screen.ears.heard", { words: sound.understood }),
      ),
    ),
    sound.problems.length > 0 && button(".danger", t("screen.ears.problem"), () => openSheet(soundSheet)),
    engine && button("", t("screen.ears.offer", { engine }), () => act("tune", { engine })),
  );
}

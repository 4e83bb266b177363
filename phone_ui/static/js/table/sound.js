// The sound sheet: what is wrong, the narrator's voice, the microphone, and a check of both.

import { button, dropdown, h } from "../shared/dom.js";
import { languagePicker } from "../shared/language.js";
import { act } from "../shared/sheets.js";
import { t } from "../shared/words.js";
import { arrival } from "./arrival.js";

const say = (key, gaps) => t(`screen.sound.${key}`, gaps);
const tune = (name) => (value) => act("tune", { [name]: value });

export const tableLanguage = () => languagePicker(tune("language"));

function choice(name, values, tuning) {
  // Linux lists a device called "default", which would stand beside our own.
  const listed = values.filter((value) => value !== "default" || value === tuning[name]);
  const choices = listed.map((value) => ({ value, label: value }));
  // A device or a recogniser can go back to the default; a voice can only be replaced.
  if (name !== "voice" || tuning[name] === null) choices.unshift({ value: null, label: say("default") });
  return values.length > 0 && dropdown(say(name), choices, tuning[name], tune(name));
}

function slider(name, range, tuning) {
  const onchange = ({ target }) => tune(name)(target.valueAsNumber);
  const input = h("input", { type: "range", step: 0.05, ...range, value: tuning[name], onchange });
  return h("label.field", null, h("span", null, say(name)), input);
}

function pace({ paces, tuning }) {
  const values = [...new Set([...paces, tuning.pace])].sort();
  const choices = values.map((value) => ({ value, label: say("percent", { share: Math.round(100 * value) }) }));
  return dropdown(say("pace"), choices, tuning.pace, tune("pace"));
}

export function soundSheet({ sound, stage }) {
  const { tuning, check } = sound;
  const between = stage !== "playing";
  const speaking = h(
    "section",
    null,
    h("h3", null, say("speaking")),
    tableLanguage(),
    slider("volume", { min: 0, max: 1 }, tuning),
    pace(sound),
    choice("voice", sound.voices, tuning),
    choice("speaker", sound.speakers, tuning),
    between && button("", say("preview"), () => act("preview")),
    sound.hint && h("p.hint", null, sound.hint),
  );
  const hearing = h(
    "section",
    null,
    h("h3", null, say("hearing")),
    choice("microphone", sound.microphones, tuning),
    choice("engine", sound.engines, tuning),
    sound.why && h("p.hint", null, say("why", { why: sound.why })),
    h("span.level", { "--level": sound.level }),
    between && soundCheck(check),
  );
  const models = sound.arrival && h("section.across", null, arrival(sound.arrival));
  return { title: say("title"), wide: true, body: [problems(sound), models, hearing, speaking] };
}

const problems = ({ problems }) =>
  problems.length > 0 &&
  h(
    "section.across",
    null,
    problems.map((text) => h("p.warning", null, text)),
    h("p", null, say("regardless")),
  );

function soundCheck(check) {
  const running = Boolean(check) && !check.verdict;
  const trial = ({ words, understood, passed }) =>
    h(
      "li.name",
      null,
      say(passed ? "passed" : "failed", { words }),
      Object.entries(understood).map(([engine, text]) => h("small", null, say("heard", { engine, text }))),
    );
  return [
    h("ul", null, check?.trials.map(trial)),
    h("p.cue", { role: "status" }, check?.say ? say("cue", { words: check.say }) : check?.verdict),
    button(running ? "" : ".primary", say(running ? "stop" : "check"), () =>
      act("sound_check", { on: !running }),
    ),
  ];
}

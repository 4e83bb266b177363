// @ts-check
// A human narrator's page: what to read out, what to tap in, and every secret.

import { everyRole, theNight } from "../shared/backstage.js";
import { controls } from "../shared/controls.js";
import { button, h, isolated, redraw } from "../shared/dom.js";
import { act } from "../shared/sheets.js";
import { tally } from "../shared/tally.js";
import { t } from "../shared/words.js";
import { cardFace } from "./card.js";
import { ask } from "./question.js";
import { slide } from "./slide.js";

/** @typedef {{ number: number | null }} Choice */
/**
 * @typedef {object} Own
 * @property {string} stage
 * @property {string} step
 * @property {string} instruction
 * @property {{ picks: { choices: Choice[] }[] } | null} question
 * @property {object | null} tally
 * @property {Script} script
 */
/**
 * @typedef {object} Script
 * @property {string[]} lines
 * @property {{ names: string, text: string }[]} notes
 * @property {{ name: string, card: object }[]} cards
 * @property {boolean} can_go_on
 * @property {boolean} can_step_back
 * @property {boolean} speaks
 */
/** @typedef {Own & import("../shared/backstage.js").View} View */

/** @type {object | null} What is turned towards a player. It hides the whole page until the narrator slides. */
let shown = null;
/** Whose cards have been shown in this step. */
let seen = { step: "", names: new Set() };

/** @param {View} view */
export function script(view) {
  const { lines, notes, cards } = view.script;
  const secrets = view.backstage && [everyRole(view), theNight(view)];
  const toPassOn = [notes.map(note), cards.length > 0 && h(".grid", null, cardButtons(view))];
  return [
    h("section.script", { "aria-live": "polite" }, lines.map(paragraph)),
    h("p.instruction", { role: "status" }, view.instruction),
    view.question
      ? ask(withRoles(view), { context: [toPassOn, secrets] })
      : h("section.asking", null, tally(view), toPassOn, secrets, !view.tally && goOn(view)),
  ];
}

/** @param {string} line */
const paragraph = (line) => h("p", null, line);

/** @param {View} view */
function goOn(view) {
  const next = button(".primary.confirm", t("human.next"), () => act("go_on"), {
    disabled: !view.script.can_go_on,
  });
  const resume = controls(view, ["resume"]);
  return h(".row.confirming", null, resume.length > 0 ? resume : next);
}

/**
 * Each name to tap says who that is.
 * @param {View} view
 */
function withRoles(view) {
  const { question, backstage } = view;
  if (!question || !backstage) return view;
  /** @param {Choice} choice */
  const named = (choice) => ({ ...choice, note: choice.number && backstage.seats[choice.number - 1]?.role });
  const picks = question.picks.map((pick) => ({ ...pick, choices: pick.choices.map(named) }));
  return { ...view, question: { ...question, picks } };
}

/** @param {object} face */
function show(face) {
  shown = face;
  redraw();
}

/** @param {Script["notes"][number]} told */
function note({ names, text }) {
  const turn = () => show(h("article.card.told", null, paragraph(text)));
  const words = h("div", null, h("small", null, t("human.for", { names: isolated(names) })), paragraph(text));
  return h(".plate.note", { key: names }, words, button("", t("human.show"), turn));
}

/** @param {View} view */
function cardButtons({ step, script: { cards } }) {
  if (seen.step !== step) seen = { step, names: new Set() };
  return cards.map(({ name, card }) => {
    const turn = () => {
      seen.names.add(name);
      show(cardFace(card, true));
    };
    const label = h("span", null, t("human.card_of", { name: isolated(name) }));
    return button(".choice", label, turn, { key: name, "aria-pressed": seen.names.has(name) });
  });
}

/** While a player is shown something, nothing else is in the page, and no stray tap brings it back. */
export function turnedToAPlayer() {
  const back = () => {
    shown = null;
    redraw();
  };
  return shown && h("main.turned", null, shown, h(".row", null, slide(t("human.take_back"), back)));
}

/** @param {View} view */
export const stepBack = ({ stage, script }) =>
  stage !== "lobby" && button("", t("human.back"), () => act("step_back"), { disabled: !script.can_step_back });

/** @param {View} view */
export const voiceSwitch = ({ script: { speaks } }) =>
  button(".choice", t("human.speaks"), () => act("speak", { on: !speaks }), { "aria-pressed": speaks });

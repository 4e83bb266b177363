// A question: select, then confirm.

import { button, fit, h, redraw } from "../shared/dom.js";
import { send } from "../shared/line.js";
import { crossedOut } from "../shared/panels.js";
import { act } from "../shared/sheets.js";
import { asOneList, noted } from "./disguise.js";
import { tile, tiles } from "./tiles.js";

/** What has been selected here for the open question; the laptop hears of it on confirm, or as a draft. */
let mine = { about: null };

/** Start afresh whenever the question changes, closes or is reopened. */
export function follow({ deal, question }) {
  const about = question && [deal, question.id, question.answered && !question.changeable].join();
  if (mine.about === about) return;
  mine = { about, picks: { ...question?.draft }, untucked: null, sending: false, changed: false };
}

export const isOpen = (question) => Boolean(question) && (!question.answered || question.changeable);

const selected = (pick) => mine.picks[pick.field] ?? [];

const isAgreeing = (question) => question.answered && !mine.changed;

const identity = (question) => ({
  key: question.id,
  "data-id": question.id,
  "data-agreeing": isAgreeing(question),
});

function select(question, pick, value) {
  const before = selected(pick);
  let after = [...before, value].slice(-pick.most);
  if (before.includes(value)) {
    if (pick.least === 1 && pick.most === 1) return; // a choice that has to be made can only be replaced
    after = before.filter((other) => other !== value);
  }
  mine.picks[pick.field] = after;
  mine.changed = true;
  if (question.changeable) send({ do: "draft", question: question.id, picks: { ...mine.picks } });
  redraw();
}

async function confirm(question, picks) {
  const asked = mine;
  asked.sending = true;
  redraw();
  const answer = Object.fromEntries(picks.map((pick) => [pick.field, selected(pick)]));
  const taken = await act("answer", { question: question.id, picks: answer });
  asked.sending = false;
  if (taken) Object.assign(asked, { changed: false, untucked: null });
  redraw();
}

/** Tiles for choices that each name their `pick`. One with none only fills a place. */
function choiceTiles(view, choices) {
  const crossed = crossedOut(view);
  const draw = ({ pick, ...choice }) =>
    tile(
      { ...choice, crossed: crossed.includes(choice.label) },
      Boolean(pick) && selected(pick).includes(choice.value),
      pick && (() => select(view.question, pick, choice.value)),
    );
  return tiles(choices, draw);
}

const group = (key, least, label, ...children) =>
  h(".pick", { key, "data-least": least, role: "group", "aria-label": label }, children);

function choices(view, pick) {
  const { question } = view;
  const { field, label, least, most } = pick;
  const amount = least === most ? most : `${least > 0 ? `${least} to` : "up to"} ${most}`;
  const plain = pick.choices.map((choice) => ({ ...choice, pick }));
  return group(
    field,
    least,
    label ?? question.prompt,
    label && h("h3", null, label),
    most > 1 && h("p.hint", null, `Choose ${amount}: ${selected(pick).length} so far`),
    choiceTiles(view, question.changeable ? noted(pick, view) : plain),
  );
}

function allChoices(view) {
  const { picks, prompt } = view.question;
  const list = asOneList(view);
  if (!list) return picks.map((pick) => choices(view, pick));
  const least = picks.reduce((sum, pick) => sum + pick.least, 0);
  return group("all", least, prompt, choiceTiles(view, list));
}

function confirmButton(question, picks) {
  const fewest = (pick) => (question.tucked ? Math.min(Math.max(pick.least, 1), pick.most) : pick.least);
  const complete = picks.every((pick) => selected(pick).length >= fewest(pick));
  const passing = complete && picks.length > 0 && picks.every((pick) => selected(pick).length === 0);
  const agreeing = isAgreeing(question);
  const label = agreeing ? "✓ Confirmed" : passing && !question.tucked ? "Pass" : question.confirm;
  return button(".primary.confirm", label, () => confirm(question, picks), {
    disabled: !complete || agreeing || mine.sending,
    "aria-busy": mine.sending,
    "data-passing": passing,
  });
}

/** The frame that a question and the sleepers' pad share, so that one cannot be told from the other. */
export const questionFrame = (selector, props, prompt, body, ...buttons) =>
  h(
    `section.asking${selector}`,
    props,
    h("h2.prompt", { "aria-live": "polite", drawn: fit }, h("span", null, prompt)),
    body,
    h(".row.confirming", null, buttons),
  );

/** The open question. `filler` stands where the choices would, if it has none; `context` goes under them. */
export function ask(view, { filler, context }) {
  const { question } = view;
  if (question.tucked) return tucked(view);
  const { prompt, picks } = question;
  const body = picks.length > 0 ? [allChoices(view), context] : filler;
  return questionFrame(".question", identity(question), prompt, body, confirmButton(question, picks));
}

function tucked(view) {
  const { question } = view;
  const untuck = (field) => () => {
    Object.assign(mine, { untucked: field, picks: {} });
    redraw();
  };
  const pick = question.picks.find(({ field }) => field === mine.untucked);
  if (!pick) {
    const folds = question.picks.map(({ field, label }) => button("", label, untuck(field)));
    return h(".row.tucked", { role: "group", "aria-label": question.prompt }, folds);
  }
  const buttons = [button("", "Cancel", untuck(null)), confirmButton(question, [pick])];
  return questionFrame(".question", identity(question), question.prompt, choices(view, pick), buttons);
}

/** What was answered, unless a neighbour must not see it. */
export function answered({ hidden, picks, draft }) {
  const labels = picks.flatMap((pick) =>
    pick.choices.filter(({ value }) => draft[pick.field]?.includes(value)).map(({ label }) => label),
  );
  return !hidden && labels.length > 0 && h("p.answered", null, `✓ You chose ${labels.join(", ")}.`);
}

// A question: select, then confirm.

import { button, fit, h, redraw } from "../shared/dom.js";
import { send } from "../shared/line.js";
import { crossedOut } from "../shared/panels.js";
import { act, complain } from "../shared/sheets.js";
import { t } from "../shared/words.js";
import { asOneList, noted } from "./disguise.js";
import { tile, tiles } from "./tiles.js";

/** What has been selected here for the open question; the laptop hears of it as a draft, which counts. */
let mine = { about: null };

/** Start afresh whenever the question changes, closes or is reopened. */
export function follow({ deal, question }) {
  const about = question && [deal, question.id, question.answered && !question.changeable].join();
  if (mine.about === about) return;
  mine = { about, picks: { ...question?.draft }, untucked: null, sending: false, changed: false };
}

export const isOpen = (question) => Boolean(question) && (!question.answered || question.changeable);

const selected = (pick) => mine.picks[pick.field] ?? [];

const ticked = (picks, values) =>
  picks.flatMap((pick) => pick.choices.filter(({ value }) => values[pick.field]?.includes(value)));

const isAgreeing = (question) => question.confirmed && !mine.changed;

const identity = (question) => ({
  key: question.id,
  "data-id": question.id,
  "aria-busy": mine.sending,
  "data-agreeing": isAgreeing(question),
});

async function select(question, pick, value) {
  const before = selected(pick);
  let after = [...before, value].slice(-pick.most);
  if (before.includes(value)) {
    if (pick.least === 1 && pick.most === 1) return; // a choice that has to be made can only be replaced
    after = before.filter((other) => other !== value);
  }
  mine.picks[pick.field] = after;
  mine.changed = true;
  redraw();
  if (question.tucked || question.parcel) return;
  const asked = mine;
  const { error } = await send({ do: "draft", question: question.id, picks: { ...mine.picks } });
  if (!error || asked !== mine) return;
  mine = { about: null }; // a tick that the laptop never got would not count, so it goes
  complain(error);
}

export async function confirm(question, picks) {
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
  const amount = least === most ? "ask.exactly" : least > 0 ? "ask.between" : "ask.up_to";
  const plain = pick.choices.map((choice) => ({ ...choice, pick }));
  return group(
    field,
    least,
    label ?? question.prompt,
    label && h("h3", null, label),
    most > 1 && h("p.hint", null, t(amount, { least, most, chosen: selected(pick).length })),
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

function confirmButton(question, picks, onConfirm = () => {}) {
  const fewest = (pick) => (question.tucked ? Math.min(Math.max(pick.least, 1), pick.most) : pick.least);
  const complete = picks.every((pick) => selected(pick).length >= fewest(pick));
  const passing = complete && picks.length > 0 && picks.every((pick) => selected(pick).length === 0);
  const agreeing = isAgreeing(question);
  const label = agreeing
    ? t("ask.confirmed")
    : passing && !question.tucked
      ? t("ask.pass")
      : question.confirm;
  const press = () => {
    confirm(question, picks);
    onConfirm();
  };
  return button(".primary.confirm", label, press, {
    disabled: !complete || agreeing || mine.sending,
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
export function ask(view, parts) {
  const { filler, context, footer, onConfirm } = parts;
  const { question } = view;
  if (question.tucked) return tucked(view);
  const { prompt, picks } = question;
  const body = picks.length > 0 ? [allChoices(view), context] : filler;
  // A hint takes the prompt's place, so that it moves no tile and a neighbour sees nothing new.
  const hints = ticked(picks, mine.picks).map(({ hint }) => hint);
  const buttons = footer ?? confirmButton(question, picks, onConfirm);
  return questionFrame(".question", identity(question), hints.find(Boolean) ?? prompt, body, buttons);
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
  const buttons = [button("", t("sheet.cancel"), untuck(null)), confirmButton(question, [pick])];
  return questionFrame(".question", identity(question), question.prompt, choices(view, pick), buttons);
}

/** What was answered, unless a neighbour must not see it. */
export function answered({ hidden, picks, draft }) {
  const choices = ticked(picks, draft).map(({ label }) => label);
  return !hidden && choices.length > 0 && h("p.answered", null, t("ask.chose", { choices }));
}

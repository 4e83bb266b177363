// The middle of the phone, before, during and after a game.

import { controls, start } from "../shared/controls.js";
import { button, field, fit, form, h } from "../shared/dom.js";
import { anotherGameButton, scoreboard } from "../shared/evening.js";
import { panels } from "../shared/panels.js";
import { blurb, deckSummary, gamePicker, setupSheet } from "../shared/setup.js";
import { act, closeSheet, openSheet } from "../shared/sheets.js";
import { remember } from "../shared/storage.js";
import { tally } from "../shared/tally.js";
import { bench, houses } from "../shared/village.js";
import { cardBack } from "./card.js";
import { pad, padTiles } from "./pad.js";
import { answered, ask, follow, isOpen } from "./question.js";
import { cover, coverButton, sharedWin, shareSheet } from "./sharing.js";

export function scene(view) {
  follow(view);
  const instruction = h("p.instruction", { role: "status" }, view.instruction);
  return { lobby, playing: inPlay, over }[view.stage](view, instruction);
}

function lobby(view, instruction) {
  const { guest, playing } = view.me;
  const setUp = button("", "Roles and options", () => openSheet(setupSheet));
  return [
    instruction,
    view.me.host
      ? h("section.stack.hosting", null, gamePicker(view), deckSummary(view), setUp, start(view))
      : h("section.plate.stack", null, blurb(view), deckSummary(view)),
    players(view),
    scoreboard(view),
    h(
      ".row",
      null,
      button(".small", "Share this phone", () => openSheet(shareSheet)),
      button(".small", "Change my name", () => openSheet(nameSheet)),
      button(".small", playing ? "Sit this one out" : "Deal me in", () =>
        act("sit_out", { guest, out: playing }),
      ),
    ),
  ];
}

function nameSheet({ stage, me }) {
  const rename = async ({ name }) => {
    if (!(await act("rename", { guest: me.guest, name }))) return;
    remember("name", name.trim());
    closeSheet();
  };
  const input = field("Your name", { name: "name", value: me.name, dir: "auto" });
  const body = form(".stack", rename, input, h("button.primary", null, "Save"));
  return stage === "lobby" && { title: "Change my name", body };
}

function inPlay(view, instruction) {
  const { question, me } = view;
  if (view.covered) return [instruction, tally(view), cover(view), caption(view)];
  const alive = me.playing && !me.out;
  // Every living phone holds one frame of tiles and nothing else, so a blind tap can never show a card.
  const hushed = view.secret || view.board.mood === "night";
  if (hushed && (alive || (isOpen(question) && !question.optional))) {
    // By day everyone is asked alike, so there is nothing for blank tiles to hide.
    const dark = view.board.mood === "night";
    return [
      subtitle(view),
      instruction,
      coverButton(view),
      isOpen(question) ? ask(view, { filler: dark && padTiles(view) }) : dark && pad(view),
    ];
  }
  const board = panels(view, { phone: true });
  // Between rounds, the results are what there is to look at before tapping on.
  const onlyResults = board.length > 0 && view.board.panels.every(({ kind }) => kind === "table");
  const boardIsInQuestion =
    isOpen(question) && !question.tucked && (question.picks.length > 0 || onlyResults);
  const idle = alive && !isOpen(question) && !view.tally && (board.length === 0 || view.reading);
  const busy = Boolean(view.tally) || isOpen(question);
  return [
    busy && subtitle(view),
    instruction,
    coverButton(view),
    me.host && h(".row.nudges", null, controls(view, ["resume"])),
    question &&
      (isOpen(question)
        ? ask(view, { filler: onlyResults ? board : view.card && cardBack(), context: board })
        : answered(question)),
    tally(view),
    !busy && caption(view),
    idle && view.card && cardBack(),
    !boardIsInQuestion && board,
    players(view),
    story(view, !alive),
  ];
}

function over(view, instruction) {
  return [
    h("h2.outcome", null, view.outcome),
    sharedWin(view) || instruction,
    h(".row", null, controls(view, ["lobby"]), anotherGameButton(view), controls(view, ["rematch"])),
    players(view),
    panels(view, { phone: true }),
    scoreboard(view),
    story(view, false),
  ];
}

const caption = (view) => h("p.caption", null, view.caption);

/** The caption while there is something to tap: in sight however far they scroll, and never moving a tile. */
const subtitle = (view) => h(".subtitle", { drawn: fit }, h("p", null, view.caption));

const players = (view) =>
  h("section.players", null, h("h2", null, "At the table"), houses(view), bench(view));

function story(view, open) {
  const lines = view.story.map((text) => h("li", null, text)).reverse();
  const summary = h("summary", null, "The story so far, latest first");
  return lines.length > 0 && h("details.story", { open }, summary, h("ul", null, lines));
}

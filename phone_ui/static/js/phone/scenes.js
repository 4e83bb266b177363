// The middle of the phone, before, during and after a game.

import { controls, opener, start } from "../shared/controls.js";
import { fit, h } from "../shared/dom.js";
import { anotherGameButton, scoreboard } from "../shared/evening.js";
import { narratedBy } from "../shared/narrator.js";
import { panels } from "../shared/panels.js";
import { blurb, deckSummary, gamePicker, setupSheet } from "../shared/setup.js";
import { tally } from "../shared/tally.js";
import { bench, houses } from "../shared/village.js";
import { wayPicker } from "../shared/way.js";
import { t } from "../shared/words.js";
import { cardBack } from "./card.js";
import { inTheMiddle } from "./middle.js";
import { night } from "./night.js";
import { idlePad, padTiles } from "./pad.js";
import { answered, ask, follow, isOpen } from "./question.js";
import { script, voiceSwitch } from "./script.js";
import { cover, coverButton, ownSeats, shareButton, sharedWin } from "./sharing.js";

export function scene(view) {
  follow(view);
  const isTelling = view.script && (view.stage === "playing" || view.script.can_go_on);
  if (isTelling) return script(view);
  const instead = night(view) ?? inTheMiddle(view);
  if (instead) return [subtitle(view), instead];
  const instruction = h("p.instruction", { role: "status" }, view.instruction);
  return { lobby, playing: inPlay, over }[view.stage](view, instruction);
}

function lobby(view, instruction) {
  const setUp = opener("phone.set_up", setupSheet);
  const choices = [gamePicker(view), wayPicker(view)];
  return [
    instruction,
    view.script ? voiceSwitch(view) : [narratedBy(view), !view.cover && shareButton()],
    view.me.host
      ? h("section.stack.hosting", null, choices, deckSummary(view), h(".row.starting", null, setUp, start(view)))
      : h("section.plate.stack", null, blurb(view), deckSummary(view)),
    players(view),
    scoreboard(view),
    ownSeats(view),
  ];
}

function inPlay(view, instruction) {
  const { question, me } = view;
  if (view.covered) return [instruction, tally(view), cover(view), caption(view)];
  const alive = me.playing && !me.out;
  // Every living phone holds one frame of tiles and nothing else.
  const hushed = view.secret || view.board.mood === "night";
  if (hushed && (alive || (isOpen(question) && !question.optional))) {
    // By day everyone is asked alike, so there is nothing for blank tiles to hide.
    const dark = view.board.mood === "night";
    return [
      subtitle(view),
      instruction,
      coverButton(view),
      isOpen(question) ? ask(view, { filler: dark && padTiles(view) }) : dark && idlePad(view),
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
    me.host && h(".row", null, controls(view, ["resume"])),
    question &&
      (isOpen(question)
        ? ask(view, { filler: onlyResults ? board : view.card && cardBack(), context: board })
        : answered(question)),
    tally(view),
    !busy && caption(view),
    idle && view.card && cardBack(),
    !boardIsInQuestion && board,
    players(view),
    !me.playing && ownSeats(view),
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
    ownSeats(view),
  ];
}

const caption = (view) => h("p.caption", null, view.caption);

/** The caption while there is something to tap: in sight however far they scroll, and never moving a tile. */
const subtitle = (view) => h(".subtitle", { drawn: fit }, h("p", null, view.caption));

const players = (view) =>
  h("section.players", null, h("h2", null, t("phone.players")), houses(view), bench(view));

function story(view, open) {
  const lines = view.story.map((text) => h("li", null, text)).reverse();
  const summary = h("summary", null, t("phone.story"));
  return lines.length > 0 && h("details.story", { open }, summary, h("ul", null, lines));
}

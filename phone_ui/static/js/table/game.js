// The table screen during a game and at its end.

import { clock } from "../shared/clock.js";
import { banners, ENDINGS, opener, slots } from "../shared/controls.js";
import { fit, h } from "../shared/dom.js";
import { anotherGameButton, scoresButton } from "../shared/evening.js";
import { guideSheet } from "../shared/guide.js";
import { borrowButton, devicePicker } from "../shared/middle.js";
import { hasHuman, narratedBy, narratorPicker } from "../shared/narrator.js";
import { panels } from "../shared/panels.js";
import { rosterSheet } from "../shared/roster.js";
import { tally } from "../shared/tally.js";
import { t } from "../shared/words.js";
import { digest } from "./digest.js";
import { ears } from "./ears.js";
import { lateInvitation, playHere } from "./invite.js";
import { isInTheMiddle } from "./middle.js";
import { soundSheet } from "./sound.js";
import { isCrowded, street } from "./street.js";

const IN_PLAY = [
  "close",
  "ballots",
  "vote",
  "skip",
  "more_time",
  "time",
  "undo",
  "repeat",
  "pause",
  "resume",
];
const AT_THE_END = ["skip", "undo", "lobby", "rematch"];

export function game(view) {
  const over = view.stage === "over";
  const board = view.tally ? [tally(view)] : [...arranged(panels(view, { phone: false })), ...digest(view)];
  // A crowd's tally needs the street's room, and names the candidates anyway.
  const streetFits = !(view.tally && isCrowded(view));
  return [
    h(
      "header.heading",
      null,
      h(".orb"),
      h(
        ".phase",
        { drawn: fit },
        h("p", null, view.title),
        h("h1", null, (over && view.outcome) || view.board.phase || t("screen.welcome")),
      ),
      clock(view),
      lateInvitation(view),
    ),
    h(
      "main.stage",
      { "data-busy": board.length > 0 },
      banners(view),
      h(
        ".telling",
        { drawn: fit },
        h("p.caption", { "aria-live": "polite" }, view.caption !== view.outcome && view.caption),
      ),
      board.length > 0 && h(".board", { drawn: fit, tabindex: 0 }, board),
    ),
    streetFits && street(view),
    h(
      "footer",
      null,
      hasHuman(view) ? narratedBy(view) : ears(view),
      h(
        "nav.row",
        null,
        over && board.length > 0 && opener("screen.recap", recapSheet),
        isInTheMiddle(view) && borrowButton(view.middle),
        scoresButton(view),
        anotherGameButton(view),
        slots(view, over ? AT_THE_END : IN_PLAY, { withKeys: true }),
        opener("screen.rules", guideSheet),
        opener("screen.more", moreSheet),
      ),
    ),
  ];
}

/** Tracks are short and wide, so they share one column and leave the rest to the others. */
function arranged(drawn) {
  const tracks = drawn.filter((panel) => panel.props["data-kind"] === "track");
  const others = drawn.filter((panel) => !tracks.includes(panel));
  return tracks.length > 0 ? [h(".tracks", null, tracks), ...others] : others;
}

/** The last board with the whole screen to itself, since a long game's outgrows its place. */
const recapSheet = (view) =>
  view.stage === "over" && {
    title: view.outcome,
    body: h(".recap.stack", null, panels(view, { phone: false })),
  };

function moreSheet(view) {
  const body = [
    h(
      ".grid",
      null,
      opener("roster.title", rosterSheet),
      opener("screen.sound.title", soundSheet),
      playHere(view),
      devicePicker(view),
      narratorPicker(view),
    ),
    view.stage === "playing" && h(".grid.apart", null, slots(view, ENDINGS)),
  ];
  return view.stage !== "lobby" && { title: t("control.host"), body };
}

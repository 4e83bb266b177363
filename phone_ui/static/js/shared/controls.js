// The host's commands as buttons, and the banners that tell the whole table what the host is doing.

import { button, h, isolated } from "./dom.js";
import { act, askFirst } from "./sheets.js";

/** The commands that can also be spoken, each with its key on the table screen. */
export const KEYS = {
  pause: "P",
  resume: "C",
  skip: "S",
  repeat: "R",
  time: "T",
  more_time: "M",
  vote: "V",
  undo: "U",
};

const LABELS = {
  pause: "Pause",
  resume: "Continue",
  skip: "Skip",
  repeat: "Repeat",
  time: "Time",
  more_time: "More time",
  vote: "Vote now",
  undo: "Undo",
  close: "Go on without them",
  ballots: "Vote by phone",
  rematch: "Play again",
  lobby: "Back to the lobby",
  redeal: "Deal again",
  end: "End the game",
};

const CONSEQUENCES = {
  redeal: "This game is dropped, and everyone gets a new card.",
  end: "The game stops here for everyone, with no winner.",
};

const LEADING = ["resume", "rematch"];

/** Buttons for those of `names` that this viewer may use now. */
export function controls(view, names, { withKeys = false } = {}) {
  const control = (name) => {
    const label = LABELS[name];
    const run = () => act(name);
    const press = name in CONSEQUENCES ? () => askFirst(`${label}?`, CONSEQUENCES[name], label, run) : run;
    const key = withKeys && KEYS[name];
    const face = [label, key && h("kbd", { "aria-hidden": true }, key)];
    return button(LEADING.includes(name) ? ".primary" : "", face, press, {
      key: name,
      "aria-keyshortcuts": key || null,
    });
  };
  return names.filter((name) => view.controls.includes(name)).map(control);
}

/** Start, with the reason why not and anything the host should think twice about. */
export function start(view) {
  const disabled = Boolean(view.problem) || !view.controls.includes("start");
  // Every evening begins with too few, which is nobody's mistake.
  const missing = view.games.find(({ chosen }) => chosen).least - view.seats.length;
  const problem =
    missing > 0
      ? `${view.title} needs ${missing}${view.seats.length > 0 ? " more" : ""} ${missing === 1 ? "player" : "players"}. Bots can fill seats.`
      : view.problem;
  return [
    problem && h("p.problem", { role: "status" }, problem),
    view.warnings.map((warning) => h("p.warning", null, warning)),
    button(".primary.start", `Start ${view.title}`, () => act("start"), { disabled }),
  ];
}

export function banners(view) {
  const hosting = !view.me || view.me.host;
  const banner = (key, text, ...answers) =>
    h(".banner", { key, role: "status" }, h("p", null, text), h(".row", null, answers));
  const settleUndo = (yes) => () => act("confirm_undo", { yes });
  return [
    view.notice && banner("notice", view.notice),
    view.undo &&
      banner(
        "undo",
        view.undo,
        hosting && [button("", "Keep it", settleUndo(false)), button("", "Take it back", settleUndo(true))],
      ),
    view.lined_up && banner("line-up", ...lineUp(view, hosting)),
    view.hand_over && banner("hand-over", ...handOver(view, hosting)),
  ];
}

function lineUp({ lined_up: linedUp, me }, hosting) {
  const waiting = me?.playing && !linedUp.includes(me.guest);
  return [
    `Go round the table clockwise, each tapping in turn. ${linedUp.length} so far.`,
    waiting && button(".primary", "I’m next", () => act("next_seat")),
    hosting && button("", "Stop", () => act("line_up", { on: false })),
  ];
}

function handOver({ hand_over: { guest, name, stage }, me }, hosting) {
  const mine = me?.guest === guest;
  const open = stage === "open";
  return [
    mine
      ? "Your seat is being moved to another phone."
      : [
          isolated(name),
          open ? " can now scan the code on a new phone." : "’s seat is moving to a new phone.",
        ],
    mine && button("", "Keep my seat", () => act("keep_seat"), { key: "keep" }),
    open &&
      !mine &&
      me &&
      !me.playing &&
      button("", `I am ${name}`, () => act("claim_seat"), { key: "claim" }),
    hosting && button("", "Cancel", () => act("hand_over", { guest: null }), { key: "cancel" }),
  ];
}

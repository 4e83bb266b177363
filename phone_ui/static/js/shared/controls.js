// The host's commands as buttons, and the banners that tell the whole table what the host is doing.

import { button, h, isolated, redraw } from "./dom.js";
import { floor } from "./floor.js";
import { act, askFirst, closeAllSheets, openSheet } from "./sheets.js";
import { t } from "./words.js";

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

/** The commands that cut a round or a game short, which are kept apart from the rest. */
export const ENDINGS = ["redeal_round", "finish", "redeal", "end"];

const LEADING = ["resume", "rematch"];
const DEALING = ["rematch", "redeal"];

/** Give a command, by button or by key. One that has a cost, or that would be refused, asks first. */
export function command(view, name) {
  const label = t(`control.${name}`);
  const title = t("control.sure", { label });
  const cost = view.costs[name];
  // The game goes on behind the question, which must not outlive what it was about.
  const holds = (now) => now.costs[name] === cost && (name !== "close" || now.step === view.step);
  const mend = (now) => now.controls.includes(name) && now.misfit && { title, body: misfit(now, cost) };
  if (view.misfit && DEALING.includes(name)) openSheet(mend);
  else if (cost) askFirst(title, cost, label, () => carryOut(name), holds);
  else return act(name);
}

/** Send a command whose effect is to be seen on the page itself. */
export function carryOut(name, details) {
  closeAllSheets();
  redraw();
  return act(name, details);
}

const misfit = (view, cost) => [
  h("p.problem", null, view.misfit.problem),
  cost && h("p", null, cost),
  offers(view),
];

const offers = ({ misfit }) =>
  misfit?.offers.map((offer) =>
    button("", t("control.and_start", offer), () => carryOut(offer.do), { key: offer.do }),
  );

/** A button for each of `names`. One that does not apply is disabled, so that none takes another's place. */
export function slots(view, names, { withKeys = false } = {}) {
  return names.map((name) => {
    const key = withKeys && KEYS[name];
    const face = [t(`control.${name}`), key && h("kbd", { "aria-hidden": true }, key)];
    return button(LEADING.includes(name) ? ".primary" : "", face, () => command(view, name), {
      key: name,
      disabled: !view.controls.includes(name),
      "aria-keyshortcuts": key || null,
    });
  });
}

/** Buttons for those of `names` that this viewer may use now. */
export const controls = (view, names) => slots(view, names).filter(({ props }) => !props.disabled);

/** A button that says the line `key`, and opens `sheet`. */
export const opener = (key, sheet) => button("", t(key), () => openSheet(sheet), { key });

/** Start, with the reason why not and anything the host should think twice about. */
export function start(view) {
  const disabled = Boolean(view.problem) || !view.controls.includes("start");
  // Every evening begins with too few, which is nobody's mistake.
  const missing = view.games.find(({ chosen }) => chosen).least - view.seats.length;
  const tooFew = view.seats.length > 0 ? "control.needs_more" : "control.needs";
  const problem = missing > 0 ? t(tooFew, { game: view.title, missing }) : view.problem;
  return [
    problem && h("p.problem", { role: "status" }, problem),
    view.warnings.map((warning) => h("p.warning", null, warning)),
    h(".row.offers", null, offers(view)),
    button(".primary.start", t("control.start", { game: view.title }), () => act("start"), { disabled }),
  ];
}

export function banners(view) {
  const hosting = !view.me || view.me.host;
  const banner = (key, text, ...answers) =>
    h(".banner", { key, role: "status" }, h("p", null, text), h(".row", null, answers));
  const undo = [
    answer("keep", "confirm_undo", { yes: false }),
    answer("undo", "confirm_undo", { yes: true }),
  ];
  const claim = ({ guest, name }) =>
    banner(
      guest,
      t("banner.claimed", { name: isolated(name) }),
      answer("refuse", "refuse_claim", { guest }),
      answer("allow", "hand_over", { guest }),
    );
  return [
    view.notice && banner("notice", view.notice),
    floor(view),
    view.undo && banner("undo", view.undo, hosting && undo),
    view.starting && banner("starting", view.starting, hosting && answer("cancel", "pause")),
    view.lined_up && banner("line-up", ...lineUp(view, hosting)),
    view.hand_over && banner("hand-over", ...handOver(view, hosting)),
    // One seat moves at a time, and never on the tap of a host whose eyes are shut.
    hosting && !view.hand_over && !(view.me && view.eyes_closed) && view.claims.slice(0, 1).map(claim),
  ];
}

const answer = (key, name, details) => button("", t(`banner.${key}`), () => act(name, details), { key });

function lineUp({ lined_up: linedUp, me }, hosting) {
  return [
    t("banner.line_up", { count: linedUp.length }),
    me?.playing &&
      !linedUp.includes(me.guest) &&
      button(".primary", t("banner.next"), () => act("next_seat")),
    hosting && answer("cancel", "line_up", { on: false, cancel: true }),
    hosting && answer("finish", "line_up", { on: false }),
  ];
}

function handOver({ hand_over: { name, stage }, me }, hosting) {
  const gaps = { name: isolated(name) };
  const label = t("banner.claim", { name });
  const holds = (now) => now.me.may_claim;
  const claim = () => askFirst(label, me.may_claim, label, () => act("claim_seat"), holds);
  return [
    t(me?.may_keep ? "banner.leaving_here" : `banner.${stage}`, gaps),
    me?.may_keep && answer("keep_seat", "keep_seat"),
    me?.may_claim && button("", label, claim, { key: "claim" }),
    hosting && answer("cancel", "hand_over", { guest: null }),
  ];
}

// The host's choices before a game: which game, its deck and its options.

import { button, dropdown, h, isolated } from "./dom.js";
import { emblem } from "./emblems.js";
import { fileField } from "./files.js";
import { act } from "./sheets.js";
import { shelves } from "./shelves.js";
import { t } from "./words.js";

export const gameBox = ({ title, least, most }, press, props) =>
  button(".game", [h("b", null, title), h("small", null, t("setup.players", { least, most }))], press, props);

export function gamePicker(view) {
  const box = (game) =>
    gameBox(game, () => act("game", { name: game.name }), { "aria-pressed": game.chosen });
  return h(".games", { role: "group", "aria-label": t("setup.game") }, view.games.map(box));
}

export const blurb = (view) => h("p.blurb", null, view.games.find((game) => game.chosen)?.blurb);

/** Who will be in the game: its deck, or in a game without one, its line-up in words. */
export function deckSummary(view) {
  const dealt = view.deck.filter((role) => role.count > 0);
  const chip = ({ role, title, count }) =>
    h("li.chip", null, emblem(role), title, count > 1 && h("b", null, ` ×${count}`));
  const names = [...new Set([view.setup_name, view.upload?.filename])].filter(Boolean).map(isolated);
  return [
    names.length > 0 && h("p.in-use", null, t("setup.using", { names })),
    lineUp(view),
    dealt.length > 0 && h("ul.chips", { "aria-label": t("setup.deck") }, dealt.map(chip)),
  ];
}

export const lineUp = (view) => view.line_up && h("p.line-up", null, view.line_up);

export function setupSheet(view, made) {
  if (view.stage !== "lobby") return null;
  const others = view.options.filter((each) => !each.picks_deck || view.deck.length === 0);
  const options = h(
    "section",
    null,
    made,
    h("h3", null, t("guide.options")),
    lineUp(view),
    others.map(option),
    upload(view),
  );
  return {
    title: t("setup.title", { game: view.title }),
    wide: view.deck.length > 0,
    body: [deckEditor(view), options],
  };
}

const option = ({ name, label, value, choices }) =>
  dropdown(label, choices, value, (chosen) => act("option", { name, value: chosen }));

function deckEditor(view) {
  if (view.deck.length === 0) return null;
  const cards = view.deck.reduce((sum, role) => sum + role.count, 0);
  const reset = button(".small", t("setup.suggested"), () => act("deck", { deck: null }), {
    disabled: !view.deck_edited,
  });
  return h(
    "section.deck",
    null,
    h(
      "header",
      null,
      h("h3", { "aria-live": "polite" }, t("setup.cards", { cards, size: view.deck_size })),
      reset,
    ),
    view.options.filter((each) => each.picks_deck).map(option),
    view.balance && h("p.balance", { "--lean": view.balance.lean }, view.balance.label),
    // On a phone the long list starts folded, or the options would be a long way down.
    h(
      "details",
      { open: !view.me },
      h("summary", null, t("setup.choose")),
      shelves(view),
    ),
    [view.problem, ...view.warnings].map((text) => text && h("p.warning", { role: "status" }, text)),
  );
}

function upload({ upload }) {
  const putAway = () => act("upload", { filename: null });
  return (
    upload && [
      fileField(upload.label, (file) => act("upload", file)),
      upload.filename && button(".small", t("setup.put_away", { filename: upload.filename }), putAway),
    ]
  );
}

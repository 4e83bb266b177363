// The host's choices before a game: which game, its deck and its options.

import { button, dropdown, h, isolated } from "./dom.js";
import { fileField } from "./files.js";
import { act } from "./sheets.js";
import { t } from "./words.js";

export function gamePicker(view) {
  const game = ({ name, title, least, most, chosen }) =>
    button(
      ".game",
      [h("b", null, title), h("small", null, `${least}–${most} players`)],
      () => act("game", { name }),
      {
        key: name,
        "aria-pressed": chosen,
      },
    );
  return h(".games", { role: "group", "aria-label": "Game" }, view.games.map(game));
}

export const blurb = (view) => h("p.blurb", null, view.games.find((game) => game.chosen)?.blurb);

/** Who will be in the game: its deck, or in a game without one, its line-up in words. */
export function deckSummary(view) {
  const dealt = view.deck.filter((role) => role.count > 0);
  const chip = ({ title, count }) => h("li.chip", null, title, count > 1 && h("b", null, ` ×${count}`));
  const names = [...new Set([view.setup_name, view.upload?.filename])].filter(Boolean).map(isolated);
  return [
    names.length > 0 && h("p.in-use", null, t("setup.using", { names })),
    lineUp(view),
    dealt.length > 0 && h("ul.chips", { "aria-label": "Roles in the deck" }, dealt.map(chip)),
  ];
}

export const lineUp = (view) => view.line_up && h("p.line-up", null, view.line_up);

export function setupSheet(view) {
  if (view.stage !== "lobby") return null;
  const others = view.options.filter((each) => !each.picks_deck || view.deck.length === 0);
  const options = h(
    "section",
    null,
    h("h3", null, "Options"),
    lineUp(view),
    others.map(option),
    upload(view),
  );
  return { title: `Set up ${view.title}`, wide: view.deck.length > 0, body: [deckEditor(view), options] };
}

const option = ({ name, label, value, choices }) =>
  dropdown(label, choices, value, (chosen) => act("option", { name, value: chosen }));

function deckEditor(view) {
  if (view.deck.length === 0) return null;
  const cards = view.deck.reduce((sum, role) => sum + role.count, 0);
  const row = ({ role, title, text, count, most }) => {
    const step = (sign, by, words) =>
      button(".step", sign, () => act("add_card", { role, by }), {
        "aria-label": `${words} ${title}`,
        disabled: by < 0 ? count === 0 : count >= (most ?? Infinity),
      });
    return h(
      "li",
      { key: role, "data-counted": count > 0 },
      h("details.name", null, h("summary", null, title), h("small", null, text)),
      step("−", -1, "One fewer"),
      h("b.count", null, count),
      step("+", 1, "One more"),
    );
  };
  const reset = button(".small", "Use suggested", () => act("deck", { deck: null }), {
    disabled: !view.deck_edited,
  });
  return h(
    "section.deck",
    null,
    h("header", null, h("h3", { "aria-live": "polite" }, `${cards} of ${view.deck_size} cards`), reset),
    view.options.filter((each) => each.picks_deck).map(option),
    balance(view),
    // On a phone the long list starts folded, or the options would be a long way down.
    h(
      "details",
      { open: !view.me },
      h("summary", null, "Choose the cards yourself"),
      h("ul", null, view.deck.map(row)),
    ),
    [view.problem, ...view.warnings].map((text) => text && h("p.warning", { role: "status" }, text)),
  );
}

function balance({ balance }) {
  return balance && h("p.balance", { "--lean": balance.lean }, balance.label);
}

function upload({ upload }) {
  const putAway = () => act("upload", { filename: null });
  return (
    upload && [
      fileField(upload.label, (file) => act("upload", file)),
      upload.filename && button(".small", `Stop using ${upload.filename}`, putAway),
    ]
  );
}

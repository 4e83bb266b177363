// The host's choices before a game: which game, its deck and its options.

import { button, dropdown, h } from "./dom.js";
import { act, complain } from "./sheets.js";

const UPLOAD_BYTES = 200_000; // only spares a phone from reading a film; the laptop has the real limit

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

export function deckSummary(view) {
  const dealt = view.deck.filter((role) => role.count > 0);
  const chip = ({ title, count }) => h("li.chip", null, title, count > 1 && h("b", null, ` ×${count}`));
  return dealt.length > 0 && h("ul.chips", { "aria-label": "Roles in the deck" }, dealt.map(chip));
}

export function setupSheet(view) {
  if (view.stage !== "lobby") return null;
  const option = ({ name, label, value, choices }) =>
    dropdown(label, choices, value, (chosen) => act("option", { name, value: chosen }));
  const options = h("section", null, h("h3", null, "Options"), view.options.map(option), upload(view));
  return { title: `Set up ${view.title}`, wide: view.deck.length > 0, body: [deckEditor(view), options] };
}

function deckEditor(view) {
  if (view.deck.length === 0) return null;
  const counts = Object.fromEntries(
    view.deck.filter((role) => role.count).map((role) => [role.role, role.count]),
  );
  const cards = view.deck.reduce((sum, role) => sum + role.count, 0);
  const row = ({ role, title, text, count, most }) => {
    const step = (sign, to, words) =>
      button(".step", sign, () => act("deck", { deck: { ...counts, [role]: to } }), {
        "aria-label": `${words} ${title}`,
        disabled: to < 0 || (to > count && to > (most ?? Infinity)),
      });
    return h(
      "li",
      { key: role, "data-counted": count > 0 },
      h("details.name", null, h("summary", null, title), h("small", null, text)),
      step("−", count - 1, "One fewer"),
      h("b.count", null, count),
      step("+", count + 1, "One more"),
    );
  };
  const reset = button(".small", "Use suggested", () => act("deck", { deck: null }), {
    disabled: !view.deck_edited,
  });
  return h(
    "section.deck",
    null,
    h("header", null, h("h3", { "aria-live": "polite" }, `${cards} of ${view.deck_size} cards`), reset),
    h("ul", null, view.deck.map(row)),
    [view.problem, ...view.warnings].map((text) => text && h("p.warning", { role: "status" }, text)),
  );
}

function upload({ upload }) {
  if (!upload) return null;
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    if (file.size > UPLOAD_BYTES) complain(`${file.name} is too large.`);
    else await act("upload", { filename: file.name, text: await readText(file) });
    target.value = ""; // so that the same file, mended, can be chosen again
  };
  return [
    h("label.field", null, h("span", null, upload.label), h("input", { type: "file", onchange })),
    upload.filename &&
      button(".small", `Stop using ${upload.filename}`, () => act("upload", { filename: null })),
  ];
}

/** Notepad's "Unicode" is UTF-16, which only its byte order mark gives away. */
async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

// The host's sheets for the guests: seat order for all, and everything about one.

import { button, field, form, h, isolated } from "./dom.js";
import { act, askFirst, closeAllSheets, closeSheet, openSheet } from "./sheets.js";

export function rosterSheet(view) {
  const inLobby = view.stage === "lobby";
  const row = (guest, place) => {
    const move = (arrow, to, words) =>
      inLobby &&
      guest.number &&
      button(".step", arrow, () => act("move", { guest: guest.guest, to }), {
        "aria-label": `Move ${guest.name} ${words}`,
        disabled: to < 0 || to >= view.seats.length,
      });
    return h(
      "li",
      { key: guest.guest },
      guest.number && h("span.number", null, guest.number),
      h("span.name", null, isolated(guest.name), h("small", null, standing(guest))),
      move("↑", place - 1, "up"),
      move("↓", place + 1, "down"),
      button(".small", "Edit", () => editGuest(guest.guest), { "aria-label": `Edit ${guest.name}` }),
    );
  };
  const body = [
    inLobby && [
      h("p.hint", null, "Put everyone in the order they sit, clockwise."),
      button("", "Let them tap in turn", lineUp),
    ],
    h("ul.roster", null, [...view.seats, ...view.bench].map(row)),
    h(
      ".row",
      null,
      inLobby && addBot(),
      button("", view.locked ? "Unlock the table" : "Lock the table", () =>
        act("lock", { locked: !view.locked }),
      ),
    ),
    h("p.hint", null, view.locked ? "Nobody new can join." : "Anyone with the code can join."),
  ];
  return { title: "Players", body };
}

function lineUp() {
  closeAllSheets();
  act("line_up", { on: true });
}

export const addBot = () => button("", "Add a bot", () => act("add_bot"));

function standing(guest) {
  if (!guest.number) return guest.sitting_out ? "sitting out" : "waiting for the next game";
  return [
    guest.host && "host",
    guest.bot && "bot",
    guest.shares_phone && "shares a phone",
    guest.out && "out",
    guest.warning,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function editGuest(id) {
  openSheet((view) => {
    const guest = [...view.seats, ...view.bench].find((other) => other.guest === id);
    return guest && { title: guest.name, body: [names(guest), h(".row", null, guestActions(view, guest))] };
  });
}

function names({ guest, name, number, alias, pronunciation, warning }) {
  const save = async (typed) => {
    if (typed.name !== name && !(await act("rename", { guest, name: typed.name }))) return;
    const respelled =
      number && (typed.alias !== (alias ?? "") || typed.pronunciation !== (pronunciation ?? ""));
    if (respelled && !(await act("alias", { guest, alias: typed.alias, pronunciation: typed.pronunciation })))
      return;
    closeSheet();
  };
  return form(
    ".stack",
    save,
    warning && h("p.warning", null, warning),
    field("Name", { name: "name", value: name, dir: "auto" }),
    number && [
      field("The laptop listens for", {
        name: "alias",
        value: alias,
        placeholder: "a nickname, if it mishears",
      }),
      field("The laptop says", {
        name: "pronunciation",
        value: pronunciation,
        placeholder: "such as shiv-awn",
      }),
    ],
    h("button.primary", null, "Save"),
  );
}

function guestActions(view, { guest, name, number, bot, host, sitting_out: sittingOut }) {
  const inGame = view.stage === "playing" && Boolean(number);
  const consequence = inGame
    ? "They leave this game for good, and it goes on without them."
    : "They can scan again.";
  const remove = () => askFirst(`Remove ${name}?`, consequence, "Remove", () => act("remove", { guest }));
  const handOver = () => {
    closeAllSheets();
    act("hand_over", { guest });
  };
  return [
    !view.me && !bot && !host && button("", "Make host", () => act("host", { guest }), { key: "host" }),
    view.stage === "lobby" &&
      !bot &&
      button("", sittingOut ? "Deal in" : "Sit out", () => act("sit_out", { guest, out: !sittingOut }), {
        key: "sit",
      }),
    inGame && !bot && button("", "Move to a new phone", handOver, { key: "hand-over" }),
    button(".danger", "Remove", remove),
  ];
}

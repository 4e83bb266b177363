// The host's sheets for the guests: seat order for all, and everything about one.

import { carryOut } from "./controls.js";
import { button, field, form, h, isolated } from "./dom.js";
import { act, askFirst, closeSheet, openSheet } from "./sheets.js";
import { standing } from "./village.js";
import { t } from "./words.js";

export function rosterSheet(view) {
  const inLobby = view.stage === "lobby";
  const row = (guest, place) => {
    const move = (arrow, to, words) =>
      button(".step", arrow, () => act("move", { guest: guest.guest, to }), {
        "aria-label": t(words, guest),
        disabled: to < 0 || to >= view.seats.length,
      });
    const benched = guest.sitting_out ? "seat.sitting_out" : "seat.watching";
    const notes = guest.number
      ? [...standing(guest, ["host", "bot", "shares_phone", "no_phone", "out", "leaving"]), guest.warning]
      : [t(guest.guest === view.narrator?.guest ? "human.narrator" : benched)];
    return h(
      "li",
      { key: guest.guest },
      guest.number && h("span.number", null, guest.number),
      h("span.name", null, isolated(guest.name), h("small", null, notes.filter(Boolean).join(" · "))),
      inLobby && guest.number && [move("↑", place - 1, "roster.up"), move("↓", place + 1, "roster.down")],
      button(".small", t("roster.edit"), () => editGuest(guest.guest), {
        "aria-label": t("roster.edit_guest", guest),
      }),
    );
  };
  const lock = () => act("lock", { locked: !view.locked });
  const body = [
    inLobby && [
      h("p.hint", null, t("roster.order")),
      button("", t("roster.line_up"), () => carryOut("line_up", { on: true })),
    ],
    h("ul.roster", null, everyone(view).map(row)),
    h(".row", null, inLobby && addBot(), button("", t(view.locked ? "roster.unlock" : "roster.lock"), lock)),
    h("p.hint", null, t(view.locked ? "roster.locked" : "roster.unlocked")),
  ];
  return { title: t("roster.title"), body };
}

export const addBot = () => button("", t("roster.add_bot"), () => act("add_bot"));

const everyone = (view) => [...view.seats, ...view.bench];

export function editGuest(id) {
  openSheet((view) => {
    const guest = everyone(view).find((other) => other.guest === id);
    return guest && { title: guest.name, body: [names(guest), h(".row", null, guestActions(view, guest))] };
  });
}

function names({ guest, name, alias, pronunciation, warning }) {
  const save = async ({ name: newName, ...typed }) => {
    if (newName !== name && !(await act("rename", { guest, name: newName }))) return;
    const respelled = typed.alias !== alias || typed.pronunciation !== pronunciation;
    if (!respelled || (await act("alias", { guest, ...typed }))) closeSheet();
  };
  const spelling = ([key, value]) =>
    field(t(`roster.${key}`), { name: key, value, placeholder: t(`roster.${key}_hint`) });
  return form(
    ".stack",
    save,
    warning && h("p.warning", null, warning),
    field(t("roster.name"), { name: "name", value: name, dir: "auto" }),
    Object.entries({ alias, pronunciation }).map(spelling),
    h("button.primary", null, t("roster.save")),
  );
}

function guestActions(view, listed) {
  const { guest, name, bot, host, sitting_out: sittingOut, leaving, removal } = listed;
  const action = (key, press, props) => button("", t(`roster.${key}`), press, { key, ...props });
  const sitOut = () => act("sit_out", { guest, out: !sittingOut });
  // What it costs may change behind the question, as others go out.
  const holds = (now) => everyone(now).some((each) => each.guest === guest && each.removal === removal);
  const remove = () => {
    closeSheet();
    act("remove", { guest });
  };
  const ask = () => askFirst(t("roster.remove_sure", { name }), removal, t("roster.remove"), remove, holds);
  return [
    !bot && [
      !view.me && !listed.no_phone && action("host", () => act("host", { guest }), { disabled: host }),
      view.stage === "lobby" && action(sittingOut ? "deal_in" : "sit_out", sitOut),
      action("hand_over", () => carryOut("hand_over", { guest })),
    ],
    button(".danger", t("roster.remove"), ask, { disabled: leaving }),
  ];
}

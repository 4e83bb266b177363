// A phone shared by several guests, passed between them behind a cover.

import { button, field, form, h, isolated } from "../shared/dom.js";
import { act, closeSheet } from "../shared/sheets.js";

export function shareSheet({ stage }) {
  const share = async ({ name }) => (await act("share", { name })) && closeSheet();
  const body = form(
    ".stack",
    share,
    h("p", null, "A friend with no phone can play on this one. You pass it between you."),
    field("Their name", { name: "name", dir: "auto" }),
    h("button.primary", null, "Give them a seat"),
  );
  return stage === "lobby" && { title: "Share this phone", body };
}

/** Whom the header names: the one holding the phone, or else everyone on it. */
export function owners({ me, sharing, passing, covered }) {
  if (sharing.length === 0 || (passing && !covered))
    return [isolated(me.name), me.number && ` · seat ${me.number}`];
  return sharing.map(({ name }, place) => [place > 0 && ", ", isolated(name)]);
}

export function cover({ sharing }) {
  const next = sharing.find(({ wanted }) => wanted);
  const take = (sharer) => {
    const label = [
      "I am ",
      isolated(sharer.name),
      sharer.wanted && h("small", null, sharer === next ? "Your turn" : "Your turn next"),
    ];
    return button(sharer === next ? ".primary" : "", label, () => act("hold", { guest: sharer.guest }), {
      key: sharer.guest,
    });
  };
  return h("section.cover.stack", null, h("span.lantern"), sharing.map(take));
}

export const coverButton = ({ passing }) =>
  passing && button("", "Cover, and pass it on", () => act("hold", { guest: null }), { key: "cover" });

/** "You won" will not do on a phone whose players may have been on different sides. */
export function sharedWin({ sharing, seats }) {
  const winners = seats.filter((seat) => seat.won && sharing.some(({ guest }) => guest === seat.guest));
  const names = winners.map(({ name }, place) => [place > 0 && " and ", isolated(name)]);
  return names.length > 0 && h("p.instruction", { role: "status" }, names, " won!");
}

// A phone's own guests: what they may do about their seats, and the cover behind which they pass it on.

import { button, field, form, h, isolated, redraw } from "../shared/dom.js";
import { act, askFirst, closeAllSheets, openSheet } from "../shared/sheets.js";
import { remember } from "../shared/storage.js";
import { t } from "../shared/words.js";

/** Who has said "I am" on this very page. */
let holder = null;
/** Whether the phone has been passed around since then, and so could be in anyone's hands. */
let wasPassed = false;

export const shareButton = () =>
  button(".small", t("own.share"), () => openSheet(shareSheet), { key: "share" });

function nameForm(label, value, verb, send) {
  const submit = async ({ name }) => {
    if (await send(name)) closeAllSheets();
    redraw();
  };
  return form(
    ".stack",
    submit,
    field(label, { name: "name", value, dir: "auto" }),
    h("button.primary", null, verb),
  );
}

function shareSheet({ stage }) {
  const share = nameForm(t("own.their_name"), null, t("own.give_seat"), (name) => act("share", { name }));
  return stage === "lobby" && { title: t("own.share"), body: [h("p", null, t("own.why_share")), share] };
}

/** A row of buttons for each guest on this phone. On a shared one, each says whom it is for. */
export function ownSeats({ stage, me, sharing, seats, cover }) {
  if (cover) return null;
  const alone = sharing.length === 0;
  const row = ({ guest, name }) => {
    const say = (verb) => t(`own.${alone ? "alone" : "shared"}.${verb}`, { name });
    const offer = (verb, press) => button(".small", say(verb), press, { key: verb });
    const rename = async (typed) => {
      const taken = await act("rename", { guest, name: typed });
      if (taken && alone) remember("name", typed.trim());
      return taken;
    };
    const borrowed = [h("p.hint", null, t("own.borrowed", { name: isolated(name) })), shareButton()];
    const body = [nameForm(t("own.your_name"), name, t("own.save"), rename), borrowed];
    const out = seats.some((seat) => seat.guest === guest);
    const leave = () => act("remove", { guest });
    return h(
      ".row.own",
      { key: guest },
      stage === "lobby" && [
        offer("rename", () => openSheet((now) => now.stage === "lobby" && { title: say("rename"), body })),
        offer(out ? "sit_out" : "deal_in", () => act("sit_out", { guest, out })),
      ],
      offer("leave", () => askFirst(say("leave"), t("own.leaving", { name }), say("leave"), leave)),
    );
  };
  return (alone ? [me] : sharing).map(row);
}

/** Whom the header names: the one holding the phone, or else everyone on it. */
export function owners({ me, sharing, passing, covered }) {
  if (sharing.length === 0 || (passing && !covered))
    return me.number ? t("phone.seated", { name: isolated(me.name), number: me.number }) : isolated(me.name);
  return sharing.map(({ name }, place) => [place > 0 && ", ", isolated(name)]);
}

/** A seat that was not opened on this page stays behind the cover: after a reload, or as the last one left. */
export function behindCover(view) {
  const { passing, covered, stage, me } = view;
  wasPassed = passing || (wasPassed && stage === "playing");
  if (!wasPassed || covered || (passing && me.guest === holder)) return view;
  const sharing = passing ? view.sharing : [{ guest: me.guest, name: me.name, wanted: false }];
  const secrets = { card: null, backstage: null, question: null };
  return { ...view, ...secrets, sharing, covered: true, instruction: t("own.covered") };
}

function hold(guest) {
  [holder, wasPassed] = [guest, false];
  redraw();
  return act("hold", { guest });
}

export function cover({ sharing }) {
  const next = sharing.find(({ wanted }) => wanted);
  const take = (sharer) => {
    const label = [
      t("own.i_am", { name: isolated(sharer.name) }),
      sharer.wanted && h("small", null, t(sharer === next ? "own.turn" : "own.turn_next")),
    ];
    return button(sharer === next ? ".primary" : "", label, () => hold(sharer.guest), { key: sharer.guest });
  };
  return h("section.cover.stack", null, h("span.lantern"), sharing.map(take));
}

export const coverButton = ({ passing }) =>
  passing && button("", t("own.cover"), () => hold(null), { key: "cover" });

/** "You won" will not do on a phone whose players may have been on different sides. */
export function sharedWin({ sharing, seats }) {
  const winners = seats.filter((seat) => seat.won && sharing.some(({ guest }) => guest === seat.guest));
  const names = winners.map(({ name }) => isolated(name));
  return names.length > 0 && h("p.instruction", { role: "status" }, t("own.won", { names }));
}

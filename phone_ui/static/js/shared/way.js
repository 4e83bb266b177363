// @ts-check
// The host's choice of how the table plays, and the names of those who have no phone.

import { button, field, form, h, redraw } from "./dom.js";
import { act } from "./sheets.js";
import { t } from "./words.js";

/** @typedef {{ name: string, label: string, on: boolean }} Way */
/** @typedef {{ ways: Way[] }} View */

/** Whether a way was turned on here just now, so that the names are the next thing to type. */
let wantsNames = false;
/** How many lists were taken. Each gets an empty field for the next. */
let taken = 0;

/** @param {View} view */
export function wayPicker({ ways }) {
  const chosen = ways.filter(({ on }) => on);
  const onlyPhones = () => Promise.all(chosen.map(({ name }) => act("way", { name, on: false })));
  /** @param {Way} way */
  const toggle = ({ name, label, on }) => {
    const turn = () => {
      wantsNames = !on;
      return act("way", { name, on: !on });
    };
    return button("", label, turn, { key: name, "aria-pressed": on });
  };
  const phones = button("", t("way.phones"), onlyPhones, { "aria-pressed": chosen.length === 0 });
  const group = h(".ways", { role: "group", "aria-label": t("way.title") }, phones, ways.map(toggle));
  return [group, chosen.length > 0 && names()];
}

function names() {
  /** @param {{ names: string }} typed */
  const add = async (typed) => {
    if (!(await act("add_players", typed))) return;
    [taken, wantsNames] = [taken + 1, true];
    redraw();
  };
  /** @param {HTMLInputElement} input */
  const drawn = (input) => {
    if (wantsNames) input.focus();
    wantsNames = false;
  };
  const typing = { name: "names", key: taken, dir: "auto", spellcheck: "false", autocapitalize: "words" };
  return form(
    ".names",
    add,
    field(t("way.names"), { ...typing, placeholder: t("way.names_hint"), drawn }),
    h("button", null, t("way.add")),
  );
}

// @ts-check
// The form in which the host makes something for a game, such as a role, and has it read back in plain words.

import { button, dropdown, form, h, isolated, redraw } from "../shared/dom.js";
import { act, askFirst, closeSheet, openSheet } from "../shared/sheets.js";
import { t } from "../shared/words.js";

/** @typedef {string | number} Value */
/** @typedef {Record<string, Value>} Entry */
/** @typedef {Record<string, Value[]>} Condition */
/** @typedef {{ value: Value, label: string, says: string }} Meaning */
/** @typedef {{ name: string, label: string, longest: number, needs: Condition, choices: Meaning[] }} Field */
/** @typedef {{ when: Condition, why: string }} Clash */
/** @typedef {{ title: string, add: string, fields: Field[], clashes: Clash[], entries: Entry[] }} Maker */
/** @typedef {{ maker: Maker | null }} View */

const ONE_LINE = 60;

/** A new entry that was closed unsaved, so that a stray click beside the sheet loses nothing. */
let unsaved = /** @type {Entry} */ ({});

/**
 * What has been made so far, and the way to make more.
 * @param {View} view
 */
export function madeThings({ maker }) {
  if (!maker) return null;
  /** @param {Entry} entry */
  const row = (entry) => {
    const name = String(entry.name);
    const remove = () =>
      askFirst(t("maker.remove_title"), t("maker.remove_means", { name }), t("maker.remove"), () =>
        act("make", { replacing: name }),
      );
    return h(
      "li",
      { key: name },
      h("b", null, isolated(name)),
      button(".small", t("maker.change"), () => edit({ ...entry }, name), {
        "aria-label": t("maker.change_named", { name }),
      }),
      button(".small", t("maker.remove"), remove, { "aria-label": t("maker.remove_named", { name }) }),
    );
  };
  return h(
    ".made",
    null,
    h("h3", null, maker.title),
    maker.entries.length > 0 && h("ul", null, maker.entries.map(row)),
    button("", maker.add, () => edit(unsaved, null)),
  );
}

/**
 * @param {Entry} draft
 * @param {string | null} replacing
 */
function edit(draft, replacing) {
  /** @param {View} view */
  const sheet = ({ maker }) => {
    if (!maker) return null;
    const [shown, entry] = filledIn(maker.fields, draft);
    const clashes = maker.clashes.filter(({ when }) => holds(when, entry));
    const save = async () => {
      if (!(await act("make", { entry, replacing }))) return;
      if (draft === unsaved) unsaved = {};
      closeSheet();
    };
    const readBack = h(
      ".read-back.stack",
      null,
      h("h3", null, t("maker.read_back")),
      h("ul", { "aria-live": "polite" }, shown.map((field) => sentence(field, entry))),
      clashes.map(({ why }) => h("p.warning", { role: "alert" }, why)),
      h("button.primary", { disabled: clashes.length > 0 }, t("maker.save")),
    );
    const inputs = h(".inputs", null, shown.map((field) => input(field, draft)));
    return { title: replacing ?? maker.add, wide: true, body: form(".maker", save, inputs, readBack) };
  };
  openSheet(sheet);
}

/**
 * The fields that mean something as the draft stands, and their values.
 * @param {Field[]} fields
 * @param {Entry} draft
 * @returns {[Field[], Entry]}
 */
function filledIn(fields, draft) {
  /** @type {Entry} */
  const entry = {};
  for (const { name, needs, choices } of fields) {
    if (holds(needs, entry)) entry[name] = draft[name] ?? choices[0]?.value ?? "";
  }
  return [fields.filter(({ name }) => name in entry), entry];
}

/**
 * @param {Condition} condition
 * @param {Entry} entry
 */
const holds = (condition, entry) =>
  Object.entries(condition).every(([name, values]) => values.includes(entry[name] ?? ""));

/**
 * @param {Field} field
 * @param {Entry} entry
 */
function sentence({ name, needs, choices }, entry) {
  const chosen = choices.find(({ value }) => value === entry[name]);
  const isUsual = chosen === choices[0] && Object.keys(needs).length === 0;
  return chosen && h("li", { key: name, "data-usual": isUsual }, chosen.says);
}

/**
 * @param {Field} field
 * @param {Entry} draft
 */
function input({ name, label, longest, choices }, draft) {
  /** @param {Value} value */
  const set = (value) => {
    draft[name] = value;
    redraw();
  };
  if (choices[0]) {
    return h("div", { key: name }, dropdown(label, choices, draft[name] ?? choices[0].value, set));
  }
  const props = {
    dir: "auto",
    required: true,
    maxlength: longest,
    autocomplete: "off",
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => set(target.value),
    drawn: (/** @type {HTMLInputElement} */ box) => {
      if (box !== document.activeElement) box.value = String(draft[name] ?? "");
    },
  };
  const box = h(longest > ONE_LINE ? "textarea" : "input", props);
  return h("label.field.text", { key: name }, h("span", null, label), box);
}

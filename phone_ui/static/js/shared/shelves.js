// @ts-check
// The box of cards in the deck editor: a shelf for each kind of role, and a search through them all.

import { button, h, redraw } from "./dom.js";
import { emblem } from "./emblems.js";
import { act } from "./sheets.js";
import { t } from "./words.js";

/** @typedef {{ role: string, title: string, text: string, count: number, most: number }} Role */
/** @typedef {{ title: string, roles: string[] }} Shelf */

/**
 * As people type it: in any case, and with no accents or hyphens.
 * @param {string} text
 */
const plain = (text) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** @param {{ deck: Role[], shelves: Shelf[] }} view */
export function shelves({ deck, shelves }) {
  if (shelves.length === 0) return h("ul", null, deck.map(row));
  const typed = /** @type {HTMLInputElement | null} */ (document.querySelector(".search"))?.value ?? "";
  const words = typed.split(/\s+/).map(plain).filter(Boolean);
  /** @param {string} text */
  const matches = (text) => words.every((word) => plain(text).includes(word));
  const named = deck.filter(({ title }) => matches(title));
  const described = deck.filter((role) => !named.includes(role) && matches(`${role.title} ${role.text}`));
  /** @param {Shelf} each */
  const stocked = ({ title, roles }) =>
    shelf(
      title,
      roles.flatMap((name) => deck.filter(({ role }) => role === name)),
    );
  const label = t("setup.search");
  return [
    h("input.search", { type: "search", placeholder: label, "aria-label": label, oninput: redraw }),
    words.length > 0 ? [shelf(t("setup.named"), named), shelf(t("setup.described"), described)] : shelves.map(stocked),
    named.length + described.length === 0 && h("p.hint", { role: "status" }, t("setup.not_found")),
  ];
}

/**
 * @param {string} title
 * @param {Role[]} roles
 */
const shelf = (title, roles) =>
  roles.length > 0 && h(".shelf", { key: title }, h("h4", null, title), h("ul", null, roles.map(row)));

/** @param {Role} role */
function row({ role, title, text, count, most }) {
  /**
   * @param {string} sign
   * @param {number} by
   * @param {string} words
   */
  const step = (sign, by, words) =>
    button(".step", sign, () => act("add_card", { role, by }), {
      "aria-label": t(words, { title }),
      disabled: by < 0 ? count === 0 : count >= most,
    });
  return h(
    "li",
    { key: role, "data-counted": count > 0 },
    h("details.name", null, h("summary", null, emblem(role), title), h("small", null, text)),
    step("−", -1, "setup.fewer"),
    h("b.count", null, count),
    step("+", 1, "setup.more"),
  );
}

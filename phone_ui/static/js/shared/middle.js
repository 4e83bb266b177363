// @ts-check
// The screen in the middle, as both pages know it: which device it is, and how a player asks for it.

import { carryOut, opener } from "./controls.js";
import { button, dropdown, h, isolated } from "./dom.js";
import { act } from "./sheets.js";
import { t } from "./words.js";

/** @typedef {{ guest: string, name: string }} Guest */
/**
 * @typedef {object} Middle
 * @property {boolean} on_laptop
 * @property {boolean} needed
 * @property {Guest | null} next_up
 * @property {Guest[]} borrowers
 */
/** @typedef {{ token: string, page: string }} Lent What the table screen hands to the page in its frame. */

export const lent = /** @type {{ lent?: Lent } | null} */ (window.frameElement)?.lent;

/** Names this loading of the page. Only the one that lifted the cover shows what is under it. */
export const PAGE = lent?.page ?? crypto.getRandomValues(new Uint32Array(2)).join();

/** @param {string | null} guest Nobody, when a role is called. */
export const uncover = (guest) => carryOut("uncover", { guest, page: PAGE });

/**
 * @param {Guest} taker
 * @param {string} selector
 */
export const iAm = ({ guest, name }, selector = "") =>
  button(selector, t("own.i_am", { name: isolated(name) }), () => uncover(guest), { key: guest });

/** @param {{ middle: Middle | null }} view */
function borrowSheet({ middle }) {
  const takers = middle?.borrowers.map((taker) => iAm(taker)) ?? [];
  const body = [h("p", null, t("middle.why_borrow")), h(".grid", null, takers)];
  return takers.length > 0 && { title: t("middle.borrow"), body };
}

/** @param {Middle} middle */
export function borrowButton({ borrowers }) {
  const drawn = opener("middle.borrow", borrowSheet);
  drawn.props.disabled = borrowers.length === 0;
  return drawn;
}

/**
 * During a game it can only go back to the laptop.
 * @param {{ stage: string, middle: Middle | null, seats: (Guest & { bot: boolean, no_phone: boolean })[] }} view
 */
export function devicePicker({ stage, middle, seats }) {
  if (!middle) return null;
  const owners = stage === "lobby" ? seats.filter((seat) => !seat.bot && !seat.no_phone) : [];
  const choices = [
    { value: null, label: t("middle.laptop") },
    ...(middle.on_laptop ? [] : [{ value: "", label: t("middle.other") }]),
    ...owners.map(({ guest, name }) => ({ value: guest, label: t("middle.phone_of", { name }) })),
  ];
  /** @param {string | null} guest */
  const choose = (guest) => guest !== "" && act("middle", { guest });
  return choices.length > 1 && dropdown(t("middle.device"), choices, middle.on_laptop ? null : "", choose);
}

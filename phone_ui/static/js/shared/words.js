// @ts-check
// The page's words: the `[page]` lines of the catalogue, which the laptop writes into the page.

/** @typedef {string | number | (string | number)[]} Plain */
/** @typedef {Plain | object} Gap An object is an `h` node, or a list that holds some. */

const BRACES = /(\{\{|\}\}|\{\w+(?::[^}]*)?\})/;

/** The name of the folder that this page's words came from. */
export const language = document.body.dataset.language ?? "";

const locale = document.documentElement.lang;
const numbers = new Intl.NumberFormat(locale);
const lists = new Intl.ListFormat(locale);
const plurals = new Intl.PluralRules(locale);
const kinds = ["zero", "one", "two", "few", "many", "other"].filter((kind) =>
  plurals.resolvedOptions().pluralCategories.some((own) => own === kind),
);

/** @type {Map<string, string>} */
const lines = new Map(Object.entries(JSON.parse(document.getElementById("words")?.textContent ?? "{}")));

/**
 * The line `page.<key>` with its gaps filled: a string, or children for `h` if a gap holds a node.
 * `{name}` is a gap, a list reads "A, B and C", and `{count:vote|votes}` picks a form by number or length.
 * @template {Record<string, Gap>} [Gaps={}]
 * @param {string} key
 * @param {Gaps} [gaps]
 * @returns {Gaps[keyof Gaps] extends Plain ? string : string | (string | object)[]}
 */
export function t(key, gaps) {
  const template = lines.get(key);
  if (template === undefined) throw new Error(`The catalogue has no line page.${key}`);
  // Splitting on a group leaves the text at even places, and what was in braces at odd ones.
  const parts = template.split(BRACES).flatMap((part, place) => (place % 2 ? fill(part, gaps ?? {}) : part));
  return /** @type {never} */ (parts.every((part) => typeof part === "string") ? parts.join("") : parts);
}

/**
 * @param {string} braces
 * @param {Record<string, Gap>} gaps
 * @returns {(string | object)[]}
 */
function fill(braces, gaps) {
  if (braces === "{{" || braces === "}}") return [braces.slice(1)];
  const [name = "", choices] = braces.slice(1, -1).split(/:(.*)/);
  const gap = gaps[name];
  if (gap === undefined) throw new Error(`Nothing was given for ${braces}`);
  if (!choices) return written(gap);
  const amount = Array.isArray(gap) ? gap.length : typeof gap === "number" ? gap : 1;
  const forms = choices.split("|");
  return [forms[Math.min(kinds.indexOf(plurals.select(amount)), forms.length - 1)] ?? ""];
}

/**
 * @param {Gap} gap
 * @returns {(string | object)[]}
 */
function written(gap) {
  if (typeof gap === "number") return [numbers.format(gap)];
  if (!Array.isArray(gap)) return [gap];
  // Intl lists only strings, so each item's place stands in for it.
  return lists
    .formatToParts(gap.map((_, place) => String(place)))
    .flatMap(({ type, value }) => (type === "element" ? written(gap[Number(value)]) : value));
}

// @ts-check
// Runs in a page before its own scripts, and makes it a console error to read a field that a view lacks.

/** Their keys are data, so a page may ask for one that is not there. */
const MAPS = ["draft", "costs", "understood"];
/** What the language itself looks for on any object. */
const PROBES = ["then", "toJSON"];

/**
 * @param {unknown} value
 * @param {string} path
 * @returns {unknown}
 */
function strict(value, path) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => strict(item, `${path}[]`));
  const fields = Object.entries(value).map(([name, field]) => [
    name,
    MAPS.includes(name) ? field : strict(field, `${path}.${name}`),
  ]);
  return new Proxy(Object.fromEntries(fields), {
    get(target, name) {
      if (typeof name === "string" && !(name in target) && !PROBES.includes(name)) {
        console.error(`There is no ${path}.${name}`, new Error().stack);
      }
      return target[name];
    },
  });
}

const parse = JSON.parse;
JSON.parse = (text, reviver) => {
  const value = parse(text, reviver);
  return value?.stage && "now" in value ? strict(value, "view") : value;
};

// Everything a player might ask: the rules, the roles in play, the options and what can be said aloud.

import { h } from "./dom.js";

function glossary(title, entries) {
  const entry = ([term, meaning]) => h("div", null, h("dt", null, term), h("dd", null, meaning));
  return entries.length > 0 && h("section", null, h("h3", null, title), h("dl", null, entries.map(entry)));
}

export function guideSheet(view) {
  const roles = view.deck
    .filter((role) => role.count > 0)
    .map(({ title, count, text }) => [count > 1 ? `${title} ×${count}` : title, text]);
  const options = view.options.map(({ label, shown }) => [label, shown]);
  const phrases = view.help.map(({ say, does }) => [`“${say}”`, does]);
  const rules = view.rules.map((paragraph) => h("p", null, paragraph));
  const body = [
    h("section", null, h("h3", null, "How to play"), rules),
    glossary("Roles in play", roles),
    glossary("What can I say?", phrases),
    glossary("Options", options),
  ];
  return { title: view.title, wide: true, body };
}

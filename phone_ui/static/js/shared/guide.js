// Everything a player might ask: the rules, the roles in play, the options and what can be said aloud.

import { button, h } from "./dom.js";
import { lineUp } from "./setup.js";

function glossary(entries) {
  const entry = ([term, meaning]) => h("div", null, h("dt", null, term), h("dd", null, meaning));
  return entries.length > 0 && h("dl", null, entries.map(entry));
}

export function guideSheet(view) {
  const roles = view.deck
    .filter((role) => role.count > 0)
    .map(({ title, count, text }) => [count > 1 ? `${title} ×${count}` : title, text]);
  const chapters = [
    ["How to play", view.rules.map((paragraph) => h("p", null, paragraph))],
    ["Roles", glossary(roles) || lineUp(view)],
    ["What can I say?", glossary(view.help.map(({ say, does }) => [`“${say}”`, does]))],
    ["Options", glossary(view.options.map(({ label, shown }) => [label, shown]))],
  ].filter(([, content]) => content);
  const link = ([title]) =>
    button(".small", title, () => document.getElementById(anchor(title)).scrollIntoView());
  const body = [
    h("nav.row.contents", { "aria-label": "Contents" }, chapters.slice(1).map(link)),
    chapters.map(([title, content]) => h("section", { id: anchor(title) }, h("h3", null, title), content)),
  ];
  return { title: view.title, wide: true, body };
}

const anchor = (title) => title.replace(/\W/g, "");

// Everything a player might ask: the rules, the roles in play, the options and what can be said aloud.

import { button, h } from "./dom.js";
import { emblem } from "./emblems.js";
import { ownLanguage } from "./language.js";
import { lineUp } from "./setup.js";
import { t } from "./words.js";

function glossary(entries) {
  const entry = ([term, meaning]) => h("div", null, h("dt", null, term), h("dd", null, meaning));
  return entries.length > 0 && h("dl", null, entries.map(entry));
}

export function guideSheet(view) {
  const roles = view.deck
    .filter((role) => role.count > 0)
    .map(({ role, title, count, text }) => [[emblem(role), count > 1 ? `${title} ×${count}` : title], text]);
  const chapters = [
    ["rules", view.rules.map((paragraph) => h("p", null, paragraph))],
    ["roles", glossary(roles) || lineUp(view)],
    ["say", glossary(view.help.map(({ say, does }) => [t("guide.quoted", { say }), does]))],
    ["options", glossary(view.options.map(({ label, shown }) => [label, shown]))],
  ].filter(([, content]) => content);
  const link = ([id]) =>
    button(".small", t(`guide.${id}`), () => document.getElementById(id).scrollIntoView());
  const body = [
    view.me && ownLanguage(),
    h("nav.row.contents", { "aria-label": t("guide.contents") }, chapters.slice(1).map(link)),
    chapters.map(([id, content]) => h("section", { id }, h("h3", null, t(`guide.${id}`)), content)),
  ];
  return { title: view.title, wide: true, body };
}

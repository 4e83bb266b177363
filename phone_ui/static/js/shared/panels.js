// What a game puts on the board: tracks, tables and checklists.

import { button, fit, h, redraw, spoken } from "./dom.js";
import { recall, remember } from "./storage.js";
import { tableBody } from "./tables.js";
import { keepWhole, whole } from "./whole.js";
import { t } from "./words.js";

const MARKS = { open: "", current: "▾", won: "✓", lost: "✕" };

const markMore = (panel) =>
  panel.toggleAttribute("data-more", panel.scrollHeight - panel.clientHeight - panel.scrollTop > 1);

/** On the table screen a panel shrinks as far as it can be read, and then says that there is more. */
const SCROLLING = {
  tabindex: 0,
  drawn: (panel) => {
    fit(panel);
    queueMicrotask(() => [keepWhole, markMore].forEach((step) => step(panel))); // once its sheet is open
  },
  onclick: () => void setTimeout(redraw), // a vote unfolds
  onscroll: ({ target }) => markMore(target),
};

/** The board's panels. On a `phone` a checklist can be crossed out; on the screen each shrinks to fit. */
export function panels(view, { phone }) {
  const bodies = {
    track,
    table: (panel) => tableBody(panel, { phone, alone: view.board.panels.length === 1 }),
    checklist: (panel) => (phone ? crossOutList(panel, view) : plainList(panel)),
  };
  return view.board.panels.map((panel) =>
    h(
      "section.panel.plate",
      {
        key: panel.title,
        "data-kind": panel.kind,
        ...(phone || panel.kind === "track" ? { drawn: keepWhole } : SCROLLING),
      },
      h("h2", null, panel.title),
      bodies[panel.kind](panel),
      !phone && h("p.more", null, t("panel.more")),
    ),
  );
}

function track({ cells }) {
  const cell = ({ label, note, state }) =>
    h(
      "li",
      { "data-state": state },
      h("b", null, label, h("i", { "aria-hidden": true }, MARKS[state])),
      note && h("small", null, note),
      spoken(t(`panel.${state}`)),
    );
  return h("ol.track", null, cells.map(cell));
}

const plainList = ({ items }) =>
  h("ul.checklist", null, ...items.map((item) => h("li", { dir: "auto" }, whole(item))));

/** What this player has crossed out on a checklist. A shared phone keeps a list for each seat. */
function crossings({ title, items }, { deal, me }) {
  const place = `crossed-out ${me.number}`;
  const list = JSON.stringify([deal, title, items]);
  const saved = JSON.parse(recall(place));
  return {
    crossed: saved?.list === list ? saved.crossed : [],
    save: (crossed) => remember(place, JSON.stringify({ list, crossed })),
  };
}

export const crossedOut = (view) =>
  view.board.panels
    .filter(({ kind }) => kind === "checklist")
    .flatMap((panel) => crossings(panel, view).crossed);

function crossOutList(panel, view) {
  const { crossed, save } = crossings(panel, view);
  const entry = (item) => {
    const isCrossed = crossed.includes(item);
    const toggle = () => {
      save(isCrossed ? crossed.filter((other) => other !== item) : [...crossed, item]);
      redraw();
    };
    return h("li", null, button("", whole(item), toggle, { "aria-pressed": isCrossed, dir: "auto" }));
  };
  return [h("p.hint", null, t("panel.cross_out")), h("ul.checklist", null, panel.items.map(entry))];
}

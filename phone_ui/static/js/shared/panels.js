// What a game puts on the board: tracks, tables and checklists.

import { button, h, redraw, spoken } from "./dom.js";
import { recall, remember } from "./storage.js";

const MARKS = { open: "", current: "▾", won: "✓", lost: "✕" };
const SHORT_CELL = 9;
const TALL_TABLE_ROWS = 7;

/** The board's panels. On a `phone` a checklist can be crossed out; on the screen tall tables are folded. */
export function panels(view, { phone }) {
  const bodies = {
    track,
    table: (panel) => (phone ? table(panel.head, panel.rows) : foldedTable(panel)),
    checklist: (panel) => (phone ? crossOutList(panel, view) : plainList(panel)),
  };
  return view.board.panels.map((panel) =>
    h(
      "section.panel.plate",
      { key: panel.title, "data-kind": panel.kind },
      h("h2", null, panel.title),
      bodies[panel.kind](panel),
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
      spoken(state),
    );
  return h("ol.track", null, cells.map(cell));
}

function table(head, rows) {
  const row = (tag, texts) =>
    h(
      "tr",
      null,
      ...texts.map((text) => h(tag, { "data-short": text.length <= SHORT_CELL }, h("bdi", null, text))),
    );
  const body = rows.map((texts) => row("td", texts));
  return h("table", null, head.some(Boolean) && h("thead", null, row("th", head)), h("tbody", null, body));
}

/** A tall table cut into two or three that stand side by side, since the screen cannot scroll. */
function foldedTable({ head, rows }) {
  const widest = Math.max(0, ...rows.map((texts) => texts.join("  ").length));
  const count = Math.min(Math.ceil(rows.length / TALL_TABLE_ROWS), widest > 45 ? 2 : 3) || 1;
  const each = Math.ceil(rows.length / count);
  const parts = Array.from({ length: count }, (_, part) =>
    table(head, rows.slice(part * each, (part + 1) * each)),
  );
  return h(".folded", null, parts);
}

const plainList = ({ items }) =>
  h("ul.checklist", null, ...items.map((item) => h("li", { dir: "auto" }, item)));

function crossOutList({ items }, { deal, me }) {
  const place = `crossed-out ${me.number}`; // a shared phone keeps a list for each seat
  const list = JSON.stringify([deal, items]);
  const saved = JSON.parse(recall(place));
  const crossed = saved?.list === list ? saved.crossed : [];
  const entry = (item) => {
    const isCrossed = crossed.includes(item);
    const toggle = () => {
      const now = isCrossed ? crossed.filter((other) => other !== item) : [...crossed, item];
      remember(place, JSON.stringify({ list, crossed: now }));
      redraw();
    };
    return h("li", null, button("", item, toggle, { "aria-pressed": isCrossed, dir: "auto" }));
  };
  return [h("p.hint", null, "Tap to cross out. Only you see it."), h("ul.checklist", null, items.map(entry))];
}

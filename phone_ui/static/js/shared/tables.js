// A game's table of text, laid out for the room that it has: a grid, a timeline, or a record a row.

import { h, isolated } from "./dom.js";
import { timeline } from "./timeline.js";

const SHORT_CELL = 9;
const FOLDABLE_ROW = 48;
const PHONE_ROW = 34;
const TALL_TABLE_ROWS = 7;

export function tableBody({ head, rows, counts, timeline: isStory }, { phone, alone }) {
  const widest = Math.max(0, ...rows.map((texts) => texts.join("  ").length));
  if (isStory) return timeline(rows, counts);
  if (phone) return head.length > 3 && widest > PHONE_ROW ? records(head, rows) : grid(head, rows);
  return widest > FOLDABLE_ROW || !alone ? grid(head, rows) : folded(head, rows);
}

function grid(head, rows) {
  const row = (tag, texts) =>
    h(
      "tr",
      null,
      ...texts.map((text) => h(tag, { "data-short": text.length <= SHORT_CELL }, isolated(text))),
    );
  const body = rows.map((texts) => row("td", texts));
  return h("table", null, head.some(Boolean) && h("thead", null, row("th", head)), h("tbody", null, body));
}

/** A tall, narrow table cut in two that stand side by side, since nobody scrolls the table screen. */
function folded(head, rows) {
  const half = Math.ceil(rows.length / 2);
  const parts = rows.length > TALL_TABLE_ROWS ? [rows.slice(0, half), rows.slice(half)] : [rows];
  return h(
    ".folded",
    null,
    parts.map((part) => grid(head, part)),
  );
}

/** Too wide for a phone: each row's figures share a line, and its longer cells follow, each by its heading. */
function records(head, rows) {
  const isBrief = head.map((_, column) => rows.every((texts) => texts[column].length <= SHORT_CELL));
  const cell = (text, column) =>
    text &&
    h("div", { "data-short": isBrief[column] }, h("dt", null, head[column]), h("dd", null, isolated(text)));
  return h(
    "ol.records",
    null,
    rows.map((texts) => h("li", null, h("dl", null, texts.map(cell)))),
  );
}

// The spoken tally as it stands, with plus and minus for whoever may edit it.

import { button, h, isolated } from "./dom.js";
import { act } from "./sheets.js";

const UNSETTLED_MS = 800;

// Quick presses outrun the views that answer them, so each builds on the last one sent.
let lastSent = { choice: null, count: 0, at: 0 };

async function adjust(row, change) {
  const unsettled = lastSent.choice === row.choice && performance.now() - lastSent.at < UNSETTLED_MS;
  const count = Math.max(0, (unsettled ? lastSent.count : row.count) + change);
  lastSent = { choice: row.choice, count, at: performance.now() };
  if (!(await act("count", { choice: row.choice, count }))) lastSent.choice = null;
}

export function tally({ tally }) {
  if (!tally) return null;
  const headings = {
    counting: tally.counter ? [isolated(tally.counter), ", say the count"] : "Say the count",
    confirming: "Is that right?",
    closing: "Last chance to say no",
  };
  return h(
    "section.tally.plate",
    {
      "data-stage": tally.stage,
      "--columns": Math.ceil(tally.rows.length / (tally.rows.length > 12 ? 7 : 4)),
    },
    h(
      "header",
      null,
      h("h2", null, headings[tally.stage]),
      h("p.placed", { role: "status" }, `${tally.placed} of ${tally.votes} votes`),
    ),
    h("ul", null, ...tally.rows.map((row) => tallyRow(row, tally))),
    tally.editable && h(".row.verdict", null, verdict(tally.stage)),
  );
}

function tallyRow(row, { asking, editable, stage }) {
  const step = (sign, change, words) =>
    editable &&
    button(".step", sign, () => adjust(row, change), {
      "aria-label": `${words} for ${row.label}`,
      disabled: stage === "closing" || (change < 0 && row.count === 0),
    });
  return h(
    "li",
    { key: row.choice, "data-counted": row.count > 0, "aria-current": row.choice === asking },
    row.number && h("span.number", null, row.number),
    h("span.name", null, isolated(row.label)),
    step("−", -1, "One fewer"),
    h("b.count", null, row.count),
    step("+", 1, "One more"),
  );
}

function verdict(stage) {
  if (stage === "counting") return button(".primary", "That’s all", () => act("counted"), { key: "all" });
  return [
    button("", "No, change it", () => act("confirm", { yes: false }), { key: "no" }),
    button(".primary", "Yes, that’s right", () => act("confirm", { yes: true }), {
      key: "yes",
      disabled: stage === "closing",
    }),
  ];
}

// The spoken tally as it stands, with plus and minus for whoever may edit it.

import { button, h, isolated } from "./dom.js";
import { act } from "./sheets.js";
import { keepWhole, whole } from "./whole.js";
import { t } from "./words.js";

export function tally({ tally }) {
  if (!tally) return null;
  return h(
    "section.tally.plate",
    {
      drawn: keepWhole,
      "data-stage": tally.stage,
      "--columns": Math.ceil(tally.rows.length / (tally.rows.length > 12 ? 7 : 4)),
    },
    h(
      "header",
      null,
      h("h2", null, tally.verdict ?? t(`tally.${tally.stage}`, { counter: isolated(tally.counter) })),
      !tally.verdict && h("p.placed", { role: "status" }, t("tally.placed", tally)),
    ),
    h("ul", null, ...tally.rows.map((row) => tallyRow(row, tally))),
    tally.editable && h(".row.verdict", null, verdict(tally.stage)),
  );
}

function tallyRow(row, { asking, editable, stage }) {
  const step = (sign, by, words) =>
    editable &&
    button(".step", sign, () => act("add_vote", { choice: row.choice, by }), {
      "aria-label": t(words, { name: row.label }),
      disabled: stage === "closing" || (by < 0 && row.count === 0),
    });
  return h(
    "li",
    { key: row.choice, "data-counted": row.count > 0, "aria-current": row.choice === asking },
    row.number && h("span.number", null, row.number),
    h("span.name", null, whole(row.label), row.extra > 0 && h("small", null, t("tally.extra", row))),
    step("−", -1, "tally.fewer"),
    h("b.count", null, row.count),
    step("+", 1, "tally.more"),
  );
}

function verdict(stage) {
  if (stage === "counting") return button(".primary", t("tally.all"), () => act("counted"), { key: "all" });
  return [
    button("", t("tally.no"), () => act("confirm", { yes: false }), { key: "no" }),
    button(".primary", t("tally.yes"), () => act("confirm", { yes: true }), {
      key: "yes",
      disabled: stage === "closing",
    }),
  ];
}

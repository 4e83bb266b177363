// What really happened, a chapter for each night and day, with each vote as a small chart.

import { h, isolated } from "./dom.js";
import { t } from "./words.js";

const MOST_BARS = 4;

export function timeline(rows, counts) {
  const chapters = [];
  rows.forEach(([when, what], place) => {
    if (chapters.at(-1)?.when !== when) chapters.push({ when, events: [] });
    chapters.at(-1).events.push(counts[place].length > 0 ? vote(what, counts[place]) : h("p", null, what));
  });
  return h(
    "ol.timeline",
    null,
    chapters.map(({ when, events }) => h("li", null, h("h3", null, when), events)),
  );
}

/** The leaders are in sight. Who voted for whom, and a crowd's stray votes, are a tap away. */
function vote(title, counts) {
  const total = counts.reduce((sum, { count }) => sum + Number(count), 0);
  const bar = ({ player, count }) =>
    h("span.bar", { "--share": count / total }, isolated(player), h("b", null, count));
  const shown = counts.length > MOST_BARS ? counts.slice(0, MOST_BARS - 1) : counts;
  const others = counts.length - shown.length;
  const voters = ({ player, count, voters }) =>
    h(
      "div",
      null,
      h("dt", null, isolated(player), ` ${count}`),
      h("dd", null, voters && t("panel.from", { voters })),
    );
  const chart = [shown.map(bar), others > 0 && h("small", null, t("panel.others", { others }))];
  const heading = h("span.topic", { "data-show": t("panel.show"), "data-hide": t("panel.hide") }, title);
  if (others === 0 && !counts.some((each) => each.voters)) return h(".vote", null, heading, chart);
  return h("details.vote", null, h("summary", null, heading, chart), h("dl", null, counts.map(voters)));
}

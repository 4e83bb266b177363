// Between games: the evening's scores, and the choice of what to play next.

import { opener } from "./controls.js";
import { h, isolated } from "./dom.js";
import { gameBox } from "./setup.js";
import { act } from "./sheets.js";
import { t } from "./words.js";

export function scoreboard({ scores }) {
  const games = Math.max(...scores.map(({ played }) => played));
  const entry = ({ name, won, played }) =>
    h(
      "li.bar",
      { "--share": won / games },
      h("span.name", null, isolated(name)),
      h("b", null, won, h("small", null, t("evening.of", { played }))),
    );
  return (
    scores.length > 0 &&
    h("section.scores", null, h("h2", null, t("evening.wins")), h("ol", null, scores.map(entry)))
  );
}

const scoresSheet = (view) => ({ title: t("evening.wins"), body: scoreboard(view) });

export const scoresButton = (view) => view.scores.length > 0 && opener("evening.scores", scoresSheet);

export const anotherGameButton = (view) =>
  view.controls.includes("rematch") && opener("evening.another", anotherGameSheet);

function anotherGameSheet({ stage, games, seats }) {
  const fits = ({ least, most }) => least <= seats.length && seats.length <= most;
  const offer = (game) => gameBox(game, () => act("play", { game: game.name }), { disabled: !fits(game) });
  return stage === "over" && { title: t("evening.same_seats"), body: h(".games", null, games.map(offer)) };
}

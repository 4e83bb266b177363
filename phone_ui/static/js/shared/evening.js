// Between games: the evening's scores, and the choice of what to play next.

import { button, h, isolated } from "./dom.js";
import { act, openSheet } from "./sheets.js";

export function scoreboard({ scores }) {
  const games = Math.max(...scores.map(({ played }) => played));
  const entry = ({ name, won, played }) =>
    h(
      "li.bar",
      { "--share": won / games },
      h("span.name", null, isolated(name)),
      h("b", null, won, h("small", null, ` of ${played}`)),
    );
  return (
    scores.length > 0 &&
    h("section.scores", null, h("h2", null, "Wins tonight"), h("ol", null, scores.map(entry)))
  );
}

export const scoresButton = (view) =>
  view.scores.length > 0 &&
  button("", "Scores", () => openSheet((now) => ({ title: "Wins tonight", body: scoreboard(now) })), {
    key: "scores",
  });

export const anotherGameButton = (view) =>
  view.controls.includes("rematch") &&
  button("", "Another game", () => openSheet(anotherGameSheet), { key: "another" });

function anotherGameSheet({ stage, games, seats }) {
  const offer = ({ name, title, least, most }) =>
    button(
      ".game",
      [h("b", null, title), h("small", null, `${least}–${most} players`)],
      () => act("play", { game: name }),
      {
        disabled: seats.length < least || seats.length > most,
      },
    );
  return stage === "over" && { title: "Same seats, another game", body: h(".games", null, games.map(offer)) };
}

// The sky, and the seats under it: a house for each player, whose window goes dark when they are out.

import { h, isolated, longestWord, spoken } from "./dom.js";

const LONG_NAME = 13;

/** Set the sky. Before and after a game it is dusk. */
export function paintSky(view) {
  document.body.dataset.sky = view?.stage === "playing" ? view.board.mood : "dusk";
}

/** The houses in seat order. With `visit`, each is a button that calls it with the guest. */
export function houses(view, { visit, drawn } = {}) {
  const house = (seat) => {
    const notes = seatNotes(seat, view.stage);
    const parts = [
      h("span.house", null, h("span.number", null, spoken("Seat "), seat.number)),
      h(
        "span.nameplate",
        null,
        h(
          "span.name",
          { "data-long": seat.name.length > LONG_NAME, "--letters": longestWord(seat.name), drawn },
          isolated(seat.name),
        ),
        h("small", { drawn }, notes.length > 0 && h("span", null, notes.join(" · "))),
      ),
    ];
    return h(
      "li.seat",
      { key: seat.guest, "data-out": seat.out, "data-awaited": seat.awaited, "data-won": seat.won },
      visit
        ? h("button.home", { type: "button", onclick: () => visit(seat.guest) }, parts)
        : h(".home", null, parts),
    );
  };
  return h("ol.seats", { "aria-label": "Players" }, view.seats.map(house));
}

function seatNotes(seat, stage) {
  const lobby = [seat.host && "host", seat.bot && "bot", seat.warning && "hard to hear"];
  const game = [seat.won && "★ won", seat.out && stage === "playing" && "out", seat.role, ...seat.badges];
  return [...(stage === "lobby" ? lobby : game), seat.awaited && "waiting…"].filter(Boolean);
}

export function bench(view) {
  const names = view.bench.map((guest, place) => [place > 0 && ", ", isolated(guest.name)]);
  return names.length > 0 && h("p.bench", null, "Watching: ", names);
}

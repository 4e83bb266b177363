// The audit, on this phone: every seat's messages are worked out again from the secrets that it opened.
// The laptop does the same in narrator/games/resistance/sealed/audit.py.

import { faceUp } from "./cards.js";
import { FAIL, SUCCESS } from "./player.js";

const same = (these, those) => these.length === those.length && these.every((each, at) => each === those[at]);

/** The seats to blame; none after a fair game. `breathe` is awaited often, so that the page stays alive. */
export async function audit(transcript, breathe) {
  const { said: openings } = transcript.latest("open");
  const blamed = [];
  for (const seat of transcript.seats) {
    if (!openings.has(seat) || !(await addsUp(transcript, seat, openings.get(seat), breathe)))
      blamed.push(seat);
  }
  // A player who was slipped a false card is not to blame for acting on it.
  return blamed.length > 0 ? blamed : transcript.seats.filter((seat) => !keptToRole(transcript, seat));
}

async function addsUp(transcript, seat, [key, ...secrets], breathe) {
  for (const round of transcript.rounds.filter(({ said }) => said.has(seat))) {
    await breathe();
    if (!holds(transcript, round, seat, key, secrets)) return false;
  }
  return true;
}

/** Whether what `seat` said in `round` follows from its secrets, which are used up in order. */
function holds({ group, cards }, round, seat, key, secrets) {
  const [said, deck] = [round.said.get(seat), round.deck];
  const sharesOf = (some) => some.map((card) => cards.share(card, key));
  switch (round.kind) {
    case "key":
      return said[1] === group.g(key);
    case "shuffle": {
      const [salt, ...mixing] = secrets.splice(0, 1 + 2 * deck.length);
      const [order, masks] = [mixing.slice(0, deck.length).map(Number), mixing.slice(deck.length)];
      if (!deck.every((_, place) => order.includes(place))) return false;
      return same(said, [
        round.commitment(seat, salt, ...mixing),
        ...cards.shuffled(deck, order, masks).flat(),
      ]);
    }
    case "card": {
      const [salt, played, mask] = secrets.splice(0, 3);
      if (![FAIL, SUCCESS].includes(Number(played))) return false;
      const card = cards.masked(faceUp(Number(played)), mask);
      return same(said, [round.commitment(seat, salt, played, mask), ...card]);
    }
    case "deal":
      return same(said, sharesOf(deck.filter((_, place) => place !== seat)));
    case "count":
      return same(said, sharesOf(deck));
    default:
      return true;
  }
}

function keptToRole(transcript, seat) {
  const { terms, rounds, cards } = transcript;
  const { said: openings } = transcript.latest("open");
  const hand = transcript.hand(seat, openings.get(seat)[0]);
  const jointSecret = [...openings.values()].reduce((sum, [key]) => sum + key, 0n);
  const isFail = (card) => cards.read(card, [cards.share(card, jointSecret)], 2) === FAIL;
  return rounds.every(({ kind, said }) => {
    if (!said.has(seat)) return true;
    const [first, ...card] = said.get(seat);
    if (kind === "check") return first === 1n;
    if (kind === "claim") return (first === 1n) === (hand === terms.gun);
    return kind !== "card" || !terms.cards[hand].loyal || !isFail(card);
  });
}

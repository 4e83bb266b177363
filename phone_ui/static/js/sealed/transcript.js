// This phone's own copy of the public record. It takes a round only if it is signed and in its place.

import { Cards, faceUp, pairs } from "./cards.js";
import { digest } from "./hash.js";
import { isSigned } from "./signature.js";

/** The record, or what is asked on top of it, is not what this phone can have agreed to. */
export class Tampering extends Error {}

const AT_REST = ["choose", "vote", "card", "claim", "open"];
const MAY_FOLLOW = {
  terms: ["join"],
  join: ["key"],
  key: ["shuffle"],
  deal: ["check"],
  check: AT_REST,
  choose: AT_REST,
  vote: ["reveal"],
  reveal: AT_REST,
  card: ["shuffle", "open"],
  count: AT_REST,
  claim: AT_REST,
  open: [],
};

export const write = (numbers) => numbers.map((number) => number.toString(16)).join(" ");

export const parse = (message) => message.split(" ").map((word) => BigInt(`0x${word}`));

/** One step of the protocol, the deck that lay on the table for it, and what each seat said. */
class Round {
  constructor(head, { name, kind }, deck) {
    Object.assign(this, { kind, deck, id: digest("round", head, name, kind), said: new Map() });
  }

  /** What a seat signs. Through `id` it covers the game, the step and all that came before. */
  statement(seat, numbers) {
    return digest("message", this.id, seat, ...numbers);
  }

  commitment(seat, salt, ...secrets) {
    return digest("commitment", this.id, seat, salt, ...secrets);
  }
}

export class Transcript {
  rounds = [];
  /** Seats that showed a key or a vote other than the one that they were bound to. */
  liars = [];
  cards = null;
  #head;
  #deck;
  #shuffles = 0;

  constructor(group, terms) {
    const deck = terms.cards.flatMap(({ role, loyal }) => [role, Number(loyal)]);
    Object.assign(this, { group, terms, seats: [...terms.cards.keys()] });
    this.id = this.#head = digest("sealed game", terms.game, terms.gun, ...deck);
    this.#deck = this.seats.map(faceUp);
  }

  latest(kind) {
    return this.rounds.filter((round) => round.kind === kind).pop();
  }

  /** The round that `step` would be, if it may come now. Shares follow only everybody's shuffle. */
  next(step) {
    const last = this.rounds[this.rounds.length - 1]?.kind ?? "terms";
    const isMixed = this.#shuffles === this.seats.length;
    const afterShuffle = isMixed ? [this.latest("deal") ? "count" : "deal", "open"] : ["shuffle"];
    const due = last === "shuffle" ? afterShuffle : MAY_FOLLOW[last];
    if (this.liars.length > 0 || !due.includes(step.kind)) throw new Tampering();
    return new Round(this.#head, step, this.#deck);
  }

  /** Who must speak in the next round, or nothing where the rules of the game decide it. */
  speakers(kind) {
    if (kind === "shuffle") return [this.#shuffles];
    if (kind === "card") {
      const [team] = this.latest("choose").said.values();
      return this.seats.filter((seat) => team.includes(BigInt(seat)));
    }
    return kind === "choose" || kind === "open" ? null : this.seats;
  }

  add({ step, messages }) {
    const round = this.next(step);
    for (const [seat, message] of messages) round.said.set(seat, this.#unwrap(round, seat, message));
    const speakers = this.speakers(round.kind);
    if (speakers && String(speakers) !== String([...round.said.keys()])) throw new Tampering();
    this.#takeIn(round);
    this.rounds.push(round);
    this.#head = digest("transcript", round.id, ...messages.flat());
  }

  /** Which card of the deck `seat` was dealt, or -1. It takes that seat's own key. */
  hand(seat, key) {
    const { deck, said } = this.latest("deal");
    // Nobody gives a share of their own card, so each list of shares skips one place.
    const shares = this.seats.map((giver) =>
      giver === seat ? this.cards.share(deck[seat], key) : said.get(giver)[seat - (seat > giver)],
    );
    return this.cards.read(deck[seat], shares, deck.length);
  }

  #unwrap(round, seat, message) {
    const words = parse(message);
    const [numbers, signature] = [words.slice(0, -2), words.slice(-2)];
    const [, key] = round.kind === "join" ? numbers : this.rounds[0].said.get(seat);
    if (!isSigned(this.group, key, round.statement(seat, numbers), signature)) throw new Tampering();
    return numbers;
  }

  #takeIn({ kind, said }) {
    const lists = [...said.values()];
    if (kind === "key" || kind === "reveal") {
      const bound = this.rounds[this.rounds.length - 1];
      const isKept = ([seat, [salt, value]]) =>
        bound.said.get(seat)[0] === bound.commitment(seat, salt, value);
      this.liars = [...said].filter((entry) => !isKept(entry)).map(([seat]) => seat);
    }
    if (kind === "key") {
      const keys = lists.map(([, key]) => key);
      if (!keys.every((key) => this.group.has(key))) throw new Tampering();
      this.cards = new Cards(this.group, keys);
    }
    if (kind === "shuffle" || kind === "card") this.#deck = lists.flatMap(([, ...deck]) => pairs(deck));
    this.#shuffles = kind === "shuffle" ? this.#shuffles + 1 : 0;
  }
}

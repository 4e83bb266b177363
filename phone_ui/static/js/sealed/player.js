// What one seat says in each round. Every secret is derived from the phone's seed and the round,
// so a reloaded page or a second tab says exactly the same.

import { faceUp } from "./cards.js";
import { derive } from "./hash.js";
import { sign, signingKey } from "./signature.js";
import { Tampering, write } from "./transcript.js";

export const [FAIL, SUCCESS] = [0, 1];

export class Player {
  #hand = null;

  constructor(transcript, seat, seed) {
    Object.assign(this, { transcript, seat, seed, group: transcript.group });
    /** This seat's part of the joint key. */
    this.secretKey = derive(seed, "card key");
  }

  /** The number of this seat's card: null before the deal, and -1 if it cannot be read. */
  get hand() {
    if (this.transcript.latest("deal")) this.#hand ??= this.transcript.hand(this.seat, this.secretKey);
    return this.#hand;
  }

  /** False if somebody else, holding this seat's token, has joined the shuffle in its place. */
  get hasItsSeat() {
    const joined = this.transcript.latest("join");
    return !joined || joined.said.get(this.seat)[1] === signingKey(this.group, this.seed);
  }

  /** The signed message for `round`. `taps(round)` gives the numbers that were tapped for a round. */
  message(round, taps) {
    if (this.transcript.speakers(round.kind)?.includes(this.seat) === false) throw new Tampering();
    const numbers = this[round.kind](round, taps);
    return write([...numbers, ...sign(this.group, this.seed, round.statement(this.seat, numbers))]);
  }

  // One method for each kind of round

  join(round) {
    return [this.commit(round, this.group.g(this.secretKey)), signingKey(this.group, this.seed)];
  }

  key() {
    return [this.salt(this.transcript.latest("join")), this.group.g(this.secretKey)];
  }

  shuffle(round) {
    const [order, masks] = this.mixing(round);
    const deck = this.transcript.cards.shuffled(this.checked(round.deck), order, masks);
    return [this.commit(round, ...order, ...masks), ...deck.flat()];
  }

  deal({ deck }) {
    const others = deck.filter((_, seat) => seat !== this.seat);
    return this.shares(others, deck[this.seat]);
  }

  check() {
    return [Number(this.hand >= 0)];
  }

  choose(round, taps) {
    return taps(round);
  }

  vote(round, taps) {
    return [this.commit(round, ...taps(round))];
  }

  reveal(_, taps) {
    const vote = this.transcript.latest("vote");
    return [this.salt(vote), ...taps(vote)];
  }

  card(round, taps) {
    const [played, mask] = this.playing(round, taps);
    return [this.commit(round, played, mask), ...this.transcript.cards.masked(faceUp(played), mask)];
  }

  count({ deck }) {
    return this.shares(deck, this.transcript.latest("deal").deck[this.seat]);
  }

  claim() {
    return [Number(this.hand === this.transcript.terms.gun)];
  }

  open(_, taps) {
    const openings = this.transcript.rounds.flatMap((round) => {
      if (!round.said.has(this.seat)) return [];
      if (round.kind === "shuffle") return [this.salt(round), ...this.mixing(round).flat()];
      return round.kind === "card" ? [this.salt(round), ...this.playing(round, taps)] : [];
    });
    return [this.secretKey, ...openings];
  }

  // The secrets behind them

  salt(round) {
    return derive(this.seed, "salt", round.id);
  }

  commit(round, ...secrets) {
    return round.commitment(this.seat, this.salt(round), ...secrets);
  }

  /** An order, by Fisher and Yates's shuffle, and a mask for each card. */
  mixing({ id, deck }) {
    const order = [...deck.keys()];
    for (let last = order.length - 1; last > 0; last--) {
      const other = Number(derive(this.seed, "order", id, last) % BigInt(last + 1));
      [order[last], order[other]] = [order[other], order[last]];
    }
    return [order, deck.map((_, place) => derive(this.seed, "mask", id, place))];
  }

  /** A loyal phone plays a success whichever button was tapped. */
  playing(round, taps) {
    const [tapped] = taps(round);
    const played = this.transcript.terms.cards[this.hand].loyal ? SUCCESS : tapped;
    return [played, derive(this.seed, "mask", round.id)];
  }

  /** A share of a copy of this seat's own role card would be a share of that card. */
  shares(deck, [own]) {
    if (deck.some(([a]) => a === own)) throw new Tampering();
    return this.checked(deck).map((card) => this.transcript.cards.share(card, this.secretKey));
  }

  /** A number outside the group would survive a shuffle as a mark, or draw out a bit of the key. */
  checked(deck) {
    if (!deck.flat().every((number) => this.group.has(number))) throw new Tampering();
    return deck;
  }
}

// One seat's part in one sealed game: its transcript, its secrets, and its word, which it never goes back on.

import { FAIL, Player } from "./player.js";
import { Tampering, Transcript } from "./transcript.js";

/** Somebody else has joined the shuffle as this seat, or this phone has lost its secrets. */
export class Displaced extends Error {}

export class Sitting {
  player = null;
  /** `bound` holds, by place in the transcript, the round that was answered there and what was tapped. */
  #record = { seed: crypto.getRandomValues(new Uint8Array(32)), bound: {} };

  /** `update` is the vault's. */
  constructor(terms, seat, { group, update, makePlayer = (...parts) => new Player(...parts) }) {
    Object.assign(this, { seat, update, makePlayer, transcript: new Transcript(group, terms) });
  }

  /** The missions that this seat has been on, and whether it failed them. */
  get missions() {
    const played = this.transcript.rounds.filter(({ kind }) => kind === "card");
    return played.flatMap((round, at) => {
      if (!round.said.has(this.seat) || !this.#taps(round)) return [];
      return { number: at + 1, failed: this.player.playing(round, this.#taps)[0] === FAIL };
    });
  }

  #taps = ({ id }) => Object.values(this.#record.bound).find((each) => each.id === id)?.tapped;

  hasAnswered({ place }) {
    return place in this.#record.bound;
  }

  /** Learn what an earlier page, or another tab, has said. The first to get here sets the seed. */
  async recall() {
    await this.#keep((record) => record);
    this.player ??= this.makePlayer(this.transcript, this.seat, this.#record.seed);
  }

  /** A laptop that was set back to an earlier save would let its owner play on with what was seen since. */
  checkHistory() {
    const { rounds } = this.transcript;
    if (!this.player.hasItsSeat) throw new Displaced();
    for (const [place, { id }] of Object.entries(this.#record.bound)) {
      if (Number(place) !== rounds.length && rounds[place]?.id !== id) throw new Tampering();
    }
  }

  /** The message for `step`. Whichever tab or tap comes first decides it for good, before it is sent. */
  async message(step, tapped) {
    if (step.place !== this.transcript.rounds.length) throw new Tampering();
    const round = this.transcript.next(step);
    await this.#keep(({ seed, bound }) => ({
      seed,
      bound: { [step.place]: { id: round.id, tapped }, ...bound },
    }));
    this.checkHistory();
    if (this.#record.bound[step.place].id !== round.id) throw new Tampering();
    return this.player.message(round, this.#taps);
  }

  async #keep(change) {
    const name = `${this.transcript.id.toString(16)}/${this.seat}`;
    this.#record = await this.update(name, (stored) => change(stored ?? this.#record));
  }
}

// One seat's part in one sealed game: its transcript, its secrets, and its promise never to go back on a word.

import { Player } from "./player.js";
import { Tampering, Transcript } from "./transcript.js";

/** Somebody else has joined the shuffle as this seat, or this phone has lost its secrets. */
export class Displaced extends Error {}

const fresh = () => ({ seed: crypto.getRandomValues(new Uint8Array(32)), bound: {} });

export class Sitting {
  /** By place in the transcript: the round that this phone has answered there, and what was tapped. */
  bound = {};
  player = null;

  /** `update` is the vault's. */
  constructor(terms, seat, { group, update, makePlayer = (...parts) => new Player(...parts) }) {
    Object.assign(this, { seat, update, makePlayer, transcript: new Transcript(group, terms) });
    this.name = `${this.transcript.id.toString(16)}/${seat}`;
  }

  /** Learn what an earlier page, or another tab, has said. */
  async recall() {
    const { seed, bound } = await this.update(this.name, (record) => record ?? fresh());
    this.bound = bound;
    this.player ??= this.makePlayer(this.transcript, this.seat, seed);
  }

  /** A laptop that was set back to an earlier save would let its owner play on with what was seen since. */
  checkHistory(bound = this.bound) {
    const { rounds } = this.transcript;
    if (!this.player.hasItsSeat) throw new Displaced();
    for (const [place, { id }] of Object.entries(bound)) {
      if (Number(place) !== rounds.length && rounds[place]?.id !== id) throw new Tampering();
    }
  }

  /** The message for `step`. Whichever tab or tap comes first decides it for good, before it is sent. */
  async message(step, tapped) {
    const { rounds } = this.transcript;
    if (step.place !== rounds.length) throw new Tampering();
    const round = this.transcript.next(step);
    const { bound } = await this.update(this.name, (record = fresh()) => ({
      ...record,
      bound: { [step.place]: { id: round.id, tapped }, ...record.bound },
    }));
    this.bound = bound;
    this.checkHistory();
    if (bound[step.place].id !== round.id) throw new Tampering();
    const taps = ({ id }) => Object.values(bound).find((each) => each.id === id).tapped;
    return this.player.message(round, taps);
  }
}

// Altered phones. Each signs what it sends, and otherwise keeps to the protocol.

import { faceUp } from "../../phone_ui/static/js/sealed/cards.js";
import { FAIL, Player, SUCCESS } from "../../phone_ui/static/js/sealed/player.js";
import { parse } from "../../phone_ui/static/js/sealed/transcript.js";

/** A cheat may own the laptop, and read what others have sent for a round that is still open. */
export const laptop = { unreleased: [] };

const overheard = () => laptop.unreleased.map((message) => parse(message).slice(0, -2));
const inverse = (group, number) => group.power(number, group.p - 2n);

/** Puts a second copy of a card in place of another, and opens exactly what it did. */
class Doubler extends Player {
  mixing(round) {
    const [[first, , ...rest], masks] = super.mixing(round);
    return [[first, first, ...rest], masks];
  }
}

/** Leaves two cards with the same mask, so that a share of one opens the other. */
class Twinner extends Player {
  shuffle(round) {
    const [commitment, a, b, , , ...rest] = super.shuffle(round);
    return [commitment, a, b, a, b, ...rest];
  }
}

/** Throws the deck away, and deals a legal one in an order that it knows. */
class Stacker extends Player {
  shuffle(round) {
    const deck = this.transcript.latest("deal") ? round.deck : this.transcript.seats.map(faceUp);
    return super.shuffle(Object.assign(Object.create(round), { deck }));
  }
}

/** Shows the key that makes the joint key its own. */
class Canceller extends Player {
  key() {
    const [salt, own] = super.key();
    const others = this.group.product(...overheard().map(([, key]) => key));
    return [salt, this.group.product(own, inverse(this.group, others))];
  }
}

/** Plays another's mission card over again, to learn it from the count. */
class Copier extends Player {
  card(round, taps) {
    const [[, ...theirs]] = overheard();
    const [played, mask] = this.playing(round, taps);
    return [this.commit(round, played, mask), ...this.transcript.cards.masked(theirs, mask)];
  }
}

class Turncoat extends Player {
  reveal(round, taps) {
    const [salt, vote] = super.reveal(round, taps);
    return [salt, 1n - BigInt(vote)];
  }
}

class DealSpoiler extends Player {
  deal(round) {
    const [first, ...rest] = super.deal(round);
    return [this.group.product(first, this.group.g(77n)), ...rest];
  }
}

/** Bends its share so that a success reads as a fail, which looks like any other mission. */
class CountBender extends Player {
  count(round) {
    const [first, ...rest] = super.count(round);
    const [[, success], [, fail]] = [faceUp(SUCCESS), faceUp(FAIL)];
    return [this.group.product(first, success, inverse(this.group, fail)), ...rest];
  }
}

class Saboteur extends Player {
  playing(round, taps) {
    return [taps(round)[0], super.playing(round, taps)[1]];
  }
}

/** Plays something that is neither card, so that it stands out after the shuffle. */
class Marker extends Player {
  playing(round, taps) {
    return [5, super.playing(round, taps)[1]];
  }
}

/** Turns a card into a non-square, a mark that no shuffle would wash out. */
class Smudger extends Player {
  shuffle(round) {
    const [commitment, a, b, ...rest] = super.shuffle(round);
    return [commitment, a, this.group.p - b, ...rest];
  }
}

class Alarmist extends Player {
  check() {
    return [0];
  }
}

class Pretender extends Player {
  claim() {
    return [1 - super.claim()[0]];
  }
}

export const CHEATS = {
  none: Player,
  ...{ Doubler, Twinner, Stacker, Canceller, Copier, Turncoat, DealSpoiler },
  ...{ CountBender, Saboteur, Marker, Smudger, Alarmist, Pretender },
};

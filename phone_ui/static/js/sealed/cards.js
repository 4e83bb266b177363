// Face-down cards: ElGamal pairs under the product of all the players' keys.

/** What is printed on the card of this number. It is a square, and so in the group. */
const face = (number) => BigInt(number + 2) ** 2n;

/** A card that anyone can read, until it is masked. */
export const faceUp = (number) => [1n, face(number)];

export class Cards {
  constructor(group, keys) {
    this.group = group;
    this.jointKey = group.powersOf(group.product(...keys));
  }

  /** The same card, unrecognisable to anyone who lacks `mask`. */
  masked([a, b], mask) {
    return [this.group.product(a, this.group.g(mask)), this.group.product(b, this.jointKey(mask))];
  }

  shuffled(deck, order, masks) {
    return order.map((from, to) => this.masked(deck[from], masks[to]));
  }

  /** One player's part in turning a card over. */
  share([a], key) {
    return this.group.power(a, key);
  }

  /** Which of the first `count` cards this is, given every player's share; -1 if it is none of them. */
  read([, b], shares, count) {
    const cover = this.group.product(...shares);
    return [...Array(count).keys()].findIndex((number) => this.group.product(face(number), cover) === b);
  }
}

export const pairs = (numbers) => numbers.flatMap((a, at) => (at % 2 ? [] : [[a, numbers[at + 1]]]));

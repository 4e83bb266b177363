// The squares modulo a safe prime, in which cards are encrypted and messages are signed.

const WINDOW = 4n;
const DIGITS = 1 << Number(WINDOW);

export class Group {
  /** `p` is a safe prime. */
  constructor(p) {
    this.p = p;
    /** The generator, 2, to a power. */
    this.g = this.powersOf(2n);
  }

  product(...factors) {
    return factors.reduce((product, factor) => (product * factor) % this.p);
  }

  power(base, exponent) {
    const multiples = this.#firstPowers(base);
    let result = 1n;
    for (const digit of exponent.toString(DIGITS)) {
      for (let bit = 0n; bit < WINDOW; bit++) result = (result * result) % this.p;
      result = (result * multiples[parseInt(digit, DIGITS)]) % this.p;
    }
    return result;
  }

  /** Like `power`, and five times as fast for a base that is used again and again. */
  powersOf(base) {
    const rows = [this.#firstPowers(base)];
    return (exponent) => {
      let result = 1n;
      for (let row = 0; exponent; row++, exponent >>= WINDOW) {
        rows[row] ??= this.#firstPowers(rows[row - 1][DIGITS]);
        result = (result * rows[row][BigInt.asUintN(Number(WINDOW), exponent)]) % this.p;
      }
      return result;
    };
  }

  /** By the Jacobi symbol, which is far cheaper than raising to the group's order. */
  has(number) {
    if (number <= 0n || number >= this.p) return false;
    let [top, bottom, isSquare] = [number, this.p, true];
    while (top) {
      const rest = BigInt.asUintN(3, bottom);
      for (; !BigInt.asUintN(1, top); top >>= 1n) if (rest === 3n || rest === 5n) isSquare = !isSquare;
      if (BigInt.asUintN(2, top) === 3n && rest % 4n === 3n) isSquare = !isSquare;
      [top, bottom] = [bottom % top, top];
    }
    return isSquare;
  }

  #firstPowers(base) {
    const powers = [1n];
    while (powers.length <= DIGITS) powers.push((powers[powers.length - 1] * base) % this.p);
    return powers;
  }
}

/** Group 14 of RFC 3526. */
export const MODP_2048 = new Group(
  BigInt(
    "0xffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74020bbea63b139b22514a08798e3404dd" +
      "ef9519b3cd3a431b302b0a6df25f14374fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed" +
      "ee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3dc2007cb8a163bf0598da48361c55d39a69163fa8fd24cf5f" +
      "83655d23dca3ad961c62f356208552bb9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3b" +
      "e39e772c180e86039b2783a2ec07a28fb5c55df06f4c52c9de2bcbf6955817183995497cea956ae515d2261898fa0510" +
      "15728e5a8aacaa68ffffffffffffffff",
  ),
);

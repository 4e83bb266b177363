"""The arithmetic that the laptop needs to check the phones. It encrypts nothing, and holds no key."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

WINDOW = 4
DIGITS = 1 << WINDOW
SECRET_BITS = 256
RESPONSE_BITS = 513


def digest(*parts: int | str) -> int:
    """Each part goes with its length, so that no two lists read the same. Numbers are in hex."""
    texts = (part if isinstance(part, str) else f"{part:x}" for part in parts)
    return int.from_bytes(hashlib.sha256("".join(f"{len(text)}:{text}" for text in texts).encode()).digest())


class Group:
    """The squares modulo a safe prime."""

    def __init__(self, p: int) -> None:
        self.p = p
        self.g = self.powers_of(2)
        """The generator, to a power."""

    def __contains__(self, number: int) -> bool:
        """By the Jacobi symbol, which is far cheaper than raising to the group's order."""
        if not 0 < number < self.p:
            return False
        top, bottom, is_square = number, self.p, True
        while top:
            twos = (top & -top).bit_length() - 1
            top >>= twos
            is_square ^= twos % 2 == 1 and bottom & 7 in (3, 5)
            is_square ^= top & 3 == bottom & 3 == 3
            top, bottom = bottom % top, top
        return is_square

    def product(self, factors: Iterable[int]) -> int:
        return reduce(lambda product, factor: product * factor % self.p, factors, 1)

    def powers_of(self, base: int) -> Callable[[int], int]:
        """Like `pow`, and quicker for a base that is used again and again."""
        rows = [self._first_powers(base)]

        def power(exponent: int) -> int:
            digits = [exponent >> at & DIGITS - 1 for at in range(0, exponent.bit_length(), WINDOW)]
            while len(rows) < len(digits):
                rows.append(self._first_powers(rows[-1][DIGITS]))
            return self.product(row[digit] for row, digit in zip(rows, digits, strict=False))

        return power

    def is_signed(self, key: int, message: int, signature: Sequence[int]) -> bool:
        """A Schnorr signature in the form of Girault, Poupard and Stern."""
        witness, response = signature
        challenge = digest("signature", key, witness, message) >> 128
        expected = self.product([witness, pow(key, challenge, self.p)])
        return response.bit_length() <= RESPONSE_BITS and self.g(response) == expected

    def _first_powers(self, base: int) -> list[int]:
        powers = [1]
        while len(powers) <= DIGITS:
            powers.append(powers[-1] * base % self.p)
        return powers


MODP_2048 = Group(
    int(
        "ffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74020bbea63b139b22514a08798e3404dd"
        "ef9519b3cd3a431b302b0a6df25f14374fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed"
        "ee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3dc2007cb8a163bf0598da48361c55d39a69163fa8fd24cf5f"
        "83655d23dca3ad961c62f356208552bb9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3b"
        "e39e772c180e86039b2783a2ec07a28fb5c55df06f4c52c9de2bcbf6955817183995497cea956ae515d2261898fa0510"
        "15728e5a8aacaa68ffffffffffffffff",
        16,
    )
)
"""Group 14 of RFC 3526."""

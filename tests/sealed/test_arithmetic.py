"""The phones' hash and arithmetic against Python's own, and the laptop's against both."""

import hashlib
import hmac
import random

import pytest

from narrator.games.resistance.sealed.group import MODP_2048, digest
from tests.sealed.node import evaluate

pytestmark = pytest.mark.sealed

P = MODP_2048.p


@pytest.fixture
def rng():
    return random.Random(0)


def test_sha256_and_hmac_at_every_length_around_a_block(rng):
    cases = [(rng.randbytes(32), rng.randbytes(length)) for length in [*range(200), 100_000]]
    found = evaluate(
        """({ sha256, hmac }, cases) => cases
            .map((pair) => pair.map((hex) => Buffer.from(hex, "hex")))
            .map(([key, text]) => [sha256(text), hmac(key, text)])
            .map((sums) => sums.map((sum) => Buffer.from(sum).toString("hex")))""",
        [(key.hex(), text.hex()) for key, text in cases],
    )
    assert found == [
        [hashlib.sha256(text).hexdigest(), hmac.digest(key, text, "sha256").hex()] for key, text in cases
    ]


def test_both_sides_digest_a_list_alike_and_no_two_lists_collide():
    lists = [[], [""], ["", ""], ["ab", "c"], ["a", "bc"], [1, 35], [18, 3], [291], ["1:a"], [0, P]]
    found = evaluate("({ digest }, lists) => lists.map((parts) => digest(...parts))", lists)
    assert found == [digest(*parts) for parts in lists]
    assert len(set(found)) == len(lists)


def test_the_prime_is_the_one_that_node_knows_as_group_14():
    found = evaluate("""async ({ MODP_2048 }) => {
        const { getDiffieHellman } = await import("node:crypto");
        return [MODP_2048.p, BigInt(`0x${getDiffieHellman("modp14").getPrime("hex")}`)];
    }""")
    assert found == [P, P]
    assert pow(2, P // 2, P) == 1


def test_powers(rng):
    exponents = [0, 1, 15, 16, 2**256 - 1, 2**256, *(rng.getrandbits(bits) for bits in (128, 256, 513))]
    base = rng.randrange(P)
    found = evaluate(
        """({ MODP_2048: group }, [base, exponents]) => [
            exponents.map((each) => group.power(base, each)),
            exponents.map(group.powersOf(base)),
            exponents.map(group.g),
        ]""",
        [base, exponents],
    )
    powers, twos = ([pow(each, exponent, P) for exponent in exponents] for each in (base, 2))
    assert found == [powers, powers, twos]
    assert list(map(MODP_2048.powers_of(base), exponents)) == powers
    assert list(map(MODP_2048.g, exponents)) == twos


def test_the_jacobi_symbol_agrees_with_eulers_criterion(rng):
    numbers = [*range(12), P - 1, P, P + 4, *(rng.randrange(P) for _ in range(30))]
    members = [number < P and pow(number, P // 2, P) == 1 for number in numbers]
    assert evaluate("({ MODP_2048 }, numbers) => numbers.map((n) => MODP_2048.has(n))", numbers) == members
    assert [number in MODP_2048 for number in numbers] == members


def test_a_signature_holds_for_its_own_key_and_message_only():
    key, other_key, signature = evaluate("""({ MODP_2048: group, sign, signingKey }) =>
        [signingKey(group, [1]), signingKey(group, [2]), sign(group, [1], 42n)]""")
    witness, response = signature
    cases = [
        (key, 42, signature),
        (key, 43, signature),
        (other_key, 42, signature),
        (key, 42, (witness, response + 1)),
        (key, 42, (witness, response + P // 2)),
    ]
    verdicts = [True, False, False, False, False]
    assert [MODP_2048.is_signed(*case) for case in cases] == verdicts
    check = "({ MODP_2048, isSigned }, cases) => cases.map((each) => isSigned(MODP_2048, ...each))"
    assert evaluate(check, cases) == verdicts

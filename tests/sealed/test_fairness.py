"""Thousands of deals by the phones' own code, in a tiny group. The seeds are fixed, and so is the result."""

from collections import Counter
from itertools import permutations

import pytest

from tests.sealed.node import evaluate

pytestmark = pytest.mark.sealed

TINY_PRIME = 0xD8ACBF5AB15A3B27
SEATS = range(5)
DEALS = 1200

DEAL = """({ Group, Player, Transcript, sha256 }, [prime, deals, shufflers]) => {
    class Idler extends Player {
        mixing({ deck }) {
            return [[...deck.keys()], deck.map(() => 1n)];
        }
    }
    const group = new Group(prime);
    const cards = Array(5).fill({ role: "any", loyal: true });
    return Array.from({ length: Number(deals) }, (_, game) => {
        const transcript = new Transcript(group, { game, gun: 0, cards });
        const players = transcript.seats.map((seat) => {
            const seed = sha256(Buffer.from(`${game} ${seat}`));
            return new (shufflers.includes(BigInt(seat)) ? Player : Idler)(transcript, seat, seed);
        });
        for (const kind of ["join", "key", ...Array(5).fill("shuffle"), "deal"]) {
            const step = { name: kind, kind };
            const round = transcript.next(step);
            const messages = transcript.speakers(kind).map((seat) => [seat, players[seat].message(round)]);
            transcript.add({ step, messages });
        }
        return players.map((player) => player.hand);
    });
}"""


def chi_square(counts, outcomes):
    expected = sum(counts.values()) / len(outcomes)
    return sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)


@pytest.mark.parametrize("shufflers", [[*SEATS], [2]], ids=["everyone", "one honest phone"])
def test_cards_fall_evenly_on_seats(shufflers):
    deals = list(map(tuple, evaluate(DEAL, [TINY_PRIME, DEALS, shufflers])))
    orders = list(permutations(SEATS))
    assert set(deals) == set(orders)
    # Each bound is passed by chance one time in a thousand.
    assert chi_square(Counter(deals), orders) < 172.4
    for seat in SEATS:
        assert chi_square(Counter(deal[seat] for deal in deals), SEATS) < 18.5

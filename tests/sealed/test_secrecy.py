"""What the laptop's owner has before the audit: every request, every view and every saved file."""

import json
import re
from itertools import combinations, pairwise

import pytest

from narrator.games.resistance.sealed.cards import MISSION_CARDS
from narrator.games.resistance.sealed.transcript import Kind
from tests.sealed.table import AVALON

pytestmark = [pytest.mark.sealed, pytest.mark.secrecy]


def saved_files(table):
    return b"".join(path.read_bytes() for path in table.party.folder.rglob("*") if path.is_file()).decode(
        "latin-1"
    )


def test_nothing_that_the_audit_opens_was_sent_or_saved_before(sealed):
    table = sealed().play_until("deal/look")
    table.team, table.failing = table.spies, set(table.spies)
    table.play_until("audit")
    held = "".join(table.traffic) + saved_files(table)
    openings = table.play_until().transcript.latest(Kind.OPEN).said.values()
    secrets = [f"{number:x}" for opening in openings for number in opening if number > len(table.names)]
    seeds = [table.secrets(name)["seed"] for name in table.names]
    assert [secret for secret in secrets + seeds if secret in held] == []
    # The same search does find them once they are opened, and the seeds never are.
    held = json.dumps(table.party.table.conductor.saved.journal.entries())
    assert secrets and all(secret in held for secret in secrets)
    assert not any(seed in saved_files(table) + "".join(table.traffic) for seed in seeds)


def test_two_deals_look_the_same_to_the_laptop_but_for_random_numbers(sealed):
    def played():
        table = sealed(deck={**AVALON, "merlin": 0, "resistance": 2}).play_until("deal/look")
        table.failing = set(table.loyal)
        table.play_until("audit")
        match = table.party.table.conductor.saved
        held = "\n".join([*table.traffic, *match.game.relayed, json.dumps(match.journal.entries())])
        for own in [match.journal.path.stem, *map(table.party.guest, table.names)]:
            held = held.replace(own, "")
        return list(map(table.role, table.names)), re.sub("[0-9a-f]{40,}", "#", held)

    roles, held = played()
    while (other := played())[0] == roles:
        pass
    assert other[1].splitlines() == held.splitlines()


def test_the_journal_and_other_players_keys_open_no_card(sealed):
    table = sealed().play_until("mission2/team1")
    table.party.restart()
    transcript = table.transcript
    keys = [int(table.secrets(name)["key"], 16) for name in table.names]

    def reads(card, key):
        return transcript.cards.read(card, [transcript.cards.share(card, key)], MISSION_CARDS)

    for seat, name in enumerate(table.names):
        others = keys[:seat] + keys[seat + 1 :]
        pooled = [sum(some) for size in range(len(keys)) for some in combinations(others, size)]
        assert {transcript.hand(seat, key) for key in pooled} == {None}
        assert transcript.hand(seat, keys[seat]) == table.secrets(name)["hand"]
        for card in transcript.rounds[transcript.latest(Kind.CARD).place + 1].deck:
            assert {reads(card, key) for key in pooled} == {None}
            assert reads(card, sum(keys)) is not None


def test_no_card_can_be_followed_through_a_shuffle(sealed):
    rounds = sealed().play_until("mission2/team1").transcript.rounds
    decks = [after.deck for before, after in pairwise(rounds) if before.kind is Kind.SHUFFLE]
    numbers = [number for deck in decks for card in deck for number in card]
    assert len(set(numbers)) == len(numbers) == 5 * 2 * (5 + 2)


@pytest.mark.parametrize(
    ("key", "kind"),
    [("deal/shuffle2", "deal"), ("mission1/cards1/shuffle2", "count"), ("mission1/cards1", "count")],
)
def test_a_phone_gives_no_shares_until_everyone_has_shuffled(sealed, key, kind):
    table = sealed().play_until(key)
    view = table.party.public() | table.party.phone("Ben")
    view["question"] |= {"picks": [], "parcel": view["question"]["parcel"] | {"kind": kind}}
    page, sent = table.show("Ben", view=view)
    assert sent == []
    assert "not the game that this phone has played" in page["notice"]


def test_a_phone_takes_no_round_that_is_not_signed(sealed):
    table = sealed().play_until("deal/shuffle2")
    relayed = table.party.table.conductor.saved.game.relayed
    round = json.loads(relayed[-1])
    [[seat, message]] = round["messages"]
    commitment, a, b, c, d, *rest = message.split()
    relayed[-1] = json.dumps(round | {"messages": [[seat, " ".join([commitment, c, d, a, b, *rest])]]})
    page, sent = table.show("Ben")
    assert sent == []
    assert "not the game that this phone has played" in page["notice"]

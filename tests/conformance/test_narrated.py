"""Every role with real cards and with a human narrator, and what the players can tell in those ways."""

import json
import random
import re
from collections import Counter

import pytest

from narrator.engine.records import replay
from narrator.questions import Manner
from narrator.table.storage.archive import Archive
from tests.conformance.by_hand import call_the_roll, with_real_cards
from tests.conformance.onlooker import Onlooker, ways_of_telling_apart
from tests.conformance.setups import GAMES, decks_with_every_card, lay, random_setup
from tests.conformance.twins import make_twins
from tests.middle import Middle
from tests.narrated import Narrator
from tests.party import NAMES

NARRATED = [name for name, game in GAMES.items() if "human" in game.ways]
GADGETS = re.compile(r"(your|own|their) phone|\btap\b(?! is)|slide the", re.IGNORECASE)
PLAYERS = 14


def by_hand(table, setup, players):
    """Lays the set-up, and returns the cards as they fell."""
    table.host("way", name="real_cards", on=True)
    deal = setup.deal(players, table.rng)
    with_real_cards(lay(table, setup), [*deal.roles, *deal.spare])
    return list(deal.roles)


def on_phones_with_real_cards(table, setup, players):
    for name in NAMES[:players]:
        table.join(name)
    cards = by_hand(table, setup.with_options({"voting": "phone"}), players)
    call_the_roll(table, cards).play_until(choose=table.at_random)
    return cards


def in_the_middle_with_real_cards(table, setup, players):
    middle = Middle(table, players)
    cards = by_hand(table, setup.with_options({"discussion": 60}), players)

    def choose(question):
        called = table.key.partition("roll_call/")[2]
        if called == "each":
            return {"card": [cards[middle.own["me"]["number"] - 1]]}
        holders = [seat for seat, card in enumerate(cards) if card == called]
        return {"targets": holders} if called else table.at_random(question)

    middle.play_until(choose=choose)
    return cards


def narrated(table, setup, players, real_cards=False):
    narrator = Narrator(table, players, phones=table.rng.choice([0, players // 2]))
    setup = setup.with_options({"night": "called"})
    if real_cards:
        narrator.cards = by_hand(table, setup, players)
    else:
        lay(table, setup).start()
    narrator.play_until(choose=table.at_random)
    assert [line for line in narrator.read_out if GADGETS.search(line)] == []
    return narrator.cards or table.table.conductor.saved.dealt.roles


def narrated_with_real_cards(table, setup, players):
    return narrated(table, setup, players, real_cards=True)


WAYS = [on_phones_with_real_cards, in_the_middle_with_real_cards, narrated, narrated_with_real_cards]


def play_out(table, way, setup, players):
    cards = way(table, setup, players)
    record = json.loads(json.dumps(Archive(table.folder, GAMES).record(table.public()["deal"])))
    assert [player["role"] for player in record["players"]] == cards
    assert replay(record, GAMES)["winner"] == table.table.conductor.outcome.winner
    return Counter(cards)


@pytest.mark.long
@pytest.mark.parametrize("way", WAYS)
def test_every_werewolf_card_is_played_and_the_record_replays(party, way):
    for setup in decks_with_every_card(GAMES["werewolf"], PLAYERS, night="called"):
        play_out(party(), way, setup, PLAYERS)


@pytest.mark.parametrize("way", WAYS)
def test_every_mafia_role_is_played_and_the_record_replays(party, way):
    setup = random_setup(GAMES["mafia"], 7, random.Random(0), preset="family", night="called")
    assert len(play_out(party(game="mafia"), way, setup, 7)) == 6


@pytest.mark.long
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", NARRATED)
def test_any_house_rules_can_be_played(party, name, way):
    rng = random.Random(way.__name__)
    for seed in range(4):
        players = rng.choice(GAMES[name].players[:8])
        play_out(party(game=name, seed=seed), way, random_setup(GAMES[name], players, rng), players)


class Listener(Onlooker):
    """A player, or the table screen, while a narrator with an even pace taps everything in."""

    def __init__(self, table, twins, twin, rng):
        self.narrator = Narrator(table, len(twin.deal.roles), phones=len(twin.deal.roles))
        super().__init__(table, twins, twin, rng)
        self.feed.open(table.tokens["Zed"])

    def await_the_question(self):
        while not self.table.key:
            self.narrator.tap("go_on")
            self.wait(1)

    def enquire(self):
        """The laptop does not listen."""

    def answer(self, reply):
        live = self.table.table.conductor
        turn = live.asking
        self.wait(1)
        if reply.accusation:
            self.accuse(*reply.accusation)
        while live.asking is turn:
            if asked := live.asked:
                picks = reply.to(asked[0])
                if asked[0].manner is Manner.CLAIM:
                    picks = {"targets": [each.seat for each in asked if reply.to(each).seat()]}
                self.narrator.tap("answer", question=live.ticket_for_seat(asked[0]), picks=picks)
            elif turn.ask.secret or not turn.is_over:
                self.narrator.tap("go_on")
            self.wait(0)


def differences(party, name, pairs, **options):
    game, rng = GAMES[name], random.Random(0)
    while pairs:
        twins = make_twins(game, rng.choice(game.players[:6]), rng, voting="phone", night="called", **options)
        if len(twins.one.seen) > 5 and twins.differ:
            pairs -= 1
            one, other = (Listener(party(game=name), twins, each, rng).watch() for each in twins)
            assert one["views"] and one["errors"]
            yield from ways_of_telling_apart(one, other)


@pytest.mark.secrecy
@pytest.mark.parametrize("pairs", [3, pytest.param(30, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", NARRATED)
def test_with_a_narrator_the_players_and_the_screen_see_the_same_in_twin_games(party, name, pairs):
    assert next(differences(party, name, pairs), None) is None

"""Whatever reaches a viewer is the same in two games that differ only in what they may not know.

Set GAMES=10000 for a longer run.
"""

import logging
import os
import random

import pytest
from msgspec.structs import replace

from narrator.games.werewolf.role import Role
from narrator.games.werewolf.village import Village
from narrator.refusal import Refusal
from narrator.table.play.conductor import Conductor
from narrator.table.play.open_ask import OpenAsk
from narrator.table.protocol import answers, feed
from narrator.table.protocol.views import phone
from tests.conformance.onlooker import Onlooker, first_difference, ways_of_telling_apart
from tests.conformance.setups import GAMES, phones_only
from tests.conformance.twins import make_twins

pytestmark = pytest.mark.secrecy

MANY = int(os.environ.get("GAMES", "200"))
AT_THE_TABLE = 8


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in GAMES if name != "werewolf"),
        *(("werewolf", {"night": each}) for each in ("called", "quick")),
    ],
    ids=str,
)
def test_the_rules_tell_a_viewer_only_what_they_may_know(name, options):
    game, compared, leaks = GAMES[name], 0, []
    for seed in range(MANY):
        rng = random.Random(seed)
        twins = make_twins(game, rng.choice(game.players), rng, **options)
        for one, other in zip(twins.one.seen, twins.other.seen, strict=True):
            leaks += [(seed, twins.viewer, first_difference(one, other))] if one != other else []
        compared += len(twins.one.seen)
    assert leaks == []
    assert compared > 3 * MANY, "the twins part too early to show anything"


@pytest.fixture
def differences(party, capfd, caplog):
    """Plays twins at the table, and yields each way in which the viewer could tell them apart."""
    caplog.set_level(logging.DEBUG, "narrator")

    def watch(twins, twin, rng):
        caplog.clear()
        table = party(len(twin.deal.roles), game=twins.setup.game.name)
        seen = Onlooker(table, twins, twin, rng).watch()
        return seen | {"terminal": [*capfd.readouterr(), caplog.text]}

    def compare(name, pairs, **options):
        game, rng = GAMES[name], random.Random(0)
        while pairs:
            twins = make_twins(game, rng.choice(game.players[:6]), rng, **phones_only(game), **options)
            if len(twins.one.seen) > 4:
                pairs -= 1
                one, other = watch(twins, twins.one, rng), watch(twins, twins.other, rng)
                assert one["views"] and one["speech"]
                yield from ways_of_telling_apart(one, other)

    return compare


@pytest.mark.parametrize("name", GAMES)
def test_the_table_tells_a_viewer_only_what_they_may_know(differences, name):
    assert next(differences(name, AT_THE_TABLE, style="story"), None) is None


@pytest.mark.long
@pytest.mark.parametrize("name", ["werewolf", "mafia"])
def test_what_the_dead_see_reaches_nobody_else(differences, monkeypatch, name):
    assert next(differences(name, 4, dead="see_all"), None) is None
    monkeypatch.setattr(phone, "watches", lambda conductor, seat: True)
    assert "views" in (found for found, _ in differences(name, 20, dead="see_all"))


def wolves(table):
    return sum(2**wolf.seat for wolf in table.conductor.saved.game.village.wolves)


def after(monkeypatch, owner, name, change):
    """Pass a function's result, and its arguments, through `change`."""
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **more: change(real(*args, **more), *args))


def leak_in_views(monkeypatch):
    after(monkeypatch, feed, "public_view", lambda view, table: replace(view, notice=str(wolves(table) % 7)))


def leak_in_number(monkeypatch):
    """Everyone gets a frame whenever anyone taps."""

    def publish(self, real=feed.Feed.publish):
        taps = len(self._table.conductor.saved.answers)
        self._public *= taps == getattr(self, "taps", 0)
        self.taps = taps
        real(self)

    monkeypatch.setattr(feed.Feed, "publish", publish)


def leak_in_size(monkeypatch):
    after(monkeypatch, feed, "public_view", lambda view, table: replace(view, notice=" " * wolves(table)))


def leak_in_errors(monkeypatch):
    def answer(self, seat, ticket, *args, real=Conductor.answer, **more):
        asked = [each.seat for each in self.asking.ask.questions if self.ticket(each) == ticket]
        if asked and seat not in asked:
            raise Refusal(f"That question is for seat {asked[0]}.")
        real(self, seat, ticket, *args, **more)

    monkeypatch.setattr(Conductor, "answer", answer)


def leak_in_speech(monkeypatch):
    """A role that nobody holds is not called."""
    after(monkeypatch, Role, "is_called", lambda called, role: called and bool(role.wakers()))


def leak_in_pauses(monkeypatch):
    """The rest between roles depends on where the wolves sit."""

    def slow_down(_, conductor):
        seats = sum(wolf.seat for wolf in conductor.saved.game.village.wolves)
        conductor._narration._pace = lambda: 1 / (1 + seats % 3)

    after(monkeypatch, Conductor, "tick", slow_down)


def leak_in_answers(monkeypatch):
    """A role that nobody holds any more is said not to be in play."""

    def in_play(deck, table):
        return {each.role.name: deck[each.role.name] for each in table.conductor.saved.game.village.living}

    after(monkeypatch, answers, "_public_deck", in_play)


def leak_in_step_lengths(monkeypatch):
    """A fixed step ends as soon as its player has tapped."""

    def is_over(self, real=OpenAsk.is_over.fget):
        return real(self) or (self.ask.secret and bool(self.ask.questions) and not self._unanswered())

    monkeypatch.setattr(OpenAsk, "is_over", property(is_over))


def leak_in_terminal(monkeypatch):
    after(monkeypatch, Village, "card", lambda card, village, player: print(player.role.name) or card)


@pytest.mark.parametrize(
    "plant",
    [
        leak_in_views,
        leak_in_number,
        leak_in_size,
        leak_in_errors,
        leak_in_speech,
        leak_in_pauses,
        leak_in_answers,
        leak_in_step_lengths,
        leak_in_terminal,
    ],
)
def test_a_planted_leak_is_found(differences, monkeypatch, plant):
    plant(monkeypatch)
    way = plant.__name__.removeprefix("leak_in_").replace("_", " ")
    assert way in (found for found, _ in differences("werewolf", 60, reveal="nothing", night="called"))

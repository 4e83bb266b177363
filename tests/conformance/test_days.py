"""Each verdict and each kind of discussion, by name, at tables of up to thirty."""

import json
import random

import pytest

from narrator.engine.records import replay
from narrator.engine.simulation import simulate
from narrator.games.shared.verdicts import VERDICT
from tests.conformance.meddler import Meddler
from tests.conformance.onlooker import first_difference, ways_of_telling_apart
from tests.conformance.setups import GAMES, lay, random_setup
from tests.conformance.test_play import refuse_what_is_not_offered, survive_a_restart
from tests.conformance.twins import make_twins

WITH_A_DAY = [name for name, game in GAMES.items() if VERDICT in game.house_rules]
DISCUSSIONS = ("auto", "no_clock", "round")
SIZES = (5, 12, 30)


def days(verdict):
    return [(players, {"verdict": verdict, "discussion": each}) for each in DISCUSSIONS for players in SIZES]


def deciding(verdict):
    return "trial" if verdict == "trial" else "vote"


def reaches(twins, verdict):
    """Whether they stay alike until a verdict has been given."""
    return any(f"{deciding(verdict)}@" in key for reply in twins.one.replies[:-1] for key in reply.answers)


@pytest.mark.long
@pytest.mark.parametrize("verdict", VERDICT.values)
@pytest.mark.parametrize("name", WITH_A_DAY)
def test_a_game_ends_and_its_record_replays(name, verdict):
    rng, asks = random.Random(0), set()
    for players, options in days(verdict):
        game = simulate(random_setup(GAMES[name], players, rng, **options), players, rng)
        assert replay(json.loads(json.dumps(game.record)), GAMES)["winner"] == game.outcome.winner
        asks |= {move["ask"] for move in game.record["moves"]}
    assert deciding(verdict) in asks


@pytest.mark.secrecy
@pytest.mark.parametrize("verdict", VERDICT.values)
@pytest.mark.parametrize("name", WITH_A_DAY)
def test_the_rules_keep_their_secrets(name, verdict):
    rng = random.Random(0)
    for players, options in days(verdict):
        has_reached = False
        while not has_reached:
            twins = make_twins(GAMES[name], players, rng, upsets=0.03, **options)
            assert twins.one.seen == twins.other.seen, first_difference(twins.one.seen, twins.other.seen)
            has_reached = reaches(twins, verdict)


AT_THE_TABLE = [
    ("mafia", 30, "plurality", "round"),
    ("werewolf", 12, "mercy", "round"),
    ("mafia", 12, "majority", "no_clock"),
    ("mafia", 8, "trial", "no_clock"),
    ("werewolf", 30, "trial", "auto"),
]


@pytest.mark.long
@pytest.mark.secrecy
@pytest.mark.parametrize(("name", "players", "verdict", "discussion"), AT_THE_TABLE)
def test_the_table_keeps_its_secrets(party, name, players, verdict, discussion):
    rng, options = random.Random(0), {"verdict": verdict, "discussion": discussion, "voting": "phone"}
    while not reaches(twins := make_twins(GAMES[name], players, rng, **options), verdict):
        continue
    first = next(
        n for n, each in enumerate(twins.one.replies) if f"{deciding(verdict)}@" in str(each.answers)
    )
    for twin in twins:
        del twin.seen[first + 2 :]
    one, other = (Meddler(party(players, game=name), twins, twin, rng).watch() for twin in twins)
    assert ways_of_telling_apart(one, other) == []


@pytest.mark.long
@pytest.mark.parametrize(("name", "players", "verdict", "discussion"), AT_THE_TABLE)
def test_a_day_takes_only_offered_moves_and_outlasts_restarts(party, name, players, verdict, discussion):
    table, checked = party(players, game=name), set()
    options = {"verdict": verdict, "discussion": discussion, "voting": "phone"}
    lay(table, random_setup(GAMES[name], players, table.rng, **options)).start()
    while table.table.is_playing and f"day1/{deciding(verdict)}" not in checked:
        table.tick()
        if table.key and table.key.startswith("day1/") and table.key not in checked:
            checked.add(table.key)
            refuse_what_is_not_offered(table)
            if "turn" not in table.key or table.rng.random() < 0.1:
                survive_a_restart(table)
        if table.key:
            table.answer_all(table.at_random)
    assert f"day1/{deciding(verdict)}" in checked

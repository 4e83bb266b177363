"""What the narrator notices, and what its recap cannot leave out."""

import pytest

from narrator.engine.records.read import Reader, parse
from narrator.games import all_games
from narrator.script import RECAP, Say
from narrator.words import Seat
from tests.games.resistance.records import AVALON, FIVE, THREE_SUCCESSES, hands, mission, name, rejected
from tests.games.spyfall.test_rules import LISTED, TIME_UP, accuse
from tests.games.werewolf.records import counts, eat, pick
from tests.party import NAMES

NINE = "werewolf werewolf" + " villager" * 7


def said(game, roles, *moves, draws=(), **options):
    players = [{"name": name, "role": role} for name, role in zip(NAMES, roles, strict=False)]
    record = {"game": game, "players": players, "moves": list(moves), "draws": list(draws)}
    reader = Reader(parse(record | {"options": {"style": "story"} | options}), all_games())
    cues, advance = [], reader.run.advance
    reader.run.advance = lambda reply=None: cues.extend(advance(reply))
    reader.play()
    return [cue for cue in cues if isinstance(cue, Say)]


def remarks(*args, **options):
    """Each with the player whom it is about, if any."""
    lines = [say.line for say in said(*args, **options) if say.speech == "remark"]
    about = [NAMES[seat] if isinstance(seat := line.gaps.get("player"), Seat) else "" for line in lines]
    return [
        f"{line.key.removeprefix('remark.')} {who}".strip() for line, who in zip(lines, about, strict=True)
    ]


def recap(*args, **options):
    lines = [say.line for say in said(*args, **options) if say.speech == RECAP]
    return [line.gaps.get("what", line).key for line in lines]


@pytest.mark.parametrize(
    ("moves", "options", "expected"),
    [
        ([eat("Ivy"), counts(Ada=5, Cy=1)], {}, ["first_caught Ada"]),
        ([eat("Ivy"), counts(Ada=5, Cy=1)], {"reveal": "side"}, ["first_caught Ada"]),
        ([eat("Ivy"), counts(Ada=5, Cy=1)], {"reveal": "nothing"}, []),
        ([eat("Ivy"), counts(Cy=7, Ada=1)], {}, ["unanimous Cy"]),
        ([eat("Ivy"), counts(Cy=6, Ada=1)], {}, []),
        ([eat("Ivy"), counts(Cy=4, Ada=3)], {}, ["one_vote Cy"]),
        ([eat("Ivy"), counts(Cy=5), eat("Hal"), counts(Di=3)], {}, ["innocents"]),
        ([eat("Ivy"), counts(Cy=5), eat("Hal"), counts(Di=3)], {"reveal": "nothing"}, []),
        (
            [eat("Ivy"), counts(Cy=5, Ed=2), eat("Hal"), counts(Di=4, Ed=2)],
            {"reveal": "nothing"},
            ["survivor Ed"],
        ),
        ([eat(), counts(), eat()], {}, ["quiet_night", "quiet_nights"]),
        ([], {"first_night_victim": False}, []),
        ([eat("Ivy")], {"rematch": {"seats": [8]}}, ["first_out_again Ivy"]),
        ([eat("Hal"), counts(Ivy=3)], {"rematch": {"seats": [8]}}, []),
        ([pick("leave", "Ivy"), eat("Hal")], {"rematch": {"seats": [8]}}, []),
        ([eat("Ivy"), counts(Cy=7, Ada=1)], {"style": "brief"}, []),
    ],
)
def test_in_a_village(moves, options, expected):
    assert remarks("werewolf", NINE.split(), *moves, **options) == expected


def test_the_last_three_are_noticed_once_and_the_last_wolf_is_not_called_the_first():
    roles = ["werewolf", *["villager"] * 3]
    assert remarks("werewolf", roles, eat("Di"), counts(), eat(), counts(Ada=2)) == [
        "last_three",
        "quiet_night",
    ]


def test_a_wolf_behind_a_villagers_card_is_judged_by_the_card():
    roles = ["wolf_hound", "werewolf", *["villager"] * 7]
    moves = {"ask": "wolf_hound", "side": "werewolves"}, eat("Ivy"), counts(Ada=5)
    assert remarks("werewolf", roles, *moves) == []
    assert remarks("werewolf", roles, *moves, reveal="side") == ["first_caught Ada"]


def test_in_a_town():
    roles = ["mafioso", "mafioso", *["citizen"] * 7]
    assert remarks("mafia", roles, pick("mafia", "Ivy"), counts(Ada=7), preset="classic") == [
        "unanimous Ada",
        "first_caught Ada",
    ]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (mission("Ada Ben", ayes=5) + mission("Ada Ben Cy", ayes=5), ["unanimous", "match_point.resistance"]),
        (mission("Ada Ben", ayes=3), ["one_vote"]),
        (mission("Ada Di", "Di") + mission("Ben Cy Di", "Di"), ["always_there", "match_point.spies"]),
    ],
)
def test_in_the_resistance(moves, expected):
    assert remarks("resistance", FIVE.split(), *moves) == expected


def test_the_fifth_proposal_is_named():
    lines = [say.line.key for say in said("resistance", FIVE.split(), *rejected("Ada Ben") * 4)]
    assert lines[-1] == "team.last_chance" and lines.count(lines[-1]) == 1


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([accuse("Ada", "Di"), {"ask": "indict", "count": 3}], ["one_vote Di"]),
        (
            [each for by in ("Ada", "Ben") for each in (accuse(by, "Di"), {"ask": "indict", "count": 1})],
            ["survivor Di"],
        ),
        ([accuse("Ada", "Cy"), {"ask": "indict", "count": 4}], ["first_caught"]),
        ([TIME_UP], []),
    ],
)
def test_in_spyfall(moves, expected):
    assert remarks("spyfall", [""] * 5, *moves, draws=[[2], LISTED, ["Bakery"]]) == expected


def test_the_recap_has_the_charms_that_won():
    roles = ["pied_piper", "werewolf", *["villager"] * 6]
    nights = [
        eat("Hal"),
        pick("pied_piper", "Ben", "Cy"),
        counts(Gus=3),
        eat("Flo"),
        pick("pied_piper", "Di", "Ed"),
    ]
    assert recap("werewolf", roles, *nights).count("pied_piper.recap") == 2


@pytest.mark.parametrize(("target", "told"), [("Ada", "recap.merlin_found"), ("Cy", "recap.merlin_missed")])
def test_the_recap_ends_on_the_shot_at_merlin(target, told):
    assert recap("resistance", AVALON.split(), *THREE_SUCCESSES, name("assassin", target))[-1] == told


def test_the_recap_ends_on_a_deadlock():
    assert recap("resistance", FIVE.split(), *[name("team", "Ada Di"), hands(0)] * 5)[-1] == "recap.deadlock"

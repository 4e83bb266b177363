import pytest

from voice.heard import Count, Expectation, Player, Tally, Unsure
from voice.hearing.names import name_warnings
from voice.hearing.phrases import Phrases

PHRASES = Phrases.load()


def seated(*names):
    return tuple(Player(number, *name.split("=")) for number, name in enumerate(names, start=1))


def parse(text, players):
    return PHRASES.parse(text, Expectation("tally", players))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("José", "jose"),
        ("Zoe", "Zoë"),
        ("Søren", "soren"),
        ("Дмитрий", "Дмитрий"),
        ("Иван", "ivan"),
        ("李明", "li ming"),
        ("राम", "राम"),
        ("xX_Wolf_Xx", "wolf"),
        ("xX_Wolf_Xx", "xX_Wolf_Xx"),
        ("DarkLord99", "dark lord"),
        ("McKenzie", "mckenzie"),
        ("O'Brien", "O\u2019Brien"),
        ("Mary-Jane", "mary jane"),
        ("Anna Smith", "anna"),
        ("Siobhan=Red", "red"),
        ("Siobhan=Red", "siobhan"),
    ],
)
def test_names_as_people_have_them(name, said):
    players = seated(name, "Ben")
    assert parse(f"{said} two", players) == [Tally({players[0]: 2})]


@pytest.mark.parametrize(
    "pair", [("Jon", "John"), ("Sara", "Sarah"), ("Cathy", "Kathie"), ("Philip", "Filip"), ("Sean", "Shaun")]
)
def test_names_that_sound_the_same_are_never_guessed(pair):
    players = seated(*pair)
    assert all(parse(f"{name} two", players) == [Unsure(players)] for name in pair)
    assert parse("seat one has two", players) == [Tally({players[0]: 2})]


def test_an_alias_helps_its_owner_and_the_shared_name_stays_in_doubt():
    jon, _ = players = seated("Jon=Snow", "John")
    assert parse("Snow two", players) == [Tally({jon: 2})]
    assert parse("John two", players) == [Unsure(players)]
    assert list(name_warnings(players, PHRASES)) == [2]


def test_a_shared_first_name_is_not_enough():
    players = seated("Anna Smith", "Anna Jones")
    assert parse("Anna two", players) == [Unsure(players)]
    assert parse("Anna Jones two", players) == [Tally({players[1]: 2})]


@pytest.mark.parametrize("name", ["Seven", "7", "Skip", "Narrator", "No", "Won", "🐺"])
def test_a_number_or_command_is_called_by_seat(name):
    players = seated(name, "Ben")
    assert parse(f"{name} two", players) == []
    assert parse("seat one, two", players) == [Tally({players[0]: 2})]
    assert "seat 1" in name_warnings(players, PHRASES)[1]
    assert PHRASES.parse("seven", Expectation("count", players)) == [Count(7)]


def test_the_lobby_is_warned_of_names_that_sound_alike():
    assert name_warnings(seated("Anna", "Ben", "Hannah", "Bonnie"), PHRASES) == {
        1: "Anna sounds like Hannah: say “seat 1”, or choose an alias.",
        3: "Hannah sounds like Anna: say “seat 3”, or choose an alias.",
    }


def test_the_lobby_is_warned_of_a_name_that_the_recogniser_lacks():
    warnings = name_warnings(seated("Siobhan", "Ben", "Aoife=Ben Two"), PHRASES, lambda name: "Ben" in name)
    assert warnings == {1: "The recogniser does not know the name Siobhan: say “seat 1”, or choose an alias."}

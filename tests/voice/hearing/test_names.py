from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.words import catalogue
from tests.names import APOSTROPHES, in_any_script
from voice.heard import Count, Expectation, Player, Tally, Unsure
from voice.hearing.names import name_warnings, romanised, sound
from voice.hearing.phrases import Phrases
from voice.hearing.words import words
from voice.speaking.engines import speakable

PHRASES = Phrases.load()


def seated(*names):
    return tuple(Player(number, *name.split("=")) for number, name in enumerate(names, start=1))


def warnings_for(players, knows=None):
    found = name_warnings(players, PHRASES.vocabulary, knows)
    return {number: catalogue().render(line) for number, line in found.items()}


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
        ("DarkLord99", "dark lord 99"),
        ("ⓣⓐⓥⓘ", "tavi"),
        ("Ta\u200dvi", "tavi"),
        ("Tavi❤️", "tavi"),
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
    assert list(warnings_for(players)) == [2]


def test_a_shared_first_name_is_not_enough():
    players = seated("Anna Smith", "Anna Jones")
    assert parse("Anna two", players) == [Unsure(players)]
    assert parse("Anna Jones two", players) == [Tally({players[1]: 2})]


@pytest.mark.parametrize("name", ["Seven", "7", "Skip", "Narrator", "No", "Won", "🐺"])
def test_a_number_or_command_is_called_by_seat(name):
    players = seated(name, "Ben")
    assert not any(isinstance(heard, Tally) for heard in parse(f"{name} two", players))
    assert parse("seat one, two", players) == [Tally({players[0]: 2})]
    assert "seat 1" in warnings_for(players)[1]
    assert PHRASES.parse("seven", Expectation("count", players)) == [Count(7)]


def test_the_lobby_is_warned_of_names_that_sound_alike():
    assert warnings_for(seated("Anna", "Ben", "Hannah", "Bonnie")) == {
        1: "Anna sounds like Hannah: say “seat 1”, or choose an alias.",
        3: "Hannah sounds like Anna: say “seat 3”, or choose an alias.",
    }


def test_the_lobby_is_warned_of_a_name_that_the_recogniser_lacks():
    warnings = warnings_for(seated("Siobhan", "Ben", "Aoife=Big Ben"), lambda name: "Ben" in name)
    assert warnings == {1: "The recogniser does not know the name Siobhan: say “seat 1”, or choose an alias."}


@pytest.mark.parametrize("apostrophe", APOSTROPHES)
def test_every_keyboards_apostrophe_is_the_same(apostrophe):
    for name, said in permutations(["O'Neil", f"O{apostrophe}Neil"]):
        players = seated(name, "Ben")
        assert parse(f"{said} three", players) == [Tally({players[0]: 3})]


@pytest.mark.parametrize("name", ["Player 1", "player one", "Player1", "Player #01", "Player \u0661"])
def test_a_name_that_is_another_players_seat_gets_a_question(name):
    ben, _ = players = seated("Ben", name)
    assert parse("Player 1 has three", players) == [Unsure(players)]
    assert parse("seat one has three", players) == [Tally({ben: 3})]
    assert list(warnings_for(players)) == [2]


def test_a_name_that_is_nobody_elses_seat_is_heard():
    first, _, ninth = players = seated("Player 1", "Ben", "Player 9")
    assert parse("Player 1 has three, player nine two", players) == [Tally({first: 3, ninth: 2})]


@pytest.mark.parametrize("name", ["Tavi 2", "Tavi2", "Tavi Two"])
def test_a_number_in_a_name_is_not_taken_for_its_count(name):
    tavi, ben = players = seated(name, "Ben")
    assert parse("Tavi two one", players) == [Tally({tavi: 1})]
    assert parse("three votes for Tavi two, Ben one", players) == [Tally({tavi: 3, ben: 1})]
    assert parse("Tavi has two", players) == [Tally({tavi: 2})]
    assert parse("Tavi two", players) == parse("Ben one, Tavi 2", players) == [Unsure()]
    assert list(warnings_for(players)) == [1]


def test_a_number_tells_two_players_of_one_name_apart():
    first, second = players = seated("Tavi", "Tavi 2")
    assert parse("Tavi three, Tavi two has one", players) == [Tally({first: 3, second: 1})]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(in_any_script, st.integers(0, 21))
def test_a_name_in_any_script_is_heard_as_the_voice_says_it_or_is_warned_of(name, count):
    players = seated(name, "Christopher")
    if 1 not in warnings_for(players):
        assert sound(words(speakable(name))) == sound(words(romanised(name)))
        for said in (name, romanised(name)):
            assert parse(f"{said} {count}", players) == [Tally({players[0]: count})]


PARTS = ["Tavi", "Ben", "Иван", "Player", "seat", "okay", "has", "1", "2", "two", "20", "99", "🐺"]
AWKWARD = st.lists(st.sampled_from(PARTS), min_size=1, max_size=3).map(" ".join)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.lists(AWKWARD, min_size=2, max_size=4, unique=True),
    st.sampled_from(["{name} {count}", "{name} has {count}", "{count} votes for {name}"]),
    st.integers(0, 3),
)
def test_a_count_goes_to_the_right_player_or_to_nobody(names, wording, count):
    players = seated(*names)
    for player in players:
        heard = parse(wording.format(name=player.name, count=count), players)
        if not heard:
            assert player.number in warnings_for(players)
        else:
            assert heard == [Tally({player: count})] or isinstance(heard[0], Unsure)

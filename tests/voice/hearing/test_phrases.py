import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.refusal import Refusal
from voice.heard import (
    Addressed,
    Command,
    Confirm,
    Correction,
    Count,
    Done,
    Expectation,
    Lost,
    Player,
    Question,
    Tally,
    Unsure,
    Verdict,
)
from voice.hearing.phrases import Phrases
from voice.hearing.words import expand

PHRASES = Phrases.load(roles={"werewolf": "Werewolf", "little_girl": "Little girl"})
ANNA, BEN, CY = PLAYERS = (Player(1, "Anna"), Player(2, "Ben"), Player(3, "Cy"))
KINDS = ["command", "tally", "count", "confirm"]


def parse(text, kind="tally", players=PLAYERS):
    return PHRASES.parse(text, Expectation(kind, players))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Narrator, pause.", "pause"),
        ("hey narrator stop please", "pause"),
        ("narrator wait", "pause"),
        ("narrator resume", "resume"),
        ("Okay narrator, continue!", "resume"),
        ("narrator skip", "skip"),
        ("narrator next", "skip"),
        ("narrator repeat", "repeat"),
        ("narrator time", "time"),
        ("Narrator, how long is left?", "time"),
        ("narrator more time", "more_time"),
        ("narrator vote", "vote"),
        ("narrator end the discussion", "vote"),
        ("narrator undo", "undo"),
        ("Narrator, speak up", "louder"),
        ("Narrator, play again", "start"),
        ("Pause, narrator", "pause"),
    ],
)
def test_commands_are_heard_whatever_is_expected(text, name, kind):
    assert parse(text, kind) == [Command(name)]


@pytest.mark.parametrize(
    ("text", "kind", "heard"),
    [
        ("Ben three, Cy two", "tally", [Tally({BEN: 3, CY: 2})]),
        ("three votes for Ben", "tally", [Tally({BEN: 3})]),
        ("Ben has three", "tally", [Tally({BEN: 3})]),
        ("Ben 3 and, um, one vote for Anna", "tally", [Tally({BEN: 3, ANNA: 1})]),
        ("no votes for Anna", "tally", [Tally({ANNA: 0})]),
        ("Ben three, Ben four", "tally", [Tally({BEN: 4})]),
        ("Ben twenty", "tally", [Tally({BEN: 20})]),
        ("Ben twenty-one", "tally", [Tally({BEN: 21})]),
        ("Ben 27", "tally", [Tally({BEN: 27})]),
        ("Ben thirty", "tally", [Tally({BEN: 30})]),
        ("twenty four votes for Ben", "tally", [Tally({BEN: 24})]),
        ("seat two has four, number 3, 1", "tally", [Tally({BEN: 4, CY: 1})]),
        ("Cy none, that\u2019s all", "tally", [Tally({CY: 0}), Done()]),
        ("that's all", "tally", [Done()]),
        ("zero", "count", [Count(0)]),
        ("Okay, 12 votes.", "count", [Count(12)]),
        ("yes please", "confirm", [Confirm(yes=True)]),
        ("No, wait!", "confirm", [Confirm(yes=False)]),
    ],
)
def test_answers_are_heard_only_while_asked_for(text, kind, heard):
    assert parse(text, kind) == heard
    objects = {"confirm"} if isinstance(heard[0], Tally) else set()
    assert all(parse(text, other) == [] for other in set(KINDS) - {kind} - objects)


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("Narrator, who's left?", Question("alive")),
        ("Narrator, what does the little girl do?", Question("role", "little_girl")),
        ("Narrator, what does a wolf do?", Question("role", "werewolf")),
        ("Narrator, we vote out Ben", Verdict(BEN)),
        ("Narrator, we voted nobody out", Verdict(None)),
        ("Narrator?", Addressed()),
        ("Excuse me, narrator", Addressed()),
        ("Narrator, pause the thing", Lost()),
    ],
)
def test_the_listed_requests_need_no_model(text, heard):
    assert parse(text, "command") == [heard]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Ben and Anna two each", {BEN: 2, ANNA: 2}),
        ("One each for Anna, Ben and Cy", {ANNA: 1, BEN: 1, CY: 1}),
        ("Ben's got three", {BEN: 3}),
        ("So I count Ben three, and then Cy on one", {BEN: 3, CY: 1}),
        ("Ben three, no wait, four", {BEN: 4}),
        ("Cy one, Ben three, sorry, I mean two, Anna four", {CY: 1, BEN: 2, ANNA: 4}),
        ("Cy one, Ben three, sorry, Anna three", {CY: 1, ANNA: 3}),
        ("Cy one, Ben three, actually Cy two", {CY: 2, BEN: 3}),
        ("Ben has four, not three", {BEN: 4}),
    ],
)
def test_people_count_in_their_own_way(text, counts):
    assert parse(text) == [Tally(counts)]


@pytest.mark.parametrize(
    "text", ["No, Ben has four", "Ben four", "No, Ben should be four", "Yes, but Ben's got four, not three"]
)
def test_a_count_in_answer_to_the_read_back_corrects_it(text):
    assert parse(text, "confirm") == [Correction({BEN: 4})]


@pytest.mark.parametrize(
    "text", ["Ben three Cy", "I think Ben has three", "Yes, only Ben was more like four"]
)
def test_a_correction_half_understood_is_a_no(text):
    assert (parse(text, "confirm"), parse(text, "tally")) == ([Confirm(yes=False)], [])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "okay",
        "pause",
        "the narrator said pause",
        "we vote out Ben",
        "vote for Ben",
        "Ben",
        "Ben too",
        "Dave three",
        "Ben 32",
        "Ben -1",
        "Ben 2.5",
        "seat nine has two",
        "three, two, one",
        "yes but no",
        "no way",
    ],
)
def test_table_talk_means_nothing(text):
    assert all(parse(text, kind) == [] for kind in KINDS)


def test_no_one_is_never_taken_for_one():
    assert parse("no one for Ben") == [Unsure()]
    assert parse("Ben has no one") == [Tally({BEN: 0})]


def test_a_count_above_the_votes_is_passed_on_for_the_table_to_refuse():
    assert PHRASES.parse("Ben nine", Expectation("tally", PLAYERS, most=3)) == [Tally({BEN: 9})]


def test_the_wake_word_can_be_changed():
    phrases = Phrases.load(wake="Game Master")
    assert phrases.parse("game master, skip", Expectation()) == [Command("skip")]
    assert phrases.parse("narrator, skip", Expectation()) == []


@pytest.mark.parametrize("wake", ["", "?!", "R2D2"])
def test_a_wake_word_that_cannot_be_said_is_refused(wake):
    with pytest.raises(Refusal, match="wake word"):
        Phrases.load(wake)


def test_a_broken_phrase_file_is_refused(tmp_path):
    (path := tmp_path / "phrases.toml").write_text("numbers = 3")
    with pytest.raises(Refusal, match=r"phrases\.toml cannot be used"):
        Phrases.load(path=path)


def test_templates_expand_plainest_first():
    assert expand("[a] (b|c d)") == [("b",), ("c", "d"), ("a", "b"), ("a", "c", "d")]
    with pytest.raises(ValueError, match="brackets"):
        expand("(a|b")


def test_parsing_loads_no_sound_library():
    check = "import sys, voice.hearing.phrases; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@given(st.sampled_from(KINDS), st.randoms(use_true_random=True))
def test_whatever_vosk_is_taught_the_parser_understands(kind, rng):
    assert parse(" ".join(PHRASES.grammar(Expectation(kind, PLAYERS)).example(rng)), kind)


WORDINGS = [
    "{name} {count}",
    "{name} has {count} votes",
    "{count} votes for {name}",
    "seat {seat} got {count}",
]


@given(
    st.lists(st.tuples(st.sampled_from(PLAYERS), st.integers(0, 19), st.sampled_from(WORDINGS)), min_size=1)
)
def test_any_tally_comes_back_as_it_was_said(entries):
    text = ", ".join(way.format(name=who.name, seat=who.number, count=count) for who, count, way in entries)
    assert parse(text) == [Tally({who: count for who, count, _ in entries})]


@settings(max_examples=40)
@given(st.lists(st.text("JjohnAaéxX_ '-李и🐺", min_size=1, max_size=6), min_size=1, max_size=4, unique=True))
def test_whatever_the_names_a_count_never_goes_to_the_wrong_player(names):
    players = tuple(Player(number, name) for number, name in enumerate(names, start=1))
    for player in players:
        assert parse(f"seat {player.number} has two", players=players) == [Tally({player: 2})]
        heard = parse(f"{player.name} has two", players=players)
        assert heard in ([], [Tally({player: 2})]) or isinstance(heard[0], Unsure)

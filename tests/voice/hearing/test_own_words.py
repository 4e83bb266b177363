"""Requests and answers that no list holds, on the real sentence model. None is among the examples."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator.cli.roles import role_names
from voice.heard import Command, Confirm, Expectation, Lost, Player, Question, Unsure, Verdict
from voice.hearing.phrases import Phrases
from voice.models import MODELS, models_folder

pytestmark = pytest.mark.speech

NAMES = ["Anna", "Ben", "Hunter", "Maria Smith", "Maria Jones"]
ANNA, BEN, HUNTER, *MARIAS = PLAYERS = tuple(Player(*seat) for seat in enumerate(NAMES, start=1))


@pytest.fixture(scope="module")
def parse():
    phrases = Phrases.load(roles=role_names(), models=models_folder())
    return lambda text, kind="command": phrases.parse(text, Expectation(kind, PLAYERS))


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("Narrator, hang on, the pizza is here", Command("pause")),
        ("Could you say that one more time, narrator?", Command("repeat")),
        ("Narrator, you are far too loud", Command("quieter")),
        ("Narrator, you are far too quiet", Command("louder")),
        ("Narrator, don't read so quickly", Command("slower")),
        ("Narrator, could we have two more minutes?", Command("more_time")),
        ("Narrator, which of us are still playing?", Question("alive")),
        ("Narrator, did anybody die during the night?", Question("night")),
        ("Narrator, remind me how the hunter works", Question("role", "hunter")),
        ("Narrator, what's Merlin's power?", Question("role", "merlin")),
        ("Narrator, we have decided to lynch Hunter", Verdict(HUNTER)),
        ("Narrator, the village hangs Ben", Verdict(BEN)),
        ("Narrator, we're not lynching anybody today", Verdict(None)),
        ("Narrator, we have decided to lynch Maria", Unsure(tuple(MARIAS))),
    ],
)
def test_a_request_is_understood_by_its_meaning(parse, text, heard):
    assert parse(text) == [heard]


@pytest.mark.parametrize(
    "text",
    [
        "Narrator, what's the tallest mountain in Chile?",
        "Narrator, is Ben the werewolf?",
        "Narrator, don't vote out Ben",
        "Narrator, maybe we vote out Ben",
        "Narrator, we vote out Ben or Anna",
        "Narrator, we vote out Dave",
    ],
)
def test_what_it_cannot_or_must_not_do_is_turned_down(parse, text):
    assert parse(text) == [Lost()]


@pytest.mark.parametrize(
    "text",
    [
        "Could you talk more slowly?",
        "Ask the narrator who is still playing",
        "I think narrator said Ben is out",
    ],
)
def test_talk_that_is_not_addressed_to_it_gets_silence(parse, text):
    assert parse(text) == []


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("Yes, that sounds right", [Confirm(yes=True)]),
        ("Nah, you got that wrong", [Confirm(yes=False)]),
        ("I'm honestly not sure", []),
        ("Probably, yes", []),
    ],
)
def test_a_read_back_is_answered_in_any_words(parse, text, heard):
    assert parse(text, "confirm") == heard


@given(
    st.lists(st.sampled_from(["yes", "that's right", "sure", "correct"]), min_size=1, max_size=2),
    st.sampled_from(["but", "not", "maybe", "hang on", "except Ben", "Anna", "four", "Ben four"]),
    st.randoms(),
)
def test_a_yes_with_a_doubt_a_name_or_a_number_in_it_is_no_yes(parse, agreement, doubt, rng):
    agreement.insert(rng.randint(0, len(agreement)), doubt)
    assert Confirm(yes=True) not in parse(" ".join(agreement), "confirm")


def test_a_damaged_model_leaves_the_listed_phrases(tmp_path, caplog):
    (tmp_path / MODELS["meaning"].folder).mkdir()
    phrases = Phrases.load(models=tmp_path)
    assert phrases.parse("Narrator, talk more slowly", Expectation()) == [Lost()]
    assert phrases.parse("Narrator, slower", Expectation()) == [Command("slower")]
    assert str(tmp_path) in caplog.text

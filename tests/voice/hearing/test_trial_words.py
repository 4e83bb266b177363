"""What is said in a trial, and a vote for nobody."""

import pytest

from narrator.cli.roles import role_names
from voice.heard import (
    NOBODY,
    Accusation,
    Accuser,
    Confirm,
    Correction,
    Count,
    Everyone,
    Expectation,
    Lost,
    Player,
    Second,
    Tally,
    Unsure,
    Verdict,
)
from voice.hearing.phrases import Phrases
from voice.models import models_folder

NAMES = ["Anna", "Ben", "Carlos", "Maria Smith", "Maria Jones"]
ANNA, BEN, CARLOS, *MARIAS = PLAYERS = tuple(Player(*seat) for seat in enumerate(NAMES, start=1))
NO = Confirm(yes=False)


@pytest.fixture(scope="module")
def listed():
    return Phrases.load()


@pytest.mark.parametrize(
    ("kind", "text", "heard"),
    [
        ("command", "Narrator, Anna accuses Ben", Accusation(ANNA, BEN)),
        ("command", "Narrator, Anna is accused by seat two", Accusation(BEN, ANNA)),
        ("second", "Narrator, I accuse Ben", Accusation(None, BEN)),
        ("command", "Narrator, Anna accuses Maria", Unsure(tuple(MARIAS))),
        ("command", "Anna accuses Ben", None),
        ("accuser", "It's Anna", Accuser(ANNA)),
        ("second", "Anna", None),
        ("second", "I second that", Second()),
        ("second", "Narrator, Carlos seconds", Second(CARLOS)),
        ("second", "Narrator, we have a second", Second()),
        ("second", "I take it back", NO),
        ("command", "I second that", None),
        ("thumbs", "Four", Count(4)),
        ("thumbs", "Twenty one thumbs down", Count(21)),
        ("thumbs", "Two not guilty and four guilty", Count(4)),
        ("thumbs", "4 guilty, 2 not", Count(4)),
        ("thumbs", "Nobody", Count(0)),
        ("thumbs", "It's unanimous", Everyone()),
        ("thumbs", "Four not guilty", Unsure()),
        ("thumbs", "Four thumbs up", Unsure()),
        ("count", "Four thumbs down", None),
    ],
)
def test_listed_phrases(listed, kind, text, heard):
    assert listed.parse(text, Expectation(kind, PLAYERS)) == ([heard] if heard else [])


@pytest.mark.parametrize(
    ("kind", "text", "heard"),
    [
        ("tally", "Ben three, nobody four", Tally({BEN: 3, NOBODY: 4})),
        ("tally", "Two for Anna and five for no one", Tally({ANNA: 2, NOBODY: 5})),
        ("tally", "Nobody for Ben", Tally({BEN: 0})),
        ("confirm", "No, nobody has two", Correction({NOBODY: 2})),
        ("tally", "Narrator, we vote out nobody", Verdict(None)),
    ],
)
def test_nobody_is_counted_like_a_player_where_that_is_a_choice(listed, kind, text, heard):
    assert listed.parse(text, Expectation(kind, (*PLAYERS, NOBODY))) == [heard]
    assert NOBODY not in getattr(
        next(iter(listed.parse(text, Expectation(kind, PLAYERS))), None), "counts", ()
    )


@pytest.fixture(scope="module")
def in_own_words():
    return Phrases.load(roles=role_names(), models=models_folder())


@pytest.mark.speech
@pytest.mark.parametrize(
    ("kind", "text", "heard"),
    [
        ("command", "Narrator, Anna formally accuses Ben", Accusation(ANNA, BEN)),
        ("command", "Anna is putting Ben on trial, narrator", Accusation(ANNA, BEN)),
        ("command", "Narrator, Anna would like to bring an accusation against Ben", Accusation(ANNA, BEN)),
        ("command", "Narrator, Anna's accusing Ben of being a werewolf", Accusation(ANNA, BEN)),
        ("command", "Narrator, Ben has just been accused by Anna", Accusation(ANNA, BEN)),
        ("command", "Narrator, it's Anna, and I want to accuse Ben", Accusation(ANNA, BEN)),
        ("command", "Narrator, we have a nomination for Ben from Anna", Accusation(ANNA, BEN)),
        ("command", "Narrator, I'd like to put Carlos on trial", Accusation(None, CARLOS)),
        ("command", "Narrator, I hereby accuse Carlos", Accusation(None, CARLOS)),
        ("command", "Narrator, Anna doesn't accuse Ben", Lost()),
        ("command", "Narrator, should Anna accuse Ben?", Lost()),
        ("command", "Narrator, Anna accuses Ben and Carlos", Lost()),
        ("command", "Narrator, Anna is in love with Ben", Lost()),
        ("accuser", "That was me, Anna", Accuser(ANNA)),
        ("accuser", "Anna's the one accusing", Accuser(ANNA)),
        ("accuser", "Ben is obviously a wolf", None),
        ("second", "Yeah, I'll second that one", Second()),
        ("second", "Happy to second", Second()),
        ("second", "I'll back Anna up", Second()),
        ("second", "Absolutely, seconded", Second()),
        ("second", "Carlos is going to second it", Second()),
        ("second", "Actually I take that accusation back", NO),
        ("second", "No, you heard the wrong name", NO),
        ("second", "Hold on a second, Ben", None),
        ("second", "Is anybody going to second this?", None),
        ("second", "I am not going to second that", None),
        ("second", "This is the second time you've done this", None),
        ("second", "I can't believe you, Anna", None),
    ],
)
def test_wordings_that_are_not_among_the_examples(in_own_words, kind, text, heard):
    assert in_own_words.parse(text, Expectation(kind, PLAYERS)) == ([heard] if heard else [])

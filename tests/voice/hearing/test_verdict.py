import pytest

from voice.heard import Count, Expectation, Player, Tally, Unsure
from voice.hearing.phrases import Phrases
from voice.hearing.verdict import in_doubt, pooled, verdict, within

ANNA, HANNAH, BEN = PLAYERS = (Player(1, "Anna"), Player(2, "Hannah"), Player(3, "Ben"))


@pytest.mark.parametrize(
    ("readings", "heard"),
    [
        ({"anna two": 0.97}, [Tally({ANNA: 2})]),
        ({"anna two": 0.4, "anna too": 0.3, "anna has two": 0.27}, [Tally({ANNA: 2})]),
        ({"anna two": 0.6, "hannah two": 0.38}, [Unsure((ANNA, HANNAH))]),
        ({"ben one hannah two": 0.6, "ben one anna two": 0.38}, [Tally({BEN: 1}), Unsure((HANNAH, ANNA))]),
        ({"ben one anna five": 0.6, "ben one anna nine": 0.38}, [Tally({BEN: 1}), Unsure()]),
        ({"anna five": 0.6, "anna nine": 0.38}, [Unsure()]),
        ({"anna five": 0.6, "hannah nine": 0.38}, [Unsure()]),
        ({"anna two": 0.2}, []),
        ({"anna who": 0.99}, []),
        ({"narrator skip": 0.5, "narrator stop": 0.48}, []),
        ({}, []),
    ],
)
def test_it_acts_when_sure_asks_when_in_doubt_and_ignores_talk(readings, heard):
    grammar = Phrases.load().grammar(Expectation("tally", PLAYERS))
    assert verdict({tuple(text.split()): share for text, share in readings.items()}, grammar) == heard


def test_a_clear_hearing_outweighs_a_faint_one_but_two_that_disagree_stay_in_doubt():
    grammar = Phrases.load().grammar(Expectation("count"))
    faint, clear, other = {("five",): 0.4}, {("five",): 0.97}, {("nine",): 0.97}
    assert [in_doubt(each, grammar) for each in (faint, clear, {})] == [True, False, False]
    assert verdict(pooled(faint, clear), grammar) == [Count(5)]
    assert verdict(pooled(faint, faint), grammar) == []
    assert verdict(pooled(clear, other), grammar) == [Unsure()]


@pytest.mark.parametrize(
    ("kind", "readings", "most", "heard"),
    [
        ("count", {"five": 0.5, "nine": 0.48}, 9, [Unsure()]),
        ("count", {"five": 0.5, "nine": 0.48}, 8, [Count(5)]),
        ("count", {"five": 0.01, "nine": 0.95}, 8, [Count(9)]),
        ("count", {"five": 0.2, "nine": 0.78}, 8, [Unsure()]),
        ("count", {"five": 0.2, "nine": 0.2}, 8, []),
        ("count", {}, 8, []),
        ("tally", {"ben four anna two": 0.5, "ben four anna six": 0.48}, 7, [Tally({BEN: 4, ANNA: 2})]),
    ],
)
def test_the_votes_left_settle_a_doubt_but_never_bend_a_clear_count(kind, readings, most, heard):
    grammar = Phrases.load().grammar(Expectation(kind, PLAYERS))
    readings = {tuple(text.split()): share for text, share in readings.items()}
    assert verdict(within(most, readings, grammar), grammar) == heard

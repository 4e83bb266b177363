"""Gentle wording leaves out all that is grim, and fits wherever the plain wording does."""

import re
import string

import pytest

from narrator.game import WORDING
from tests.conformance.setups import GAMES

GRIM = re.compile(
    r"\b(die[ds]?|dying|dead\w*|deaths?|kill\w*|murder\w*|eat(s|en|ing)?|ate|sho(t|ot)\w*|gun\w*|bullets?"
    r"|trigger|poison\w*|lynch\w*|hang\w*|hung|rope|blood\w*|wound\w*|bit(e|es|ten)|graves?|undertaker"
    r"|victims?|prey|alive|living|surviv\w*)\b",
    re.IGNORECASE,
)


@pytest.fixture(params=[name for name, game in GAMES.items() if WORDING in game.house_rules])
def game(request):
    return GAMES[request.param]


def prose(template):
    return " ".join(f"{literal} {forms or ''}" for literal, _, forms, _ in string.Formatter().parse(template))


def gaps(variants):
    return {gap for template in variants for _, gap, _, _ in string.Formatter().parse(template) if gap}


def grim_lines(words):
    return [
        key for key, variants in words.lines.items() if any(GRIM.search(prose(each)) for each in variants)
    ]


def test_nothing_grim_is_left(game):
    assert grim_lines(game.words())
    assert grim_lines(game.words(gentle=True)) == []


def test_each_gentle_line_replaces_a_plain_one(game):
    assert list(game.words(gentle=True).lines) == list(game.words().lines)


def test_no_gentle_line_has_a_gap_that_the_plain_one_lacks(game):
    plain, gentle = game.words().lines, game.words(gentle=True).lines
    assert [key for key in plain if gaps(gentle[key]) - gaps(plain[key])] == []


def test_a_line_with_variants_keeps_some(game):
    plain, gentle = game.words().lines, game.words(gentle=True).lines
    assert [key for key in plain if len(plain[key]) > 1 and len(gentle[key]) == 1] == []

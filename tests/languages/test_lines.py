"""The languages that come with the narrator lack nothing."""

import re

import pytest

from narrator import lines
from narrator.cli.languages import mending
from narrator.game import WORDING
from narrator.games import all_games
from narrator.table.protocol.views.card import LIKE_IN_LENGTH
from narrator.words import Line
from tests.conformance.test_wording import prose

pytestmark = pytest.mark.languages

GRIM = {
    "de": r"tot\w*|tod\w*|\w*töte\w*|stirbt?|sterb\w+|starb\w*|gestorben|\w*mord(e\w*)?|\w*fress\w+|frisst"
    r"|gift\w*|vergift\w+|(er)?schoss\w*|(er)?schieß\w+|schuss|blut\w*|grab|galgen|leiche\w*",
    "fr": r"morte?s?|meur[st]|meurent|mourir|mourr\w+|tu(e|es|ent|er|ez|ée?s?)|assassinat|dévor\w+|poison"
    r"|empoisonn\w+|sang|pendue?s?|cadavres?|victimes?|tirs?|tiré sur",
    "es": r"muert[eoa]s?|mueren?|mueres|morir\w*|murió|matan?|matar\w*|matad|asesinat\w+|devor\w+|veneno"
    r"|envenen\w+|sangre|tumbas?|horca|cadáver\w*|víctimas?|dispar\w+",
}


@pytest.mark.parametrize("code", lines.LANGUAGES)
def test_no_line_is_missing_or_has_the_wrong_gaps(code):
    assert mending(lines.LANGUAGES[code]) == {}


@pytest.mark.parametrize("code", GRIM)
@pytest.mark.parametrize("name", [name for name, game in all_games().items() if WORDING in game.house_rules])
def test_gentle_wording_has_nothing_grim_in_it(name, code):
    lines.use(lines.LANGUAGES[code])
    grim = re.compile(rf"\b({GRIM[code]})\b", re.IGNORECASE)

    def grim_lines(words):
        return [each for key in words.lines for each in words.variants(key) if grim.search(prose(each))]

    assert grim_lines(all_games()[name].words())
    assert grim_lines(all_games()[name].words(gentle=True)) == []


@pytest.mark.parametrize("code", lines.LANGUAGES)
@pytest.mark.parametrize("gentle", [False, True])
@pytest.mark.parametrize("name", ["werewolf", "mafia", "resistance"])
def test_no_card_can_be_told_by_its_length(name, gentle, code):
    lines.use(lines.LANGUAGES[code])
    game = all_games()[name]
    lengths = [len(game.words(gentle=gentle).render(Line(f"{role}.card"))) for role in game.role_titles()]
    assert min(lengths) >= LIKE_IN_LENGTH * max(lengths)

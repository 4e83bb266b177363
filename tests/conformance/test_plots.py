"""Every game's plot is whole, stays fresh for an evening, and changes nothing but the words."""

import random

import pytest

from narrator.engine.plot import Plot, next_plot
from narrator.engine.setup import Setup
from narrator.engine.simulation import simulate, transcript
from narrator.game import STYLE
from narrator.lines.templates import gaps
from narrator.words import Line, Seat, Takes
from tests.conformance.setups import GAMES
from tests.evenings import share_heard_before, three_games


@pytest.fixture(params=[name for name, game in GAMES.items() if STYLE in game.house_rules])
def game(request):
    return GAMES[request.param]


def test_every_retelling_can_be_said_in_every_setting_of_every_trade(game):
    """With only the gaps that the plain line is known to have."""
    words = game.words()
    trades, settings = words.sections("plot.trade"), words.sections("plot.setting")
    assert len(trades) >= game.players[-1] and len(settings) > 3
    for retelling in words.paragraphs("plot.line"):
        key = retelling.key.removeprefix("plot.line.")
        line = Line(key, **{gap.name: Seat(0) for each in words.lines[key] for gap in gaps(each)})
        for turn, trade in enumerate(trades):
            told = Plot(settings[turn % len(settings)], [trade]).retell(line, words)
            assert told.key == retelling.key
            assert all(words.render(told, ["Ada"], variant) for variant in range(len(words.lines[told.key])))


def test_no_trade_sounds_like_a_role(game):
    words = game.words()
    trades = {words.render(Line(f"plot.trade.{each}.name")).lower() for each in words.sections("plot.trade")}
    assert not trades & {f"the {title.lower()}" for title in game.role_titles().values()}


def test_three_games_have_three_settings_and_no_trade_twice(game):
    takes = Takes(7)
    plots = [next_plot(game.name, game.words(), 8, takes) for _ in range(3)]
    assert len({plot.setting for plot in plots}) == 3
    assert len({trade for plot in plots for trade in plot.trades}) == 24


@pytest.mark.parametrize("wording", ["plain", "gentle"])
def test_little_of_the_third_game_was_heard_before(game, wording):
    setup = Setup(game, None, {"wording": wording})
    assert max(share_heard_before(three_games(setup, 8, seed)) for seed in range(3)) <= 0.3


def test_what_gave_a_spy_away_is_told_once_in_a_game():
    game = GAMES["resistance"]
    words, setup = game.words(), Setup(game, {"merlin": 1, "resistance": 2, "assassin": 1, "spy": 1})
    clues = [words.render(Line(f"plot.trade.{each}.traitor")) for each in words.sections("plot.trade")]
    games = [simulate(setup, 5, random.Random(seed)) for seed in range(20)]
    shots = [each for each in games if any(say.line.key == "assassin.steps_out" for say in each.spoken)]
    assert {max(map(" ".join(transcript(setup, each)).count, clues)) for each in shots} == {1}


def test_the_brief_style_plays_the_same_game_in_fewer_words(game):
    setups = [Setup(game).with_options({"style": style}) for style in STYLE.values]
    told, brief = games = [simulate(setup, 8, random.Random(3)) for setup in setups]
    assert [told.record[part] for part in ("players", "moves", "draws")] == [
        brief.record[part] for part in ("players", "moves", "draws")
    ]
    assert not [say for say in brief.spoken if say.line.key.startswith(("scene.", "remark."))]
    long, short = (len(" ".join(transcript(*each))) for each in zip(setups, games, strict=True))
    assert short < 0.85 * long


def test_a_plot_whose_lines_are_gone_is_told_plainly(game):
    line = Line("scene.opening")
    assert Plot("atlantis", ["mermaid"]).retell(line, game.words()) is line


def test_every_card_is_explained_in_one_sentence(game):
    lines = game.words().lines
    assert [role for role in game.cards if f"{role}.brief" not in lines] == []

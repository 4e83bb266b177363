"""What a storyteller would notice, from accusations and from rounds whose truth has been told."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from narrator.games.spyfall.series import SPY_POINTS, Ending, Round, Series
from narrator.scenes import remark
from narrator.script import Script
from narrator.words import Seat


def before_round(series: Series) -> Script[None]:
    points, leaders = next(iter(series.ranking.items()))
    if points and len(leaders) <= 2 and series.round.number == series.options["rounds"]:
        yield from remark(series.options, "match_point", players=leaders)


def after_acquittal(series: Series, accused: Seat, doubters: int) -> Script[None]:
    series.acquittals[accused] += 1
    if doubters == 1:
        yield from remark(series.options, "one_vote", player=accused)
    elif series.acquittals[accused] in (2, 4):
        yield from remark(series.options, "survivor", player=accused, count=series.acquittals[accused])


def after_round(series: Series) -> Script[None]:
    *earlier, latest = rounds = series.played
    if latest.ending is Ending.SPY_INDICTED and all(each.ending is not latest.ending for each in earlier):
        yield from remark(series.options, "first_caught")
    elif (count := _run(rounds, [Ending.INNOCENT_INDICTED])) > 1:
        yield from remark(series.options, "innocents", count=count)
    elif earlier and earlier[-1].spy == latest.spy:
        yield from remark(series.options, "spy_again", player=latest.spy)
    elif (count := _run(rounds, SPY_POINTS)) in (3, 5):
        yield from remark(series.options, "spies_run", count=count)


def _run(rounds: Sequence[Round], endings: Collection[Ending]) -> int:
    """How many of the latest rounds ended in one of these ways."""
    return len(list(takewhile(lambda each: each.ending in endings, reversed(rounds))))

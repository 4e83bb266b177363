"""A new round: the spy, the place, the jobs and the cards."""

import math

from narrator import scenes
from narrator.games.spyfall.asking import ask
from narrator.games.spyfall.board import board
from narrator.games.spyfall.series import Round, Series
from narrator.script import Card, Say, Script, draw, draw_one, say
from narrator.words import Line, Seat

LISTED = 24


def deal(series: Series) -> Script[None]:
    if len(series.used) == len(series.pack) or (series.rounds and not series.used):
        series.earlier_places = []  # this game's own still wait their turn
        yield say("round.pack_used_up")
    series.rounds.append((yield from _draw_round(series)))
    yield board(series)
    for seat in series.present:
        yield _card(series.round, seat)
    yield Say(Line("round.opens", number=series.round.number), sound="dawn", reveals=True)
    yield from scenes.look_at_cards(
        lambda asked: ask(series, asked), lambda: series.present, key=series.round.key("deal")
    )


def _draw_round(series: Series) -> Script[Round]:
    deal, used = len(series.rounds) + 1, series.used
    key = f"round{deal}"
    spy = yield from draw_one(f"{key}/spy", series.present)
    fresh = [location for location in series.pack if location not in used]
    candidates = yield from draw(f"{key}/list", fresh, min(LISTED, len(fresh)))
    location = yield from draw_one(f"{key}/location", candidates)
    # Places already played fill the list only when the pack runs low. The order must not hint at the draw.
    listed = sorted([*candidates, *used][:LISTED], key=str.casefold)
    workers, jobs = series.others(spy), list(series.pack[location])
    enough = jobs and jobs * math.ceil(len(workers) / len(jobs))
    dealt = yield from draw(f"{key}/jobs", enough, len(workers) if jobs else 0)
    held = dict(zip(workers, dealt, strict=False))
    return Round(deal, len(series.played) + 1, series.pack, listed, location, spy, held)


def _card(current: Round, seat: Seat) -> Card:
    note = Line("card.round", number=current.number)
    if seat == current.spy:
        return Card(seat, Line("card.nowhere"), Line("spy.card"), [note, Line("card.spy_scores")])
    job = current.job_titles.get(seat, Line("card.any_job"))
    return Card(seat, current.place, Line("card.job", job=job), [note, Line("card.others_score")])

"""The end of a round, and of the game."""

from narrator import scenes
from narrator.game import Option
from narrator.games.spyfall import remarks
from narrator.games.spyfall.asking import ask
from narrator.games.spyfall.board import board, last_board, totals
from narrator.games.spyfall.series import SPY_POINTS, Ending, Series
from narrator.questions import Manner, Pick, Question, acknowledgements
from narrator.script import Ask, Outcome, Say, Script, say
from narrator.words import Line, sentences

NO_VOTES = Option("no_votes", ("play_on", "finish"), in_records="finish")
"""What it means when the host goes on before anyone has voted. Only older games and records finish."""

SCORES_READ_OUT = 3
DRAMA = {
    Ending.TIME_UP: 1,
    Ending.WRONG_GUESS: 2,
    Ending.SPY_INDICTED: 3,
    Ending.INNOCENT_INDICTED: 4,
    Ending.RIGHT_GUESS: 5,
}


def settle(series: Series, ending: Ending) -> Script[None]:
    current = series.round
    current.ending = ending
    awards = _award(series, ending)
    yield board(series)
    yield Say(Line("score.truth", spy=current.spy, location=current.place), reveals=True)
    yield from awards
    yield from remarks.after_round(series)
    if standing := totals(series)[:SCORES_READ_OUT]:
        yield Say(sentences(standing), speech=current.key("scores"))


def _award(series: Series, ending: Ending) -> list[Say]:
    """Adds the round's points, and returns what to say of them."""
    current = series.round
    if ending is Ending.CALLED_OFF:
        return [say("score.nobody")]
    if points := SPY_POINTS.get(ending):
        series.scores[current.spy] += points
        return [say("score.spy", points=points)]
    series.scores.update(series.others(current.spy))
    if not (current.accusation and series.options["accuser_bonus"]):
        return [say("score.others")]
    series.scores[current.accusation.accuser] += 1
    return [say("score.others"), say("score.accuser", player=current.accusation.accuser)]


def plays_on(series: Series) -> Script[bool]:
    """Either way the table sets the pace: no round is dealt while they still argue over the last."""
    current, rounds = series.round, series.options["rounds"]
    if rounds == "vote":
        return (yield from _vote_on_more(series))
    if current.number == rounds:
        return False
    ready = acknowledgements("next", series.present, Line("again.ready"), Line("again.deal"))
    yield from ask(
        series, Ask(current.key("next"), ready, Line("again.to_go", count=rounds - current.number))
    )
    return True


def _vote_on_more(series: Series) -> Script[bool]:
    pick = Pick.among("votes", {True: Line("again.yes"), False: Line("again.no")}, least=0)
    prompt, button = Line("again.ask"), Line("button.vote")
    ballots = Ask(
        series.round.key("again"),
        [Question("again", seat, prompt, [pick], Manner.BALLOT, button) for seat in series.present],
        Line("again.call"),
        decision=Line("again.decision"),
        if_missing=Line(f"again.if_missing.{series.options[NO_VOTES.name]}"),
    )
    reply = yield from ask(series, ballots)
    votes = list(reply.ballots(ballots).values())
    ayes, noes = votes.count(True), votes.count(False)
    if votes:
        more = ayes >= noes
        yield say("again.plays_on" if more else "again.finishes", ayes=ayes, noes=noes)
    else:
        all_passed = len(reply.answers) == len(series.present)
        more = not all_passed and series.options[NO_VOTES.name] == "play_on"
        yield say("again.no_votes" if more else "again.no_wish")
    return more


def crown(series: Series) -> Script[Outcome]:
    points, best = next(iter(series.ranking.items()))
    if points:
        headline = Line("end.winners", players=best, points=points)
        outcome = Outcome("top_score" if len(best) == 1 else "tie", best, headline)
    else:
        outcome = Outcome("nobody", [], Line("end.nobody"), void=True)
    yield last_board(series)
    yield Say(outcome.headline, sound="victory" if points else None)
    return outcome


def recap(series: Series) -> Script[None]:
    """A lone round needs none: the table has only just heard how it ended."""
    if len(series.played) > 1:
        winners = next(iter(series.ranking.values()))
        coups = [each for each in series.played if each.spy in winners and each.ending in SPY_POINTS]
        decisive = coups[-1] if coups else series.played[-1]
        moments = [
            scenes.Moment(
                Line("phase.round", number=each.number),
                each.told("recap"),
                scenes.DECISIVE if each is decisive else DRAMA[each.ending],
            )
            for each in series.played
            if each.ending in DRAMA
        ]
        yield from scenes.recap(moments)

"""The vote on an accusation. Everyone but the accused must agree."""

from narrator.ballot import Counts, Tally
from narrator.games.spyfall import remarks
from narrator.games.spyfall.asking import Dropped, ask
from narrator.games.spyfall.board import board
from narrator.games.spyfall.series import Accusation, Series
from narrator.questions import Manner, Pick, Question
from narrator.script import Ask, Script, say
from narrator.words import Line, Seat


def is_carried(series: Series, accusation: Accusation) -> Script[bool]:
    series.round.accusation = accusation
    yield board(series)
    yield say("indict.accuses", accuser=accusation.accuser, accused=accusation.accused)
    try:
        carried = yield from _vote(series, accusation.accused)
        how = "answer.carried" if carried else "answer.not_carried"
        series.last_vote = Line(how, accuser=accusation.accuser, accused=accusation.accused)
    except Dropped:
        carried = False
    if not carried:
        series.round.accusation = None
    yield board(series)
    return carried


def _vote(series: Series, accused: Seat) -> Script[bool]:
    def is_unanimous(counts: Counts) -> bool:
        return counts.get(True, 0) == len(series.others(accused))

    def verdict(counts: Counts) -> Line:
        return Line("indict.carried" if is_unanimous(counts) else "indict.not_carried")

    voters, prompt = series.others(accused), Line("indict.ask", accused=accused)
    pick = Pick.among("votes", {True: Line("indict.yes"), False: Line("indict.no")})
    ballots = Ask(
        series.round.key("indict"),
        [Question("indict", seat, prompt, [pick], Manner.BALLOT, Line("button.vote")) for seat in voters],
        Line("indict.call", accused=accused),
        meanwhile=Line("indict.meanwhile"),
        tally=Tally([True], len(voters), Line("indict.hands", accused=accused), verdict),
        decision=Line("indict.decision"),
        if_missing=Line("indict.if_missing"),
    )
    reply = yield from ask(series, ballots, about=accused)
    if reply.counts is not None:  # a show of hands has had its verdict already
        if doubts := len(series.others(accused)) - reply.counts.get(True, 0):
            yield from remarks.after_acquittal(series, accused, doubts)
        return not doubts
    cast = reply.ballots(ballots)
    if doubters := [seat for seat, vote in cast.items() if vote is False]:
        yield say("indict.doubted", players=doubters)
        yield from remarks.after_acquittal(series, accused, len(doubters))
        return False
    is_majority = 2 * len(cast) > len(series.others(accused))
    yield say("indict.carried" if is_majority else "indict.too_few")
    return is_majority

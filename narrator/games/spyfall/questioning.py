"""A round against the clock, until time is up, the spy guesses or someone is indicted."""

from contextlib import suppress
from dataclasses import replace

from narrator.games.spyfall import remarks
from narrator.games.spyfall.asking import CalledOff, Dropped, ask
from narrator.games.spyfall.indictment import is_carried
from narrator.games.spyfall.series import Accusation, Ending, Series
from narrator.questions import Answer, Pick, Question
from narrator.script import Ask, Say, Script, Tell, Until, say
from narrator.words import Line, Seat


def minutes_for(players: int) -> int:
    return max(6, (players + 1) // 2 + 4)


def play(series: Series) -> Script[Ending]:
    current, minutes = series.round, series.options["minutes"]
    seconds = 60 * (minutes_for(len(series.present)) if minutes == "auto" else minutes)
    if current.number == 1:
        yield Say(Line("round.manners"), lesson="manners")
    yield from remarks.before_round(series)
    yield say("round.asks_first", player=series.speakers[0])
    while interruption := (yield from _run_clock(series, seconds)):
        seat, answer = interruption
        if accused := answer.seat("accuse"):
            current.accusers.add(seat)
            yield Tell(seat, Line("card.accused", accused=accused))
            yield Say(Line("round.clock_stops"), sound="vote")
            if (yield from is_carried(series, Accusation(seat, accused))):
                return (yield from _turn_card(series, accused))
            yield say("round.resumes")
        elif seat == current.spy and isinstance(guess := answer.one("location"), str):
            yield Say(Line("guess.steps_out", spy=seat), sound="vote", reveals=True)
            return Ending.RIGHT_GUESS if (yield from _is_right(series, guess)) else Ending.WRONG_GUESS
    yield Say(Line("round.time_up"), sound="vote")
    if series.options["final_accusations"] and (indicted := (yield from _accuse_in_turn(series))):
        return (yield from _turn_card(series, indicted))
    return Ending.TIME_UP


def _run_clock(series: Series, seconds: float) -> Script[tuple[Seat, Answer] | None]:
    """Who stopped the clock and why, or `None` once it has run out."""
    current = series.round
    places = Pick.among("location", current.places, least=0)

    def buttons(seat: Seat) -> Question:
        suspects = [] if seat in current.accusers else series.others(seat)
        accuse = Pick(suspects, least=0, name="accuse", label=Line("round.accuse"))
        guess = replace(places, label=Line("round.i_am_the_spy"), for_show=seat != current.spy)
        return Question("round", seat, Line("round.ask"), [accuse, guess], hidden=True, tucked=True)

    questions = [buttons(seat) for seat in series.present]
    clock = Ask(
        current.key("questions"),
        questions,
        until=Until.FIRST,
        seconds=seconds,
        clock=current.key("clock"),
        meanwhile=Line("round.meanwhile"),
        calls_time=True,
        decision=Line("round.decision"),
    )
    reply = yield from ask(series, clock)
    return next(((each.seat, answer) for each in questions if (answer := reply.to(each))), None)


def _accuse_in_turn(series: Series) -> Script[Seat | None]:
    """Everyone has one more accusation, even those who have used theirs. Returns who is indicted."""
    yield say("accuse.in_turn")
    for seat in series.speakers:
        if seat in series.gone:
            continue
        choice = Question("accuse", seat, Line("accuse.ask"), [Pick(series.others(seat), least=0)])
        prompt, decision = Line("accuse.call", player=seat), Line("accuse.decision")
        with suppress(Dropped):
            turn = Ask(series.round.key(f"accuse{seat + 1}"), [choice], prompt, decision=decision)
            reply = yield from ask(series, turn, about=seat)
            accused = (reply.to(choice) or Answer()).seat()
            if accused and (yield from is_carried(series, Accusation(seat, accused))):
                return accused
    return None


def _turn_card(series: Series, indicted: Seat) -> Script[Ending]:
    current = series.round
    current.indicted = indicted
    if indicted != current.spy:
        yield Say(Line("indict.innocent", player=indicted), sound="death", reveals=True)
        return Ending.INNOCENT_INDICTED
    yield Say(Line("indict.guilty", player=indicted), sound="victory", reveals=True)
    with suppress(CalledOff):  # going home now is no escape
        if series.options["last_guess"] and (yield from _last_guess(series)):
            return Ending.RIGHT_GUESS
    return Ending.CALLED_OFF if series.is_finished else Ending.SPY_INDICTED


def _last_guess(series: Series) -> Script[bool]:
    current = series.round
    places = Pick.among("location", current.places)
    choice = Question("last_guess", current.spy, Line("guess.ask"), [places])
    prompt, decision = Line("guess.last", spy=current.spy), Line("guess.decision")
    turn = Ask(
        current.key("last_guess"), [choice], prompt, decision=decision, if_missing=Line("guess.if_missing")
    )
    answer = (yield from ask(series, turn)).to(choice)
    return answer is not None and (yield from _is_right(series, str(answer.one("location"))))


def _is_right(series: Series, guess: str) -> Script[bool]:
    series.round.guess = guess
    right = guess == series.round.location
    yield Say(Line("guess.names", location=series.round.places[guess]), reveals=True)
    yield Say(Line("guess.right" if right else "guess.wrong"), reveals=True)
    return right

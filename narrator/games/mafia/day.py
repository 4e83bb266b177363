"""The live day: talk, a vote, and at most one run-off."""

from narrator.games.mafia.stage import Stage
from narrator.games.mafia.town import LYNCHED
from narrator.polls import Poll, defence
from narrator.scenes import LAST_WORDS, discussion, discussion_seconds, last_words
from narrator.script import Say, Script, say
from narrator.words import Line, Seat


def day(stage: Stage) -> Script[None]:
    seconds = discussion_seconds(stage.options, len(stage.living))
    talk = discussion(stage.key("talk"), stage.living, Line("day.talk"), seconds)
    yield from stage.guesses.during(talk, stage.onlookers, stage.living)
    leaders = yield from _vote(stage, "vote", stage.living)
    if len(leaders) > 1:
        yield from stage.ask(defence(stage.key("defence"), leaders, "vote"))
        if len(tied := [seat for seat in leaders if seat in stage.living]) < 2:
            yield say("vote.lapsed")
            return
        leaders = yield from _vote(stage, "runoff", tied)
    if len(leaders) == 1:
        yield from _lynch(stage, leaders[0])
    else:
        yield say("vote.tied_again" if leaders else "vote.nobody")


def _vote(stage: Stage, name: str, candidates: list[Seat]) -> Script[list[Seat]]:
    poll = Poll(name, "vote", stage.living, candidates)
    ask = poll.ask(stage.key(name))
    reply = yield from stage.ask(ask)
    result = poll.result(ask, reply, stage.living)
    stage.ballots += [(voter, seat) for voter, seat in reply.ballots(ask).items() if isinstance(seat, Seat)]
    stage.last_vote = result.panel
    if result.totals:
        stage.remember(Line("recap.vote", counts=result.in_full()))
    yield stage.board()
    yield from result.announcement
    return result.leaders


def _lynch(stage: Stage, seat: Seat) -> Script[None]:
    stage.condemned = condemned = stage.town.players[seat]
    if stage.options[LAST_WORDS.name]:
        yield from stage.ask(last_words(stage.key("last_words"), seat))
        if not condemned.alive:  # they went home instead
            return
    stage.town.bury(condemned, LYNCHED)
    stage.remember_death("recap.lynched", condemned)
    yield stage.board()
    yield Say(Line("death.vote", player=seat), sound="death")
    yield from stage.mourn([condemned])

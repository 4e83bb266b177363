"""Dawn, the discussion and the vote."""

from dataclasses import replace

from narrator.games.werewolf import deaths, sheriff
from narrator.games.werewolf.player import VOTE, Player, seats
from narrator.games.werewolf.polls import Poll, hear_out, hold
from narrator.games.werewolf.village import Village
from narrator.scenes import discussion
from narrator.script import Say, Script, say
from narrator.words import Line


def dawn(village: Village) -> Script[None]:
    village.is_night = False
    for attack in village.attacks:
        village.kill(attack.victim, attack.cause)
    yield village.board()
    yield Say(Line("dawn.breaks"), sound="dawn")
    if not village.dying:
        yield say("dawn.nobody_dead" if village.wolves_hunt else "dawn.tracks")
    yield from deaths.bury(village, found_at_dawn=True)


def day(village: Village) -> Script[None]:
    if village.night == 1 and village.options["sheriff"] == "day1":
        yield from sheriff.elect(village)
    yield from discuss(village)
    yield from vote(village)


def discuss(village: Village) -> Script[None]:
    seconds = village.options["discussion"]
    if seconds == "auto":
        seconds = min(max(20 * len(village.living), 120), 300)
    yield from village.ask(discussion(village.key("talk"), seats(village.living), Line("day.talk"), seconds))


def vote(village: Village) -> Script[None]:
    voters = [player for player in village.living if player.can_vote]
    poll = Poll("vote", "vote", voters, village.living, _may_condemn)
    leaders = yield from hold(village, poll)
    if len(leaders) > 1:
        leaders = yield from _break_tie(village, poll, leaders)
    if len(leaders) == 1:
        village.kill(leaders[0], VOTE)
    else:
        yield say("vote.tied_again" if leaders else "vote.nobody")
    yield from deaths.bury(village)


def _may_condemn(voter: Player, candidate: Player) -> bool:
    return candidate not in (voter, voter.lover)


def _break_tie(village: Village, poll: Poll, tied: list[Player]) -> Script[list[Player]]:
    if chosen := (yield from sheriff.break_tie(village, tied)):
        return [chosen]
    yield from hear_out(village, tied, "vote")
    voters = [player for player in poll.voters if player.alive]
    candidates = [player for player in tied if player.alive]
    return (yield from hold(village, replace(poll, name="runoff", voters=voters, candidates=candidates)))

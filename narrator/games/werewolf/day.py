"""Dawn, the discussion and the vote."""

from narrator.games.werewolf import deaths, sheriff
from narrator.games.werewolf.player import VOTE, Player, seats
from narrator.games.werewolf.village import Village
from narrator.polls import Poll, defence
from narrator.scenes import discussion
from narrator.script import Say, Script, say
from narrator.words import Line, Seat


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
    leaders = yield from village.hold(_poll(village, "vote", voters, village.living))
    if len(leaders) > 1:
        leaders = yield from _break_tie(village, voters, leaders)
    if len(leaders) == 1:
        village.kill(leaders[0], VOTE)
    else:
        yield say("vote.tied_again" if leaders else "vote.nobody")
    yield from deaths.bury(village)


def _break_tie(village: Village, voters: list[Player], tied: list[Player]) -> Script[list[Player]]:
    if chosen := (yield from sheriff.break_tie(village, tied)):
        return [chosen]
    yield from village.ask(defence(village.key("defence"), seats(tied), "vote"))
    return (yield from village.hold(_poll(village, "runoff", voters, tied)))


def _poll(village: Village, name: str, voters: list[Player], candidates: list[Player]) -> Poll:
    def may_condemn(voter: Seat, candidate: Seat) -> bool:
        return voter != candidate and village.players[voter].lover is not village.players[candidate]

    return Poll(
        name,
        "vote",
        seats(voter for voter in voters if voter.alive),
        seats(candidate for candidate in candidates if candidate.alive),
        may_condemn,
        double=village.sheriff.seat if village.sheriff else None,
    )

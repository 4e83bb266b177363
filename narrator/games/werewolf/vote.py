"""The village votes someone out."""

from dataclasses import replace

from narrator.games.werewolf import deaths, sheriff
from narrator.games.werewolf.player import Player, seats
from narrator.games.werewolf.village import Village
from narrator.polls import Poll, defence
from narrator.scenes import last_words
from narrator.script import Script, draw_one, say
from narrator.words import Line, Seat


def first_vote(village: Village, *, must_decide: bool = False) -> Script[None]:
    if not village.voters:
        yield say("vote.no_voters")
        return
    yield from vote(village, first=True, must_decide=must_decide)
    yield from village.each_role(lambda role: role.after_vote())


def vote(village: Village, *, first: bool = False, must_decide: bool = False) -> Script[None]:
    """With `must_decide`, a second tie is drawn instead of sparing everyone."""
    poll = _poll(village, "vote", village.living)
    for role in village.roles.values() if first else ():
        poll = replace(poll, head_start=poll.head_start + role.extra_votes())
    leaders = yield from village.hold(poll)
    if not leaders:
        yield say("vote.nobody")
    elif len(leaders) == 1:
        yield from _condemn(village, leaders[0])
    elif not any(role.settles_tie() for role in village.roles.values()):
        if chosen := (yield from _break_tie(village, leaders, must_decide)):
            yield from _condemn(village, chosen)
        else:
            yield say("vote.tied_again")
    yield from deaths.bury(village)


def _condemn(village: Village, player: Player) -> Script[None]:
    if village.options["last_words"]:
        village.burying = True  # nobody wins before the verdict is carried out
        yield from village.ask(last_words(village.key("last_words"), player.seat))
    if player.alive:  # or they went home in mid-speech
        yield from player.role.voted_out(player) or ()


def _break_tie(village: Village, tied: list[Player], must_decide: bool) -> Script[Player | None]:
    if chosen := (yield from sheriff.break_tie(village, tied)):
        return chosen
    yield from village.ask(
        defence(village.key("defence"), seats(each for each in tied if each.alive), "vote")
    )
    leaders = yield from village.hold(_poll(village, "runoff", tied))
    if len(leaders) > 1 and must_decide:
        yield say("vote.drawn")
        unlucky = yield from draw_one(village.key("lot"), seats(leaders))
        village.remember(Line("vote.lot", player=unlucky))
        return village.players[unlucky]
    return leaders[0] if len(leaders) == 1 else None


def _poll(village: Village, name: str, candidates: list[Player]) -> Poll:
    def may_condemn(voter: Seat, candidate: Seat) -> bool:
        return voter != candidate and village.players[voter].lover is not village.players[candidate]

    return Poll(
        name,
        "vote",
        seats(village.voters),
        seats(candidate for candidate in candidates if candidate.alive),
        may_condemn,
        double=village.sheriff.seat if village.sheriff else None,
    )

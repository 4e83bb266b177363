"""The sheriff's badge: elected once, then handed down."""

from collections.abc import Sequence

from narrator.games.werewolf.player import Player, seats
from narrator.games.werewolf.village import Village
from narrator.polls import Poll, defence, in_brief
from narrator.scenes import discussion
from narrator.script import Say, Script, draw_one, say
from narrator.words import Line

CAMPAIGN_SECONDS = 45


def elect(village: Village) -> Script[None]:
    def election(name: str, candidates: Sequence[Player]) -> Script[list[Player]]:
        poll = Poll(
            name, "election", seats(village.living), seats(candidates), lambda *_: True, needs_a_vote=True
        )
        leaders = yield from village.hold(poll)
        return leaders or [player for player in candidates if player.alive] or village.living

    village.is_electing = True
    campaign = Line("election.campaign")
    yield from village.ask(
        discussion(village.key("campaign"), seats(village.living), campaign, CAMPAIGN_SECONDS)
    )
    leaders = yield from election("election", village.living)
    if len(leaders) > 1:
        yield from village.ask(defence(village.key("defence"), seats(leaders), "election"))
        leaders = yield from election("runoff", [player for player in leaders if player.alive])
    if len(leaders) > 1:
        yield say("election.drawn")
        leaders = [village.players[(yield from draw_one(village.key("sheriff"), seats(leaders)))]]
    village.is_electing = False
    yield from _pin_badge(village, leaders[0])


def pass_badge(village: Village) -> Script[None]:
    if (sheriff := village.sheriff) and (village.sheriff_resigns or not sheriff.alive):
        heir = None
        if sheriff.role.names_heir(sheriff):
            heir = yield from village.choose_openly(sheriff, "sheriff_heir", village.others(sheriff))
        village.sheriff, village.sheriff_resigns = None, False
        if heir:
            yield from _pin_badge(village, heir)
        else:
            yield village.board()
            yield Say(Line("sheriff.buried"), reveals=not sheriff.role.names_heir(sheriff))


def break_tie(village: Village, tied: Sequence[Player]) -> Script[Player | None]:
    if not (sheriff := village.sheriff):
        return None
    choices = [player for player in tied if player is not sheriff.lover]
    return (yield from village.choose_openly(sheriff, "sheriff_tie", choices, tied=in_brief(seats(tied))))


def _pin_badge(village: Village, player: Player) -> Script[None]:
    village.sheriff = player
    village.remember(Line("sheriff.recap", player=player.seat))
    yield village.board()
    yield say("sheriff.named", player=player.seat)

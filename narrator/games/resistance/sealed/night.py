"""The eyes-closed round, in which players find each other as with real cards. Only the deck shapes it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from narrator.games.resistance.board import board
from narrator.games.resistance.campaign import Campaign
from narrator.games.resistance.roles import Role
from narrator.scenes import Asker
from narrator.script import Ask, Say, Script, Until
from narrator.words import Line

SETTLE_SECONDS = 3
LOOK_SECONDS = 6


def lead(campaign: Campaign, ask: Asker) -> Script[None]:
    day = board(campaign, phase=Line("phase.deal"))
    if not (calls := list(_calls(campaign))):
        return
    yield replace(day, phase=Line("sealed.night.phase"), night=True, eyes_closed=True)
    yield from ask(_pause("night", Line("sealed.night.falls"), SETTLE_SECONDS))
    for name, call in calls:
        yield from ask(_pause(f"night/{name}", call, LOOK_SECONDS))
        yield from ask(_pause(f"night/{name}/done", Line(f"sealed.night.{name}.done"), SETTLE_SECONDS))
    yield Say(Line("sealed.night.ends"), sound="dawn")
    yield day


def _calls(campaign: Campaign) -> Iterator[tuple[str, Line]]:
    deck = campaign.deck

    def named(roles: Sequence[Role]) -> list[Line]:
        return [role.line("name") for role in roles if role in deck]

    def spies_but(role: Role) -> Line:
        return Line(
            "sealed.night.spies_but" if role in deck else "sealed.night.all_spies", role=named([role])
        )

    if sum(deck.get(role, 0) for role in Role.SPY.sees) > 1:
        yield "spies", Line("sealed.night.spies.call", spies=spies_but(Role.OBERON))
    if Role.MERLIN in deck:
        yield "merlin", Line("sealed.night.merlin.call", spies=spies_but(Role.MORDRED))
    if Role.PERCIVAL in deck and (likenesses := named([Role.MERLIN, Role.MORGANA])):
        yield "percival", Line("sealed.night.percival.call", likenesses=likenesses)


def _pause(key: str, prompt: Line, seconds: float) -> Ask:
    return Ask(key, prompt=prompt, until=Until.CLOCK, seconds=seconds)

"""What a card says. It promises nothing that this deck cannot keep."""

from collections.abc import Collection

from narrator.games.resistance.decks import PARTNERS
from narrator.games.resistance.roles import Role, Side
from narrator.words import Line


def text(role: Role, deck: Collection[str]) -> Line:
    """Without its partner a role has no task of its own, but for Merlin, who still sees the spies."""
    if role is Role.MERLIN or PARTNERS.get(role, role) in deck:
        return role.line("card")
    return (Role.SPY if role.side is Side.SPIES else Role.RESISTANCE).line("card")


def notes(role: Role, deck: Collection[str], knowledge: Line) -> list[Line]:
    goal = "goal_with_merlin" if Role.MERLIN in deck else "goal"
    return [Line(f"card.{role.side}", knowledge=knowledge), Line(f"card.{goal}.{role.side}")]

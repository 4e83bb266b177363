"""A town at a live table: what is shown of it, and to whom."""

from collections.abc import Sequence
from dataclasses import replace

from narrator.board import Board, Face
from narrator.game import Deal, Options
from narrator.games.mafia import lineup
from narrator.games.mafia.events import GameEventGroup
from narrator.games.mafia.role import Player, Side
from narrator.games.mafia.roles import FALLBACK, ROLES
from narrator.games.mafia.town import LEFT, Town
from narrator.games.shared.community import REVEAL, Community, seats
from narrator.script import Card, GameOver, Outcome, Say, Script, say
from narrator.words import Line, Seat


class Stage(Community[Player]):
    def __init__(self, town: Town, options: Options, line_up: Sequence[str]) -> None:
        """`line_up` is as the table heard it, with a tag wherever chance chose the role."""
        super().__init__(options)
        self.town = town
        self.line_up = line_up
        self.players = town.players
        self.events = GameEventGroup("night")
        """What the latest night came to."""
        self.condemned: Player | None = None
        """The latest to be voted out. Nobody wins before that verdict is carried out."""
        self.calls_roles: bool = options["night"] == "called"
        """It stops for good once the table has lost its voice."""
        self.eyes_closed = False
        self.findings: dict[Seat, Line] = {}
        """What was shown in the latest called night, before it was resolved."""

    def board(self) -> Board:
        return replace(super().board(), eyes_closed=self.eyes_closed)

    def wake(self) -> Script[None]:
        if self.eyes_closed:
            self.eyes_closed = False
            yield say("wake_all")

    def is_guilty(self, player: Player) -> bool:
        return player.is_mafia

    def looks_guilty(self, identity: str) -> bool:
        return identity in ("side.mafia", *(role.key for role in self.town.roles if role.side is Side.MAFIA))

    def card(self, player: Player) -> Card:
        """Its notes say whose side its owner is on, how they win, and what they have left."""
        role, settings = player.role, self.town.settings
        if not player.is_mafia:
            side = Line("card.town")
        elif family := [each for each in self.town.mafia if each is not player]:
            allies = [Line("card.ally", player=each.seat, role=each.role.line("name")) for each in family]
            side = Line("card.family", allies=allies)
        else:
            side = Line("card.alone")
        goal = Line(f"goal.{role.side}.{'parity' if settings.parity_win else 'to_the_end'}")
        notes = [Line("card.allegiance", side=side, goal=goal), role.card_note(player)]
        return Card(player.seat, role.line("name"), role.card(settings), notes, keeps_notes=True)

    def hand_out(self, deal: Deal) -> None:
        roles = {role.key: role for role in self.town.roles}
        for player, key in zip(self.players, deal.roles, strict=True):
            player.role, player.vests = roles[key], roles[key].vests or 0

    def marks(self, player: Player) -> list[Line]:
        return [Line("mark.vests", count=player.vests)] if player.role.vests else []

    def unseen_cards(self) -> list[Face]:
        shown = [self.players[seat].role for seat in self.revealed if self.options[REVEAL.name] == "role"]
        return [
            Face(Line(f"{tag.lower()}.name"), count=count)
            if tag in ROLES
            else Face(Line(f"{tag}.counted", count=count))
            for tag, count in lineup.unseen(self.line_up, shown).items()
        ]

    def remember_death(self, key: str, dead: Player) -> None:
        drama = 5 if dead.is_mafia else 1 if dead.role.name == FALLBACK else 3
        self.remember(Line(key, player=dead.seat, identity=dead.role.line("one")), drama)

    def check_victory(self) -> None:
        if side := self.town.winner:
            # Where the Town wins with one of the Mafia alive, the table is owed the reason.
            why = "last_two" if self.town.mafia and side is Side.TOWN else side
            raise GameOver(Outcome(side.value, seats(self.town.on_side(side)), Line(f"end.{why}")))
        if not self.town.living:
            raise GameOver(Outcome("nobody", [], Line("end.nobody")))

    def mourn(self, dead: list[Player]) -> Script[None]:
        """What follows the news of any death."""
        for player in dead:
            yield from self.reveal(player)
        self.check_victory()
        if dead and len(dead) == sum(grave.death_reason != LEFT for grave in self.town.graveyard):
            yield Say(Line("death.silence"), lesson="silence")

    def take_out(self, leaver: Player) -> Script[None]:
        if leaver.alive:
            self.town.bury(leaver, LEFT)
            yield from self.announce_leaving(leaver)
            if not (self.condemned and self.condemned.alive):
                self.check_victory()

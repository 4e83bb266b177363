"""Plays a written role, by day and at the end. What it does at night is in `powers.py`."""

from collections.abc import Collection
from pathlib import Path
from typing import ClassVar

from narrator.forms import Entry
from narrator.game import Deck
from narrator.games.werewolf.player import EATEN, PARDON, VOTE, Cause, Death, Player, Side, seats
from narrator.games.werewolf.role import Role
from narrator.refusal import Refusal
from narrator.script import Outcome, Say, Script
from narrator.words import Line, sentences

LINES = Path(__file__).with_name("lines.toml")


class WrittenRole(Role):
    written: ClassVar[Entry]
    """The role as `format.check` returns it."""

    @classmethod
    def line_file(cls) -> Path:
        return LINES

    @classmethod
    def own_lines(cls) -> dict[str, str | Line]:
        role = Line(f"{cls.name}.name")
        counted = "written.counted_many" if cls.most > 1 else "written.counted"
        return {
            f"{cls.name}.name": str(cls.written["name"]),
            f"{cls.name}.card": str(cls.written["card"]),
            f"{cls.name}.one": Line("written.one", role=role),
            f"{cls.name}.counted": Line(counted, role=role),
        }

    @classmethod
    def review(cls, deck: Deck, players: int) -> list[Line]:
        if deck[cls.name] == 1 < cls.most:
            raise Refusal(Line("refuse.no_fellows", role=str(cls.written["name"])))
        return []

    def begin(self) -> None:
        self.martyr: Player | None = None
        self.turned: list[Player] = []

    def card_note(self, player: Player) -> Line:
        return sentences(self.notes(player) or [super().card_note(player)])

    def notes(self, player: Player) -> list[Line]:
        notes = []
        if self.written["knows"] != "nobody":
            notes.append(
                Line(f"written.knows.{self.written['knows']}", players=seats(self._known_to(player)))
            )
        if self.written["voted_out"] == "survives":
            notes.append(Line("written.spared" if PARDON in player.spent else "written.unspared"))
        return notes

    def on_deal(self) -> None:
        for player in self.holders():
            player.knows |= {other: other.is_wolf for other in self._known_to(player)}

    def _known_to(self, player: Player) -> list[Player]:
        others = [other for other in self.village.players if other is not player]
        match self.written["knows"]:
            case "werewolves":
                return [other for other in others if other.is_wolf]
            case "fellows":
                return [other for other in others if other.role is self]
        return []

    # Attacked, and voted out

    def survives(self, victim: Player, cause: Cause) -> bool:
        village = self.village
        if victim.powerless or not cause.by_wolves:
            return False
        if self.written["attacked"] == "survives" and "life" not in victim.spent:
            victim.spent.add("life")
            village.remember(Line("written.survived", player=victim.seat, role=self.line("one")), drama=2)
            return True
        # The wolf-father asks too, while it is still night. His bite needs no help.
        is_eaten = cause is EATEN and victim is village.prey and not village.is_night
        if self.written["attacked"] == "turns" and is_eaten:
            victim.side = Side.WEREWOLVES
            self.turned.append(victim)
            turned = Line("written.turned", player=victim.seat, role=self.line("one"))
            village.remember(turned, drama=5, last_night=True)
            return True
        return False

    def at_dawn(self) -> Script[None]:
        village = self.village
        while self.turned:
            yield village.note(self.turned.pop(), Line("written.turns"), last_night=True)
        if self.written["attacked"] == "turns" and village.wolves_hunt and village.may_be_alive(self):
            village.must_reread = True

    def voted_out(self, player: Player) -> Script[None]:
        village = self.village
        if self.written["voted_out"] == "dies" or player.powerless or PARDON in player.spent:
            village.kill(player, VOTE)
            return
        player.spent.add(PARDON)
        village.revealed[player.seat] = self.line("name")
        village.remember(Line("written.stayed", player=player.seat, role=self.line("one")), drama=2)
        yield village.board()
        yield Say(Line("written.pardoned", player=player.seat, role=self.line("one")), reveals=True)

    # Winning

    def died(self, death: Death) -> None:
        if self.written["wins"] == "voted_out" and VOTE in death.causes and self.is_held_by(death.player):
            self.martyr = death.player

    def wins(self) -> Outcome | None:
        if not self.martyr:
            return None
        headline = Line("written.win", player=self.martyr.seat, role=self.line("one"))
        return Outcome(self.name, [self.martyr.seat], headline)

    @classmethod
    def has_own_way_to_win(cls) -> bool:
        return cls.written["wins"] != "side"

    def wins_with(self, player: Player) -> Collection[Side]:
        match self.written["wins"]:
            case "werewolves":
                return [Side.WEREWOLVES]
            case "voted_out":
                return []
            case "alive":
                return list(Side) if player.alive else []
        return super().wins_with(player)

    def goal(self) -> Line | None:
        wins = self.written["wins"]
        return Line(f"written.goal.{wins}") if wins in ("voted_out", "alive") else None

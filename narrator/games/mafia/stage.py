"""A town at a live table: what is shown of it, and to whom."""

from collections import defaultdict

from narrator.board import Board, Panel
from narrator.game import Options
from narrator.games.mafia.events import GameEventGroup
from narrator.games.mafia.role import Player, Side, seats
from narrator.games.mafia.roles import FALLBACK
from narrator.games.mafia.town import LEFT, Town
from narrator.games.shared.cards import Hands
from narrator.graveyard import Guesses
from narrator.scenes import Moment
from narrator.script import Ask, Card, GameOver, Outcome, Reply, Say, Script, put, say
from narrator.words import Line, Seat, Text


class Stage:
    def __init__(self, town: Town, options: Options) -> None:
        self.town = town
        self.options = options
        self.night = 0
        self.is_night = False
        self.events = GameEventGroup("night")
        """What the latest night came to."""
        self.learnt: defaultdict[Seat, list[Line]] = defaultdict(list)
        """All that each seat has been told in private."""
        self.ballots: list[tuple[Seat, Seat]] = []
        """Each vote that the table has seen on its screen: who, and against whom."""
        self.revealed: dict[Seat, Text] = {}
        self.last_vote: Panel | None = None
        self.condemned: Player | None = None
        """The latest to be voted out. Nobody wins before that verdict is carried out."""
        self.chronicle: list[Moment] = []
        self.gone_home: set[Seat] = set()
        self.guesses = Guesses(self.ask, lambda seat: town.players[seat].is_mafia)
        self._hands = Hands()

    @property
    def living(self) -> list[Seat]:
        return seats(self.town.living)

    @property
    def onlookers(self) -> list[Seat]:
        """The dead who are still at the table."""
        return [each.seat for each in self.town.players if not each.alive and each.seat not in self.gone_home]

    @property
    def phase(self) -> Line:
        if self.is_night:
            return Line("phase.night", number=self.night)
        return Line("phase.day", number=self.night) if self.night else Line("phase.dusk")

    def key(self, name: str) -> str:
        return f"{'night' if self.is_night else 'day'}{self.night}/{name}"

    def board(self) -> Board:
        out = [player.seat for player in self.town.players if not player.alive]
        panels = [self.last_vote] if self.last_vote else []
        return Board(self.phase, self.is_night, out, dict(self.revealed), panels=panels)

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

    def update_cards(self) -> Script[None]:
        return self._hands.update(map(self.card, self.town.players))

    def remember(self, deed: Line, drama: int = 0) -> None:
        """For the end, when the table learns what really happened. The most dramatic deeds are told aloud."""
        self.chronicle.append(Moment(self.phase, deed, drama))

    def remember_death(self, key: str, dead: Player) -> None:
        drama = 5 if dead.is_mafia else 1 if dead.role.name == FALLBACK else 3
        self.remember(Line(key, player=dead.seat, identity=dead.role.line("one")), drama)

    def reveal(self, dead: Player) -> Script[None]:
        if (shown := self.options["reveal"]) != "nothing":
            topic = dead.role.key if shown == "role" else f"side.{dead.role.side}"
            self.revealed[dead.seat] = Line(f"{topic}.name")
            yield self.board()
            yield Say(Line("death.reveal", player=dead.seat, identity=Line(f"{topic}.one")), reveals=True)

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
            yield say("death.silence")

    def ask(self, ask: Ask) -> Script[Reply]:
        yield from self.update_cards()
        return (yield from put(ask, self._take_out))

    def _take_out(self, seat: Seat) -> Script[None]:
        self.gone_home.add(seat)
        if (leaver := self.town.players[seat]).alive:
            self.town.bury(leaver, LEFT)
            self.remember(Line("recap.left", player=seat))
            yield self.board()
            yield say("death.left", player=seat)
            yield from self.reveal(leaver)
            yield from self.update_cards()
            if not (self.condemned and self.condemned.alive):
                self.check_victory()

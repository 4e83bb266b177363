"""The state of one game of Werewolf, and what the table knows of it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from narrator.board import Board, Face
from narrator.game import Deal, Options
from narrator.games.shared.community import Community
from narrator.games.werewolf import cards, victory
from narrator.games.werewolf.player import LEFT, Attack, Cause, Death, Player, Side, seats
from narrator.games.werewolf.role import Reaction, Role
from narrator.questions import Answer, Pick, Question
from narrator.script import Ask, Card, GameOver, Script, Tell, Until
from narrator.words import Line, Seat, Text, sentences

REREADING_SECONDS = 7


class Village(Community[Player]):
    def __init__(self, deal: Deal, options: Options, roles: Iterable[type[Role]]) -> None:
        super().__init__(options)
        self.deck = deal.deck
        self.roles = {role.name: role(self) for role in roles}
        self.spare = [self.roles[name] for name in deal.spare]
        self.props = [self.roles[name] for name in deal.props]
        self.groups = deal.groups
        self.players = [
            Player(Seat(number), self.roles[name], self.roles[name].side)
            for number, name in enumerate(deal.roles)
        ]
        self.sheriff: Player | None = None
        self.sheriff_resigns = False
        self.is_electing = False
        self.calls_roles: bool = options["night"] == "called"
        """It stops for good once the table has lost its voice."""

        self.attacks: list[Attack] = []
        self.prey: Player | None = None
        """The pack's victim tonight."""
        self.intruder: Player | None = None
        """Whoever the pack caught spying tonight, and takes in place of its victim."""
        self.blocked: set[Player] = set()
        """Whose power does nothing tonight."""
        self.must_reread = False
        """For all that the table knows, a card has changed since they were last read."""
        self.dying: dict[Player, list[Cause]] = {}
        self.burying = False
        self.news: dict[Player, Line] = {}
        """What players have just learnt, until they have read it."""
        self.unread: dict[Player, Line] = {}
        """What is on a player's card already, and is shown if they have no news when everyone reads."""
        self.noted: set[Player] = set()
        """Whose card has a note of tonight."""
        self.buried_face_up: list[Role] = []
        self.swap_days: list[int] = []
        """The day of each death at which, for all that the table knows, a card changed hands."""

    @property
    def wolves(self) -> list[Player]:
        return [player for player in self.living if player.is_wolf]

    @property
    def wolves_hunt(self) -> bool:
        return self.night > 1 or bool(self.options["first_night_victim"])

    @property
    def voters(self) -> list[Player]:
        return [each for each in self.living if not any(role.bars(each) for role in self.roles.values())]

    @property
    def eyes_closed(self) -> bool:
        return self.is_night and self.calls_roles

    def leftwards_from(self, player: Player) -> list[Player]:
        """The other living players, from the left-hand neighbour round to the right-hand one."""
        circle = self.players[player.seat + 1 :] + self.players[: player.seat]
        return [other for other in circle if other.alive]

    def neighbours(self, player: Player) -> list[Player]:
        circle = self.leftwards_from(player)
        return circle[:1] + circle[1:][-1:]

    def others(self, player: Player) -> list[Player]:
        return [other for other in self.living if other is not player]

    def harmable_by(self, player: Player) -> list[Player]:
        """Lovers may not harm each other."""
        return [other for other in self.living if other is not player.lover]

    # What the table knows

    def unaccounted(self, role: Role) -> int:
        """How many copies of the card have not been seen on the dead."""
        return self.deck.get(role.name, 0) - self.buried_face_up.count(role)

    def unseen_cards(self) -> list[Face]:
        roles = sorted(self.roles.values(), key=lambda role: (role.side is Side.VILLAGE, -role.weight))
        seen = Counter(shown.key for shown in self.revealed.values() if isinstance(shown, Line))
        seen["actor.name"] += any(seen[prop.line("name").key] for prop in self.props)
        left = {role: self.deck.get(role.name, 0) - seen[role.line("name").key] for role in roles}
        return [Face(role.line("name"), count=count) for role, count in left.items() if count > 0]

    def may_be_alive(self, role: Role) -> bool:
        return self.unaccounted(self.roles["actor"] if role in self.props else role) > 0

    def may_be_newly_held(self, role: Role) -> bool:
        """Whether tonight may be somebody's first night with this role."""
        return role in self.props or self.night - 1 in self.swap_days

    def is_surely_alive(self, role: Role, copies: int = 1) -> bool:
        buried_face_down = len(self.players) - len(self.living) - len(self.buried_face_up)
        return self.unaccounted(role) >= copies + len(self.spare) + buried_face_down

    def board(self) -> Board:
        badges = {player.seat: [Line("vote.barred")] for player in set(self.living) - set(self.voters)}
        for player, group in zip(self.players, self.groups, strict=False):
            badges.setdefault(player.seat, []).append(Line("manipulator.badge", group=group.upper()))
        for player in self.silenced:
            badges.setdefault(player.seat, []).append(Line("card.silenced"))
        if self.sheriff:
            badges.setdefault(self.sheriff.seat, []).append(Line("sheriff.badge"))
        return replace(super().board(), badges=dict(sorted(badges.items())), eyes_closed=self.eyes_closed)

    def is_guilty(self, player: Player) -> bool:
        return player.is_wolf

    def marks(self, player: Player) -> list[Line]:
        marks = [
            Line(f"side.{player.side}.name") if player.side is not player.role.side else None,
            Line("mark.lover", beloved=player.lover.seat) if player.lover else None,
            Line("mark.powerless") if player.powerless and player.role.has_power else None,
            *(role.mark(player) for role in self.roles.values()),
        ]
        return [mark for mark in marks if mark]

    def looks_guilty(self, identity: str) -> bool:
        side = self.roles[identity].side if identity in self.roles else identity.removeprefix("side.")
        return side == Side.WEREWOLVES

    def card(self, player: Player) -> Card:
        return cards.card(player, self.roles.values(), self.players, self.options)

    def hand_out(self, deal: Deal) -> None:
        self.spare = [self.roles[name] for name in deal.spare]
        for player, name in zip(self.players, deal.roles, strict=True):
            player.role, player.side = self.roles[name], self.roles[name].side

    def inform(self, player: Player, line: Line) -> None:
        """Give a player something to read tonight."""
        earlier = self.news.get(player)
        self.news[player] = sentences([earlier, line]) if earlier else line

    def note(self, player: Player, line: Line, *, last_night: bool = False) -> Tell:
        self.noted.add(player)
        return super().note(player, line, last_night=last_night)

    # What happens

    def each_role(self, react: Callable[[Role], Reaction]) -> Script[None]:
        for role in self.roles.values():
            yield from react(role) or ()

    def attack(self, victim: Player, cause: Cause) -> None:
        self.attacks.append(Attack(victim, cause))

    def kill(self, victim: Player, cause: Cause) -> None:
        """Mark a death for `deaths.bury`. Two causes make one death."""
        shielded = any(role.shields(victim, cause) for role in self.roles.values())
        if victim.alive and not shielded and not victim.role.survives(victim, cause):
            self.dying.setdefault(victim, []).append(cause)

    def reveal(self, player: Player) -> Script[None]:
        if self.options["reveal"] == "role":
            self.buried_face_up.append(player.card)
        return super().reveal(player)

    def check_victory(self) -> None:
        at_parity = self.options["wolves_win"] == "parity"
        if outcome := victory.outcome(self.players, self.roles.values(), at_parity):
            raise GameOver(outcome)

    def choose_openly(
        self, player: Player, name: str, among: Iterable[Player], /, **gaps: Text
    ) -> Script[Player | None]:
        """A choice that the whole table waits for. Its lines are under `[name]`."""
        question = Question(name, player.seat, Line(f"{name}.ask"), [Pick(seats(among))])
        prompt, decision = Line(f"{name}.call", player=player.seat, **gaps), Line(f"{name}.decision")
        reply = yield from self.ask(Ask(self.key(name), [question], prompt, decision=decision))
        seat = (reply.to(question) or Answer()).seat()
        return self.players[seat] if seat else None

    def reread_cards(self) -> Script[None]:
        """If a card may have changed by day, all read theirs for the same time, so nobody stands out."""
        if not self.must_reread:
            return
        self.must_reread = False
        prompt, hold = Line("card.reread"), Line("deal.hold")
        yield from self.ask(
            Ask(self.key("cards"), (), prompt, Until.CLOCK, REREADING_SECONDS, meanwhile=hold, reading=True)
        )

    def take_out(self, leaver: Player) -> Script[None]:
        """Going home is no death: it fires no shot, breaks no heart and passes on no badge."""
        if leaver is self.sheriff:
            self.sheriff, self.sheriff_resigns = None, False
        if not leaver.alive:
            return
        leaver.alive = False
        if beloved := leaver.lover:
            beloved.lover = leaver.lover = None
        yield from self.announce_leaving(leaver)
        yield from self.each_role(lambda role: role.died(Death(leaver, [LEFT])))
        if not self.burying:
            self.check_victory()

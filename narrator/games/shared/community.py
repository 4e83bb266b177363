"""What a village and a town have alike: nights and days, cards, votes, the dead, and a story for the end."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Generic, Protocol, TypeVar

from narrator.backstage import Backstage
from narrator.board import Board, Face, Grid, Panel, Topic
from narrator.floor import Accusation
from narrator.game import REAL_CARDS, Deal, Game, Option, Options
from narrator.games.shared.digest import Digest
from narrator.games.shared.graveyard import Guesses
from narrator.games.shared.remarks import Remarks
from narrator.games.shared.roll_call import RollCall, void
from narrator.polls import Poll
from narrator.scenes import DECISIVE, Moment, recap
from narrator.script import Ask, Card, Outcome, Reply, Say, Script, Tell, put, say
from narrator.words import Line, Seat, Text, sentences

REVEAL = Option("reveal", ("role", "side", "nothing"))
THE_DEAD = Option("dead", ("guess", "see_all"))
WAYS = ("middle", "real_cards", "human")


class Member(Protocol):
    seat: Seat
    alive: bool

    def identity(self, shown: str) -> str:
        """Where the lines `name` and `one` are for their "role", or their "side"."""


P = TypeVar("P", bound=Member)


def seats(players: Iterable[Member]) -> list[Seat]:
    return sorted(player.seat for player in players)


@dataclass
class Docket:
    """One day's trials."""

    rounds: int = 0
    cases: list[Accusation] = field(default_factory=list)


class Community(ABC, Generic[P]):
    players: list[P]

    def __init__(self, options: Options) -> None:
        self.options = options
        self.night = 0
        self.is_night = False
        self.gone_home: set[P] = set()
        self.watchers: list[Seat] = []
        """The dead who see everything."""
        self.silenced: set[P] = set()
        """They may vote today, but not speak."""
        self.revealed: dict[Seat, Text] = {}
        self.last_vote: Panel | None = None
        self.answers: dict[Topic, Line] = {}
        self.digest = Digest()
        self._morning: list[Line] | None = None
        """What has been reported so far, while the night's news is being told."""
        self.ballots: list[tuple[Seat, Seat]] = []
        """Each vote that the table has seen on its screen: who, and against whom."""
        self.chronicle: list[Moment] = []
        self.docket = Docket()
        self.remarks = Remarks(options)
        self.guesses = Guesses(lambda seat: self.is_guilty(self.players[seat]))
        self.knows_cards = not options.get(REAL_CARDS)
        """With real cards, the players' roles mean nothing until the roll call is over."""
        self._roll_call: RollCall | None = None
        self._held: dict[Seat, str] = {}

    @abstractmethod
    def is_guilty(self, player: P) -> bool:
        """Whether they are one of the hidden few."""

    @abstractmethod
    def looks_guilty(self, identity: str) -> bool:
        """Whether a turned card, or side, is one of theirs."""

    @abstractmethod
    def card(self, player: P) -> Card:
        """Their card as things stand, from what they may know."""

    @abstractmethod
    def hand_out(self, deal: Deal) -> None:
        """Put the same cards in other hands, before anything has happened."""

    @abstractmethod
    def marks(self, player: P) -> list[Line]:
        """What is secretly so of them, besides their role."""

    @abstractmethod
    def unseen_cards(self) -> list[Face]:
        """The cards in play, less those that the table has seen."""

    @abstractmethod
    def take_out(self, leaver: P) -> Script[None]:
        """Someone has gone home, living or dead."""

    @property
    def living(self) -> list[P]:
        return [player for player in self.players if player.alive]

    @property
    def out(self) -> list[Seat]:
        return seats(player for player in self.players if not player.alive)

    @property
    def speakers(self) -> list[P]:
        return [player for player in self.living if player not in self.silenced]

    @property
    def phase(self) -> Line:
        if not self.night:
            return Line("phase.dusk")
        return Line("phase.night" if self.is_night else "phase.day", number=self.night)

    def key(self, name: str) -> str:
        return f"{'night' if self.is_night else 'day'}{self.night}/{name}"

    def board(self) -> Board:
        out, revealed = self.out, dict(self.revealed)
        panels = [self.last_vote] if self.last_vote else []
        digest = [] if self.is_night else self.digest.galleries(out, revealed, self.unseen_cards())
        return Board(
            self.phase, self.is_night, out, revealed, {}, panels, answers=dict(self.answers), digest=digest
        )

    def backstage(self) -> Backstage | None:
        if not self.knows_cards:
            return None
        roles = {player.seat: Line(f"{player.identity('role')}.name") for player in self.players}
        marks = {player.seat: self.marks(player) for player in self.living}
        night = self._when(last_night=True)
        deeds = [what for when, what, _ in self.chronicle if (when.key, when.gaps) == (night.key, night.gaps)]
        return Backstage(roles, marks, night if self.night else None, deeds, self.watchers)

    def remember(self, line: Line, drama: int = 0, *, last_night: bool = False) -> None:
        """Keep a deed for the end, when the table learns what really happened.

        A turning point has a `drama` from 1 to 5, and the greatest are told aloud.
        """
        self.chronicle.append(Moment(self._when(last_night), line, drama))

    def note(self, player: P, line: Line, *, last_night: bool = False) -> Tell:
        """A dated note for a player's card."""
        return Tell(player.seat, Line("card.note", phase=self._when(last_night), note=line))

    def call_the_roll(self, game: Game, *, called: bool) -> Script[None]:
        self._roll_call = RollCall(game, self.board())
        game.dealt = yield from self._roll_call.hold(called=called)
        self.hand_out(game.dealt)
        self.knows_cards = True
        yield from self._update_cards()

    def with_open_eyes(self, script: Script[None]) -> Script[None]:
        """For what comes between a roll call and the first night."""
        return self._roll_call.waking_for(script) if self._roll_call else script

    def close_eyes(self, line: Line) -> Script[None]:
        """Begin a called night, unless a roll call has begun it."""
        roll_call, self._roll_call = self._roll_call, None
        if not (roll_call and roll_call.eyes_closed):
            yield Say(line, sound="night")

    def nightfall(self) -> Script[None]:
        yield from self.remarks.in_the_evening(seats(self.living))
        self.night += 1
        self.docket = Docket()
        self.is_night, self.last_vote, self.silenced = True, None, set()
        self.digest.begin_night(self.out)
        self._admit_the_dead()
        yield self.board()

    def tell_the_news(self, dawn: Script[None]) -> Script[None]:
        """Whatever is reported in `dawn` becomes the answer to "What happened last night?"."""
        self._morning = []
        yield from dawn
        was_quiet = any(line.key == "dawn.nobody_dead" for line in self._morning)
        self._morning, self.digest.out_by_dawn = None, self.out
        yield from self.remarks.in_the_morning(seats(self.living), was_quiet=was_quiet)

    def report_omen(self, omen: Line) -> Script[None]:
        """News at dawn that is no death, and that stays on the screen all day."""
        self.digest.omens.append(omen)
        yield from self.report(Say(omen, reveals=True))

    def begin_talk(self) -> Script[None]:
        """An earlier vote makes way for the digest, which has it in short."""
        self.last_vote = None
        self._admit_the_dead()
        yield self.board()

    def report(self, said: Say) -> Script[None]:
        """Say something that, at dawn, is part of the night's news."""
        if self._morning is not None:
            self._morning.append(said.line)
            self.answers["night"] = sentences(self._morning)
            yield self.board()
        yield said

    def ask(self, ask: Ask) -> Script[Reply]:
        yield from self._update_cards()
        return (yield from put(ask, self._see_off))

    def ask_once(self, ask: Ask) -> Script[Reply]:
        """For an ask that must be made anew if someone leaves."""
        yield from self._update_cards()
        reply: Reply = yield ask
        if reply.left is not None:
            yield from self._see_off(reply.left)
        return reply

    def hold(self, poll: Poll) -> Script[list[P]]:
        """Who got the most votes: nobody, one player, or a tie."""
        while (reply := (yield from self.ask_once(ask := poll.ask(self.key(poll.name))))).left is not None:
            poll = poll.without(reply.left)
        result = poll.result(ask, reply, seats(self.living))
        self.ballots += [
            (voter, each) for voter, each in reply.ballots(ask).items() if isinstance(each, Seat)
        ]
        if poll.topic == "vote":
            self.remarks.note_vote({} if result.uncounted else result.totals, poll)
        self.last_vote = result.panel
        self.answers["last_vote"] = result.summary(Line(f"{poll.topic}.title"))
        title = Line("digest.vote" if poll.topic == "vote" else f"{poll.topic}.title")
        self.digest.note_vote(title, result.panel, self.answers["last_vote"])
        if result.uncounted:
            self.remember(self.answers["last_vote"])
        elif result.totals:
            self.remember(Line(f"{poll.topic}.recap", counts=result.in_full()))
        yield self.board()
        yield from result.announcement
        return [self.players[seat] for seat in result.leaders]

    def reveal(self, player: P) -> Script[None]:
        """Show of a dead player's card as much as the house rule says."""
        looks_guilty = None
        if (shown := self.options[REVEAL.name]) != "nothing":
            identity = player.identity(shown)
            line = Line("death.reveal", player=player.seat, identity=Line(f"{identity}.one"))
            yield from self.report(Say(line, reveals=True))
            self.revealed[player.seat], looks_guilty = Line(f"{identity}.name"), self.looks_guilty(identity)
            yield self.board()  # only now, or the screens would spoil the line's beat
        if player not in self.gone_home:
            out = seats(each for each in self.players if not each.alive and each not in self.gone_home)
            yield from self.remarks.on_going_out(player.seat, out, looks_guilty)

    def announce_leaving(self, leaver: P) -> Script[None]:
        self.remember(Line("cause.left", player=leaver.seat))
        yield self.board()
        yield from self.report(say("death.left", player=leaver.seat))
        yield from self.reveal(leaver)

    def unmask(self, outcome: Outcome) -> Script[None]:
        """The end: every card face up, the winners, and what really happened."""
        if not self.knows_cards:
            yield from self._roll_call.wake() if self._roll_call else ()
            yield Say(outcome.headline)
            return
        yield from self._update_cards()
        roles = {player.seat: Line(f"{player.identity('role')}.name") for player in self.players}
        timeline = [(when, what) for when, what, *_ in self.chronicle]
        story = Grid(Line("end.story"), [Line("end.when"), Line("end.what")], timeline, timeline=True)
        panels = [story, *self.guesses.scores()]
        yield replace(self.board(), phase=Line("phase.end"), night=False, roles=roles, panels=panels)
        yield Say(outcome.headline, sound="victory", reveals=True)
        if guilty := seats(player for player in self.players if self.is_guilty(player)):
            yield Say(Line("end.guilty", players=guilty), reveals=True)
        yield from recap(_with_what_decided(self.chronicle, outcome))
        yield from self.guesses.praise()

    def _admit_the_dead(self) -> None:
        """Not as they die: a last shot or a badge must be given without knowing."""
        if self.options[THE_DEAD.name] == "see_all":
            self.watchers = [seat for seat in self.out if self.players[seat] not in self.gone_home]

    def _when(self, last_night: bool) -> Line:
        return Line("phase.night", number=self.night) if last_night else self.phase

    def _update_cards(self) -> Script[None]:
        """A card stays true, since it is dealt again whenever the game has changed what it says."""
        for card in map(self.card, self.players if self.knows_cards else ()):
            if self._held.get(card.seat) != (face := repr(card)):
                self._held[card.seat] = face
                yield card

    def _see_off(self, seat: Seat) -> Script[None]:
        if not self.knows_cards:
            raise void("left")
        self.gone_home.add(self.players[seat])
        yield from self.take_out(self.players[seat])
        yield from self._update_cards()


def _with_what_decided(chronicle: list[Moment], outcome: Outcome) -> list[Moment]:
    """That is the last night's or day's turning points, and every deed of a role that won in its own way."""
    winner = outcome.headline.key.partition(".")[0]
    finale = [each for each in chronicle if each.drama and repr(each.when) == repr(chronicle[-1].when)]
    deeds = [each for each in chronicle if each.what.key.startswith(f"{winner}.")]
    decisive = deeds + (finale or chronicle[-1:])
    return [each._replace(drama=DECISIVE) if each in decisive else each for each in chronicle]

"""The night as most tables play it: eyes closed, and one role at a time. Holders of a role wake together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from narrator.game import REAL_CARDS, Options
from narrator.games.mafia import lineup
from narrator.games.mafia.presets import config_for
from narrator.games.mafia.resolution import findings
from narrator.games.mafia.role import Player, Role, Side
from narrator.games.mafia.stage import Stage
from narrator.games.shared.community import REVEAL, seats
from narrator.questions import Answer, Manner, Pick, Question
from narrator.script import Ask, Reply, Say, Script, Until, say
from narrator.words import Line, Seat

VEST_SECONDS = 8
READING_SECONDS = 5
FIXED_SHARE, PATIENT_SHARE = 0.5, 2
"""Of the open-eyed night's length: for a step that cannot wait for its tap, and at most for one that can."""

Settled: TypeAlias = dict[Player, Player | None]
"""Whom each player who has had their turn picked."""


class NoVoice(Exception):
    """Nobody would hear their call, so eyes are open from here on."""


def most_copies(options: Options, players: int) -> Counter[str]:
    """How many of each role there could be, by name, from what anyone can work out."""
    config = config_for(options)
    names = lineup.line_up(config, players, rng=None)
    drawn = [each.role.name for tag in names if tag not in config.roles for each in config.pool(tag)]
    return Counter(name for name in names if name in config.roles) + Counter(drawn)


def warnings(options: Options, copies: Counter[str]) -> list[Line]:
    roles = config_for(options).roles.values()
    will_meet = any(copies[role.name] > 1 for role in roles if _is_called(role))
    return [Line("called.wake_together")] if will_meet and options["night"] == "called" else []


def _is_called(role: Role) -> bool:
    """By its own name, that is. The Mafia are called as one."""
    return role.side is Side.TOWN and role.vests is None


class CalledNight:
    def __init__(self, stage: Stage) -> None:
        self.settled: Settled = {}
        self._stage = stage
        self._town = town = stage.town
        copies = most_copies(stage.options, len(town.players))
        self._is_deck_known = bool(stage.options.get(REAL_CARDS)) or copies.total() == len(town.players)
        if self._is_deck_known:
            copies = Counter(player.role.name for player in town.players)
        self._copies = copies
        self._finder: Role | None = None

    def call_roles(self) -> Script[None]:
        """Whoever makes findings is called last, and stays awake for `show_findings`."""
        stage = self._stage
        roles = [each for each in self._town.roles if self._unaccounted(each) > 0]
        if any(role.vests for role in roles):
            yield from stage.with_open_eyes(self._offer_vests())
        stage.eyes_closed = True
        yield stage.board()
        yield from stage.close_eyes(Line("called.first" if stage.night == 1 else "called.falls"))
        yield from self._call("mafia", self._town.mafia, waits=True)
        yield say("mafia.sleep")
        for role in sorted(filter(_is_called, roles), key=lambda each: each.makes_findings):
            yield from self._call(role.key, self._holders(role), self._is_surely_alive(role))
            if role.makes_findings:
                self._finder = role
            else:
                yield Say(role.line("sleep"))

    def show_findings(self, choices: Mapping[Player, Player], lots: Sequence[Seat]) -> Script[None]:
        if not (role := self._finder):
            return
        found = self._stage.findings = findings(self._town, choices, lots)
        questions = [
            Question("finding", player.seat, found.get(player.seat, Line("called.no_finding")))
            for player in self._holders(role)
        ]
        yield from self._ask(f"{role.key}/result", questions, None, self._is_surely_alive(role))
        yield Say(role.line("sleep"))

    def _offer_vests(self) -> Script[None]:
        """To call the Citizens would show them to each other. So everyone is asked alike, with open eyes."""
        stage, questions = self._stage, {}
        for player in self._town.living:
            pick = Pick([player.seat], least=0)
            name, manner = (player.role.key, Manner.ALONE) if player.vests else ("vest", Manner.ASIDE)
            prompt = Line("called.vests_left", count=player.vests)
            questions[player] = Question(name, player.seat, prompt, [pick], manner, hidden=True)
        asked, call = list(questions.values()), Line("called.vests")
        reply = yield from stage.ask(
            Ask(stage.key("vests"), asked, call, Until.CLOCK, VEST_SECONDS, secret=True)
        )
        self._settle({player: each for player, each in questions.items() if player.vests}, reply)

    def _call(self, name: str, wakers: Sequence[Player], waits: bool) -> Script[None]:
        questions = {player: self._question(player) for player in self._town.in_night_order(wakers)}
        reply = yield from self._ask(name, list(questions.values()), Line(f"{name}.wake"), waits)
        self._settle(questions, reply)

    def _question(self, player: Player) -> Question:
        town, role = self._town, player.role
        pick = Pick(seats(town.targets(player)), least=0)
        if not (player.is_mafia and town.settings.one_kill):
            return Question(role.key, player.seat, role.line("ask"), [pick])
        if len(town.mafia) > 1:
            return Question("mafia", player.seat, Line("night.agree"), [pick], Manner.TOGETHER)
        return Question("mafia", player.seat, role.line("ask"), [pick])

    def _ask(self, name: str, questions: list[Question], call: Line | None, waits: bool) -> Script[Reply]:
        stage = self._stage
        seconds = stage.options["night_seconds"] * (PATIENT_SHARE if waits else FIXED_SHARE)
        ask = Ask(
            stage.key(name),
            questions,
            call,
            Until.ALL if waits else Until.CLOCK,
            seconds if call or waits else READING_SECONDS,
            secret=True,
            reminder=Line("called.reminder") if waits else None,
            meanwhile=Line("called.asleep"),
            ways_out=["open_eyes"],
        )
        reply = yield from stage.ask(ask)
        if reply.way_out:
            stage.calls_roles = stage.eyes_closed = False
            yield stage.board()
            yield Say(Line("called.open_eyes"), sound="dawn")
            raise NoVoice
        return reply

    def _settle(self, questions: Mapping[Player, Question], reply: Reply) -> None:
        for player, question in questions.items():
            seat = (reply.to(question) or Answer()).seat()
            self.settled[player] = self._town.players[seat] if seat else None

    def _holders(self, role: Role) -> list[Player]:
        return [player for player in self._town.living if player.role is role]

    # What the table knows

    def _face_up(self) -> list[Player]:
        are_shown = self._stage.options[REVEAL.name] == "role"
        return [player for player in self._town.players if are_shown and not player.alive]

    def _unaccounted(self, role: Role) -> int:
        return self._copies[role.name] - sum(dead.role is role for dead in self._face_up())

    def _is_surely_alive(self, role: Role) -> bool:
        """Only if the table knows how many wake, since several take longer than one."""
        face_down = len(self._town.players) - len(self._town.living) - len(self._face_up())
        return self._is_deck_known and not face_down and self._unaccounted(role) > 0

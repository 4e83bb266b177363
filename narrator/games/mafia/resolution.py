"""Resolves a night. It does no I/O and draws nothing, so the library and the live game both call it."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path

from narrator.ballot import leaders
from narrator.games.mafia.events import EVERYONE, Duration, GameEvent, GameEventGroup
from narrator.games.mafia.role import Player, Role
from narrator.games.mafia.town import SHOOTOUT, SHOT, Town
from narrator.words import Line, Seat, Words, sentences

MESSAGES = Words(Path(__file__).with_name("events.toml"))


def resolve(town: Town, choices: Mapping[Player, Player], lots: Sequence[Seat]) -> GameEventGroup:
    """Carry out legal `choices`, and bury the dead on the next day.

    `lots` is the living seats, shuffled. Wherever chance must pick a player, the earliest there is picked.
    All act at once: whoever is killed still does what they set out to do.
    """
    night = Night(town, choices, lots)
    groups = night.act_out()
    town.day += 1
    for player in town.living:
        if player in night.deaths:
            town.bury(player, night.deaths[player])
    for player in town.living:
        night.let_learn(player)
    groups.append(night.wrap_up("post-resolve"))
    return GameEventGroup("night", events=[group for group in groups if group.events])


def findings(town: Town, choices: Mapping[Player, Player], lots: Sequence[Seat]) -> dict[Seat, Line]:
    """What each player would learn if they lived to see the morning. The town is left as it is."""
    night = Night(*deepcopy((town, choices)), lots)
    night.act_out()
    found = {}
    for player in night.town.living:
        night.let_learn(player)
        if lines := [event.line for event in night.wrap_up("findings").walk() if event.line]:
            found[player.seat] = sentences(lines)
    return found


class NightRole(Role, ABC):
    """A role that does something to its target."""

    @abstractmethod
    def act(self, player: Player, target: Player, night: "Night") -> None: ...

    def learn(self, player: Player, target: Player, night: "Night") -> None:
        """Called once everyone has acted, if the player has survived."""


class Night:
    """What the roles act upon."""

    def __init__(self, town: Town, choices: Mapping[Player, Player], lots: Sequence[Seat]) -> None:
        self.town = town
        self.choices = dict(choices)
        self.visits: dict[Player, Player] = {}
        self.immune = {player for player in town.living if player.role.is_immune}
        self.guards: defaultdict[Player, list[Player]] = defaultdict(list)
        self.doctors: defaultdict[Player, list[Player]] = defaultdict(list)
        self.sent: set[Player] = set()
        self.deaths: dict[Player, str] = {}
        self.happened: list[GameEvent | GameEventGroup] = []
        self._lots = lots

    def act_out(self) -> list[GameEventGroup]:
        if self.town.settings.one_kill:
            self.agree_on_one_kill()
        groups = []
        for player in self.town.in_night_order(self.town.living):
            if (target := self.choices.get(player)) and isinstance(player.role, NightRole):
                player.role.act(player, target, self)
                groups.append(self.wrap_up(f"{player.role.key}_action"))
        return groups

    def let_learn(self, player: Player) -> None:
        if (target := self.choices.get(player)) and isinstance(player.role, NightRole):
            player.role.learn(player, target, self)

    def draw(self, among: Iterable[Player]) -> Player:
        return min(among, key=lambda player: self._lots.index(player.seat))

    def agree_on_one_kill(self) -> None:
        """A Godfather's word is final. Otherwise the most-picked dies, by the hand of one who picked them."""
        picks = {player: self.choices.pop(player) for player in self.town.mafia if player in self.choices}
        picks = {player: target for player, target in picks.items() if player.role.gives_orders} or picks
        if most_picked := leaders(Counter(target.seat for target in picks.values())):
            victim = self.draw(self.town.players[seat] for seat in most_picked)
            self.choices[self.draw(player for player in picks if picks[player] is victim)] = victim

    def attack(self, attacker: Player, target: Player, strike: str) -> None:
        """An attack meets a bodyguard, then immunity, then kills. `strike` begins its public event's id."""
        self.visits[attacker] = target
        action = f"{attacker.role.key}_action"
        if self.guards[target]:
            self._shoot_out(self.guards[target].pop(0), attacker, target)
        elif target in self.immune:
            miss = self.event(f"{strike}_fail", Line("event.miss"))
            self.scene(f"{action}_fail", miss, duration=Duration.MAFIA_KILL)
            self.scene("night_immune", self.event("night_immune", Line("event.immune"), [target]))
        else:
            hit = self.event(f"{strike}_success", Line("event.hit"))
            shot = self.event("killed_by_mafia", Line("event.shot"), [target])
            self.scene(f"{action}_success", hit, shot, duration=Duration.MAFIA_KILL)
            self._kill(target, SHOT)

    def event(self, event_id: str, line: Line, audience: Iterable[Player] | None = None) -> GameEvent:
        """With no audience, it is for everyone."""
        ids = [EVERYONE] if audience is None else [player.id for player in audience]
        return GameEvent(
            event_id, ids, MESSAGES.render(line, [each.alias for each in self.town.players]), line
        )

    def scene(self, group_id: str, *events: GameEvent, duration: Duration = Duration.ZERO) -> None:
        self.happened.append(GameEventGroup(group_id, duration, events))

    def wrap_up(self, group_id: str) -> GameEventGroup:
        """Group all that has happened since the last call."""
        happened, self.happened = self.happened, []
        return GameEventGroup(group_id, events=happened)

    def _shoot_out(self, guard: Player, attacker: Player, target: Player) -> None:
        self.scene(
            "shootout",
            self.event("bodyguard_shootout", Line("event.shootout")),
            self.event("bodyguard_protected", Line("event.guarded"), [target]),
            self.event("bodyguard_protected", Line("event.met_guard"), [attacker]),
            self.event("bodyguard_protected", Line("event.stood_guard", target=target.seat), [guard]),
            duration=Duration.SHOOTOUT,
        )
        guard.knows[target] = False
        self._kill(guard, SHOOTOUT)
        self._kill(attacker, SHOOTOUT)

    def _kill(self, victim: Player, reason: str) -> None:
        if not self.doctors[victim]:
            self.deaths.setdefault(victim, reason)
            return
        doctor = self.doctors[victim].pop(0)
        self.scene(
            "doctor_revive",
            self.event("doctor_revive_success", Line("event.saved", target=victim.seat), [doctor]),
            self.event("revive_by_doctor", Line("event.revived"), [victim]),
        )

from narrator.games.werewolf.player import Cause, Player
from narrator.games.werewolf.role import Hour, Role
from narrator.games.werewolf.roles.little_girl import LittleGirl
from narrator.questions import Answer, Question
from narrator.words import Line


class Defender(Role):
    name = "defender"
    weight = 3
    hour = Hour.SCHEMES
    after = "raven"

    def begin(self) -> None:
        self.wards: set[tuple[int, Player]] = set()
        """Who was shielded on which night."""

    def mark(self, player: Player) -> Line | None:
        return self.line("mark") if (self.village.night, player) in self.wards else None

    def question(self, player: Player) -> Question | None:
        last_night = self.village.night - 1
        return self.choose(
            player, [each for each in self.village.living if (last_night, each) not in self.wards]
        )

    def act(self, player: Player, answer: Answer) -> None:
        for ward in self.chosen(answer):
            self.wards.add((self.village.night, ward))
            self.village.remember(self.line("recap", defender=player.seat, target=ward.seat))

    def card_taken(self, heir: Player) -> None:
        if heir.role is self:
            self.wards.clear()

    def shields(self, victim: Player, cause: Cause) -> bool:
        is_ward = (self.village.night, victim) in self.wards
        return is_ward and cause.by_wolves and not isinstance(victim.role, LittleGirl)

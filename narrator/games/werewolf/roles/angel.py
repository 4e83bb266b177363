from narrator.games.werewolf.player import VOTE, Death, Player, seats
from narrator.games.werewolf.role import Role
from narrator.games.werewolf.vote import VillageDay
from narrator.scenes import discussion
from narrator.script import Outcome, Script
from narrator.words import Line

TALK_SECONDS = 90


class Angel(Role):
    name = "angel"
    weight = 0
    suits = 8

    def begin(self) -> None:
        self.risen: Player | None = None

    def card_note(self, player: Player) -> Line:
        village = self.village
        may_rise = self.risen or village.night == 0 or (village.night == 1 and village.is_night)
        return self.line("may_rise" if may_rise else "too_late")

    def before_first_night(self) -> Script[None]:
        village = self.village
        yield from village.ask(
            discussion(village.key("talk"), seats(village.living), self.line("opens"), TALK_SECONDS)
        )
        yield from VillageDay(village, must_decide=True).first_vote()

    def died(self, death: Death) -> None:
        night = self.village.night
        in_time = (night == 0 and VOTE in death.causes) or (night == 1 and death.by_wolves)
        if in_time and self.is_held_by(death.player):
            self.risen = death.player

    def wins(self) -> Outcome | None:
        if not self.risen:
            return None
        return Outcome(self.name, [self.risen.seat], self.line("win", angel=self.risen.seat))

from narrator.game import Option
from narrator.games.werewolf.player import EATEN, Player, Side, seats
from narrator.games.werewolf.role import Hour, Role
from narrator.questions import Answer, Manner, Pick, Question

MOST_NAMED = 2
"""More would shrink the question's type, which a neighbour could see. The card names them all."""


class Werewolf(Role):
    """The plain wolf, whose call wakes the whole pack."""

    name = "werewolf"
    side = Side.WEREWOLVES
    has_power = False
    most = 30
    weight = -6
    hour = Hour.HUNT
    needs = (Hour.DISGUISES, Hour.LOVE)
    house_rules = (
        Option("first_night_victim", (True, False), lambda players: players > 6, in_records=True),
        Option("wolves_may_pass", (False, True), in_records=True),
    )

    def is_called(self) -> bool:
        return self.village.wolves_hunt

    def is_known_to_act(self) -> bool:
        return True  # or the game would be over

    def wakers(self) -> list[Player]:
        return self.village.wolves

    def can_act(self, player: Player) -> bool:
        return True  # losing a power does not part a wolf from the pack

    def question(self, player: Player) -> Question | None:
        pack = self.village.wolves
        within_reach = self.village.living if len(pack) > 1 else self.village.harmable_by(player)
        if not (prey := seats(each for each in within_reach if not each.is_wolf)):
            return None
        others = seats(wolf for wolf in pack if wolf is not player)
        named = others if len(others) <= MOST_NAMED else self.line("whole_pack")
        prompt = self.line("ask", pack=named) if others else self.line("ask_alone")
        pick = Pick(prey, least=0 if self.village.options["wolves_may_pass"] else 1)
        return Question("werewolves", player.seat, prompt, [pick], Manner.TOGETHER)

    def act(self, player: Player, answer: Answer) -> None:
        village = self.village
        for victim in self.chosen(answer):
            village.prey = village.intruder or victim
            village.attack(village.prey, EATEN)
            village.remember(self.line("recap", victim=village.prey.seat))

from narrator.games.werewolf.player import Player, Side
from narrator.games.werewolf.role import Hour, Nights, Role
from narrator.questions import Answer, Pick, Question


class WolfHound(Role):
    name = "wolf_hound"
    may_start_as_wolf = True
    weight = -3
    suits = 7
    hour = Hour.DISGUISES
    after = "actor"
    nights = Nights.FIRST

    def question(self, player: Player) -> Question:
        pick = Pick.among("side", {side.value: self.line(side) for side in Side})
        return Question(self.name, player.seat, self.line("ask"), [pick])

    def act(self, player: Player, answer: Answer) -> None:
        if not player.is_wolf:  # the card may have come to someone already bitten
            player.side = Side(str(answer.one("side")))
        self.village.remember(self.line(f"chose_{player.side}", hound=player.seat), drama=4 * player.is_wolf)

from narrator.games.werewolf.player import Player, Side
from narrator.games.werewolf.role import Hour, Nights, Role
from narrator.questions import Answer, Pick, Question


class Thief(Role):
    name = "thief"
    weight = -1
    suits = 7
    undealt = 2
    hour = Hour.DISGUISES
    nights = Nights.FIRST

    def question(self, player: Player) -> Question | None:
        if not (spare := self.village.spare):
            return None
        must = all(role.side is Side.WEREWOLVES for role in spare)
        pick = Pick.among("card", {role.name: role.line("name") for role in spare}, least=int(must))
        prompt = self.line("must" if must else "ask", cards=[role.line("one") for role in spare])
        return Question(self.name, player.seat, prompt, [pick])

    def act(self, player: Player, answer: Answer) -> None:
        village = self.village
        if card := answer.one("card"):
            role = village.roles[str(card)]
            village.spare[village.spare.index(role)] = self
            player.become(role, village.night)
            village.remember(
                self.line("recap", thief=player.seat, card=role.line("one")), drama=4 * player.is_wolf
            )

from narrator.games.werewolf.player import Player
from narrator.games.werewolf.role import Hour, Role
from narrator.questions import Answer, Pick, Question
from narrator.script import Say, Script
from narrator.words import Line


class Actor(Role):
    name = "actor"
    weight = 4
    suits = 8
    hour = Hour.DISGUISES
    after = "thief"

    def begin(self) -> None:
        self.used: list[Role] = []

    def on_deal(self) -> Script[None]:
        yield Say(self.line("props", props=[prop.line("one") for prop in self.village.props]), speech="deck")

    def card_note(self, player: Player) -> Line:
        if not self.can_act(player):
            return Line("card.powerless")
        left = [prop.line("one") for prop in self._unused()]
        return self.line("left", props=left) if left else self.line("none_left")

    def mark(self, player: Player) -> Line | None:
        return self.line("one") if player.beneath is self else None

    def at_nightfall(self) -> None:
        for player in self.village.living:
            if player.beneath is self:
                player.role, player.beneath = self, None

    def can_act(self, player: Player) -> bool:
        return not player.powerless and not player.is_wolf

    def question(self, player: Player) -> Question | None:
        if not (unused := self._unused()):
            return None
        pick = Pick.among("card", {prop.name: prop.line("name") for prop in unused}, least=0)
        return Question(self.name, player.seat, self.line("ask"), [pick])

    def act(self, player: Player, answer: Answer) -> None:
        village = self.village
        if card := answer.one("card"):
            self.used.append(prop := village.roles[str(card)])
            player.become(prop, village.night)
            player.beneath = self
            village.remember(self.line("recap", actor=player.seat, prop=prop.line("one")))

    def _unused(self) -> list[Role]:
        return [prop for prop in self.village.props if prop not in self.used]

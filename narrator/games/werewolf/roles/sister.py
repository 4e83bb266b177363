from narrator.game import Deck
from narrator.games.werewolf.player import Player, seats
from narrator.games.werewolf.role import Hour, Nights, Role
from narrator.questions import Question
from narrator.refusal import Refusal
from narrator.script import Script, Tell
from narrator.words import Line


class Sister(Role):
    name = "sister"
    most = 2
    weight = 2
    suits = 12
    hour = Hour.MEETINGS
    nights = Nights.ODD

    @classmethod
    def review(cls, deck: Deck, players: int) -> list[Line]:
        if deck[cls.name] != cls.most:
            raise Refusal(cls.own_words().render(Line(f"{cls.name}.whole_set", count=cls.most)))
        return []

    def on_deal(self) -> Script[None]:
        for player in self.holders():
            player.knows |= dict.fromkeys(self._family(player), False)
            yield Tell(player.seat, self.line("family", family=seats(self._family(player))))

    def is_called(self) -> bool:
        return super().is_called() and self.village.unaccounted(self) >= 2

    def is_known_to_act(self) -> bool:
        return super().is_known_to_act() and self.village.is_surely_alive(self, copies=2)

    def question(self, player: Player) -> Question | None:
        if not (family := self._family(player)):
            return None
        return Question(self.name, player.seat, self.line("meet", family=seats(family)))

    def _family(self, player: Player) -> list[Player]:
        return [other for other in self.wakers() if other is not player]

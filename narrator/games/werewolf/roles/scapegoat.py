from narrator.games.werewolf.player import Cause, Death, Player, seats
from narrator.games.werewolf.role import Role
from narrator.questions import Answer, Pick, Question
from narrator.script import Ask, Say, Script

BLAMED = Cause("blamed")


class Scapegoat(Role):
    name = "scapegoat"
    weight = 0
    suits = 6

    def begin(self) -> None:
        self.bans: set[tuple[int, Player]] = set()
        """Who has no vote on which day."""

    def settles_tie(self) -> bool:
        for player in self.holders():
            self.village.kill(player, BLAMED)
        return bool(self.holders())

    def last_wish(self, death: Death) -> Script[None]:
        village, scapegoat = self.village, death.player.seat
        if BLAMED not in death.causes or death.player in village.gone_home:
            return
        living = seats(village.living)
        question = Question(self.name, scapegoat, self.line("ask"), [Pick(living, least=0, most=len(living))])
        call = self.line("call", player=scapegoat)
        reply = yield from village.ask(
            Ask(village.key(self.name), [question], call, decision=self.line("decision"))
        )
        barred = self.chosen(reply.to(question) or Answer())
        self.bans |= {(village.night + 1, player) for player in barred}
        ban = self.line("bars", players=seats(barred)) if barred else self.line("forgives")
        yield village.note(death.player, ban)
        yield Say(ban)

    def bars(self, voter: Player) -> bool:
        return (self.village.night, voter) in self.bans

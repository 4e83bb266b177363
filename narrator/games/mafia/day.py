"""What is Mafia's own in the day."""

from narrator.games.mafia.role import Player
from narrator.games.mafia.stage import Stage
from narrator.games.mafia.town import LYNCHED
from narrator.games.shared.day import Day
from narrator.script import Say, Script, say
from narrator.words import Line


class TownDay(Day[Player]):
    community: Stage

    def run_off(self, tied: list[Player]) -> Script[None]:
        yield from super().run_off(tied) if len(tied) > 1 else [say("vote.lapsed")]

    def condemn(self, player: Player) -> Script[None]:
        self.community.condemned = player
        return super().condemn(player)

    def put_out(self, player: Player) -> Script[None]:
        stage = self.community
        stage.town.bury(player, LYNCHED)
        stage.remember_death("recap.lynched", player)
        yield stage.board()
        yield Say(Line("death.vote", player=player.seat), sound="death")
        yield from stage.mourn([player])

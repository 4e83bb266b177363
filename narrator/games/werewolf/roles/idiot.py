from narrator.games.werewolf.player import VOTE, Cause, Death, Player
from narrator.games.werewolf.role import Role
from narrator.games.werewolf.roles.elder import Elder
from narrator.script import Say, Script
from narrator.words import Line

ORPHANED = Cause("orphaned")


class Idiot(Role):
    name = "idiot"
    weight = 2

    def card_note(self, player: Player) -> Line:
        return self.line("spared" if _is_pardoned(player) else "unspared")

    def voted_out(self, player: Player) -> Script[None]:
        village = self.village
        if player.powerless or _is_pardoned(player):
            village.kill(player, VOTE)
            return
        player.spent.add("pardon")
        village.revealed[player.seat] = self.line("name")
        village.remember(self.line("recap", player=player.seat), drama=2)
        yield village.board()
        yield Say(self.line("pardoned", player=player.seat), reveals=True)

    def bars(self, voter: Player) -> bool:
        return _is_pardoned(voter)

    def names_heir(self, sheriff: Player) -> bool:
        return sheriff.powerless

    def died(self, death: Death) -> None:
        if isinstance(death.player.role, Elder) and not death.went_home:
            for player in filter(_is_pardoned, self.village.living):
                self.village.kill(player, ORPHANED)


def _is_pardoned(player: Player) -> bool:
    return "pardon" in player.spent

from narrator.games.werewolf.player import PARDON, VOTE, Cause, Death, Player
from narrator.games.werewolf.role import Role
from narrator.games.werewolf.roles.elder import Elder
from narrator.script import Say, Script
from narrator.words import Line

ORPHANED = Cause("orphaned")


class Idiot(Role):
    name = "idiot"
    weight = 2

    def begin(self) -> None:
        self.voteless: set[Player] = set()

    def card_note(self, player: Player) -> Line:
        if not self._is_pardoned(player):
            return self.line("unspared")
        return self.line("spared" if player in self.voteless else "face_up")

    def voted_out(self, player: Player) -> Script[None]:
        village = self.village
        if player.powerless or self._is_pardoned(player):
            village.kill(player, VOTE)
            return
        player.spent.add(PARDON)
        self.voteless.add(player)
        village.revealed[player.seat] = self.line("name")
        village.remember(self.line("recap", player=player.seat), drama=2)
        yield village.board()
        yield Say(self.line("pardoned", player=player.seat), reveals=True)

    def bars(self, voter: Player) -> bool:
        return voter in self.voteless

    def names_heir(self, sheriff: Player) -> bool:
        return sheriff.powerless

    def died(self, death: Death) -> None:
        if isinstance(death.player.role, Elder) and not death.went_home:
            for player in filter(self._is_pardoned, self.village.living):
                self.village.kill(player, ORPHANED)

    def _is_pardoned(self, player: Player) -> bool:
        return player.role is self and PARDON in player.spent

from narrator.games.werewolf.player import POISON, SHOT, VOTE, Cause, Death, Player, Side
from narrator.games.werewolf.role import Role
from narrator.script import Say, Script
from narrator.words import Line


class Elder(Role):
    name = "elder"
    weight = 1
    suits = 8

    def mark(self, player: Player) -> Line | None:
        return self.line("mark") if player.role is self and "life" in player.spent else None

    def survives(self, victim: Player, cause: Cause) -> bool:
        if not cause.by_wolves or victim.powerless or "life" in victim.spent:
            return False
        victim.spent.add("life")
        self.village.remember(self.line("survived", elder=victim.seat), drama=2)
        return True

    def died(self, death: Death) -> Script[None]:
        village = self.village
        if not self.is_held_by(death.player) or not {VOTE, SHOT, POISON} & set(death.causes):
            return
        for player in village.living:
            dies_with_him = player in village.dying or (player.lover and not player.lover.alive)
            if not player.is_wolf and not dies_with_him:
                player.powerless = True
        village.remember(self.line("recap"), drama=5)
        # After poison, or with the card hidden, saying so would give something away.
        if POISON not in death.causes and village.options["reveal"] == "role":
            yield Say(self.line("curse"), reveals=True)

    def may_have_disarmed(self, role: Role) -> bool:
        anyone_dead = len(self.village.living) < len(self.village.players)
        return role.side is Side.VILLAGE and anyone_dead and not self.village.is_surely_alive(self)

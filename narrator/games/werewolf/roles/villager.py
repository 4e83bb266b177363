from narrator.games.werewolf.role import Role


class Villager(Role):
    name = "villager"
    has_power = False
    most = 20
    weight = 1

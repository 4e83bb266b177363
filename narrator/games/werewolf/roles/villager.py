from narrator.games.werewolf.role import Role


class Villager(Role):
    name = "villager"
    has_power = False
    most = 30
    weight = 1

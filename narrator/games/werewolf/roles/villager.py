from narrator.games.werewolf.role import Role


class Villager(Role):
    name = "villager"
    most = 20
    weight = 1

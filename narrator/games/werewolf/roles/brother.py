from narrator.games.werewolf.roles.sister import Sister


class Brother(Sister):
    name = "brother"
    most = 3
    suits = 15
    after = "sister"

"""What the rules of Werewolf entitle a viewer to know. All else must be hidden from them."""


def entitled(game, viewer):
    village = game.village
    return public(village), viewer is not None and private(village, village.players[viewer])


def public(village):
    shown = {
        "role": lambda dead: dead.role.name,
        "side": lambda dead: dead.side,
        "nothing": lambda dead: None,
    }
    show = shown[village.options["reveal"]]
    dead = [player for player in village.players if not player.alive]
    return {
        "dead": [(player.seat, show(player)) for player in dead],
        "sheriff": village.sheriff and village.sheriff.seat,
        # A last shot and a death from grief happen in the open.
        "shots": [player.seat for player in dead if player.role.name == "hunter" and not player.powerless],
        "lovers": [player.seat for player in dead if player.lover],
        "grief": [line.gaps for _, line in village.chronicle if line.key == "cause.grief"],
    }


def private(village, me):
    known = {
        "role": me.role.name,
        "side": me.side,
        "lover": me.lover and me.lover.seat,
        "spent": set(me.spent),
    }
    if me.is_wolf:
        known["pack"] = [wolf.seat for wolf in village.wolves]
    if me.role.name == "witch":
        known["victims"] = [attack.victim.seat for attack in village.attacks if attack.cause.by_wolves]
    if me.role.name == "thief":
        known["spare"] = [role.name for role in village.spare]
    if me.role.name == "seer":
        looks = [line.gaps["target"] for _, line in village.chronicle if line.key == "seer.recap"]
        known["seen"] = [(village.players[seat].role.name, village.players[seat].side) for seat in looks]
    if me.role.name == "little_girl":
        known["seen"] = [line.gaps for _, line in village.chronicle if line.key == "little_girl.glimpsed"]
    return known

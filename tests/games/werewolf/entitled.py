"""What the rules of Werewolf entitle a viewer to know. All else must be hidden from them."""

# Deaths and choices that happen before everyone's eyes.
IN_THE_OPEN = {
    "vote.lot",
    "cause.grief",
    "cause.blamed",
    "cause.orphaned",
    "cause.rust",
    "idiot.recap",
    "judge.recap",
}
SHOWN = {"role": lambda dead: dead.role.name, "side": lambda dead: dead.side, "nothing": lambda dead: None}


def entitled(game, viewer):
    village = game.village
    if viewer is not None and village.options["dead"] == "see_all" and not village.players[viewer].alive:
        return object()  # everything, so no other game is its twin
    return public(village), viewer is not None and private(village, village.players[viewer])


def deeds(village, *keys):
    return [line.gaps for _, line, *_ in village.chronicle if line.key in keys]


def public(village):
    dead = [player for player in village.players if not player.alive]
    roles, by_day, sheriff = village.roles, not village.is_night, village.sheriff
    return {
        "dead": [(player.seat, SHOWN[village.options["reveal"]](player)) for player in dead],
        "face up": {
            player.seat: village.revealed[player.seat].key
            for player in village.living
            if player.seat in village.revealed and ("pardon" in player.spent or not player.role.has_power)
        },
        "silenced": sorted(player.seat for player in village.silenced),
        "resigns": village.sheriff_resigns,
        "sheriff": sheriff and sheriff.seat,
        "seen": [
            (line.key, line.gaps.get("player"))
            for _, line, *_ in village.chronicle
            if line.key in IN_THE_OPEN
        ],
        "last shots": [
            player.seat for player in dead if player.role.name == "hunter" and not player.powerless
        ],
        "villager-villager": village.night == 0
        and [player.seat for player in village.players if player.role.name == "villager_villager"],
        "growl": by_day and "bear_tamer" in roles and roles["bear_tamer"].growls(),
        "mark": by_day and "raven" in roles and roles["raven"].extra_votes(),
    }


def by_its_own_rules(village, me, written):
    named = {"werewolves": lambda other: other.is_wolf, "fellows": lambda other: other.role is me.role}
    known = {
        "named": [each.seat for each in filter(named.get(written["knows"], lambda _: False), village.players)]
    }
    if written["power"] == "learn":
        looks = [deed for deed in deeds(village, f"{me.role.name}.recap") if deed["player"] == me.seat]
        known["seen"] = [look_of(village.players[deed["target"]], written["learns"]) for deed in looks]
    return known


def look_of(player, learns):
    """A disguise is all that is seen."""
    truth = {
        "role": player.role.name,
        "side": player.side,
        "power": player.role.has_power and not player.powerless,
    }
    return player.role.appears_as or truth[learns]


def private(village, me):
    known = {"role": me.role.name, "side": me.side, "lover": me.lover and me.lover.seat}
    known["powers"] = (me.spent - {"life"}, me.powerless)
    if me.is_wolf:
        known["pack"] = [wolf.seat for wolf in village.wolves]
        known["bitten"] = [deed["victim"] for deed in deeds(village, "wolf_father.recap")]
    if me in getattr(village.roles.get("pied_piper"), "charmed", ()):
        known["charmed"] = [deed["targets"] for deed in deeds(village, "pied_piper.recap")]
    if "actor" in village.roles and me.card is village.roles["actor"]:
        known["props used"] = [prop.name for prop in me.card.used]
    known["swap"] = [
        repr(deed) for deed in deeds(village, "devoted_servant.recap") if me.seat == deed["servant"]
    ]
    known["blocked"] = me in village.blocked
    if written := getattr(me.role, "written", None):
        known |= by_its_own_rules(village, me, written)
    match me.role.name:
        case "witch":
            known["victims"] = [attack.victim.seat for attack in village.attacks if attack.cause.by_wolves]
        case "thief":
            known["spare"] = [role.name for role in village.spare]
        case "seer":
            looked_at = [village.players[deed["target"]] for deed in deeds(village, "seer.recap")]
            known["seen"] = [look_of(player, village.options["seer_sees"]) for player in looked_at]
        case "little_girl":
            known["seen"] = deeds(village, "little_girl.glimpsed")
        case "fox":
            known["smelt"] = deeds(village, "fox.found")
        case "sister" | "brother":
            known["family"] = [player.seat for player in village.players if player.role is me.role]
        case "wolf_father" | "big_bad_wolf":
            known["prey"] = village.prey and village.prey.seat
            known["can act"] = me.role.can_act(me)
    return known

"""Turns what is written into a role class, like those in `roles/`."""

from pathlib import Path

from narrator import files
from narrator.forms import Entry
from narrator.games.werewolf.player import Side
from narrator.games.werewolf.written import format, powers
from narrator.games.werewolf.written.role import WrittenRole

BASES: dict[object, type[WrittenRole]] = {
    "none": WrittenRole,
    "learn": powers.Learn,
    "shield": powers.Shield,
    "kill": powers.Kill,
    "block": powers.Block,
    "silence": powers.Silence,
}
MOST_FELLOWS = 3
WORTH = {
    ("appears", "werewolf"): -2,
    ("knows", "fellows"): 1,
    ("attacked", "survives"): 2,
    ("attacked", "turns"): -4,
    ("voted_out", "survives"): 2,
    ("wins", "werewolves"): -5,
    ("wins", "voted_out"): -3,
    ("wins", "alive"): -1,
}
"""What each adds to a villager's weight. These are estimates, in line with the other cards."""
POWER_WORTH: dict[object, int] = {"none": 0, "learn": 5, "shield": 3, "kill": 3, "block": 1, "silence": 0}


def role_class(key: str, written: Entry) -> type[WrittenRole]:
    has_fellows = written["knows"] == "fellows"
    declared = {
        "name": key,
        "written": written,
        "side": Side(str(written["side"])),
        "appears_as": None if written["appears"] == "itself" else written["appears"],
        "has_power": _has_power(written),
        "most": MOST_FELLOWS if has_fellows else 1,
        "weight": _weight(written),
        "suits": 7 if has_fellows else 4,
        "precedence": -1,
    }
    return type("Written", (BASES[written["power"]],), declared)


def favourites() -> list[type[WrittenRole]]:
    file = Path(__file__).with_name("favourites.toml")
    return [
        role_class(format.slug(str(each["name"])), each)
        for each in format.read(file.name, files.read_text(file))
    ]


def _has_power(written: Entry) -> bool:
    """Anything that the elder's curse would take away. What a card knows or seems is no power."""
    defies_fate = (written["attacked"], written["voted_out"]) != ("dies", "dies")
    return written["power"] != "none" or defies_fate or written["wins"] == "voted_out"


def _weight(written: Entry) -> int:
    power = POWER_WORTH[written["power"]] // (1 if written["uses"] == "every_night" else 2)
    if written["side"] == Side.WEREWOLVES:
        return -6 - power - 2 * (written["appears"] == "villager") - 2 * (written["voted_out"] == "survives")
    traits = sum(worth for (field, value), worth in WORTH.items() if written[field] == value)
    return 1 + traits + (-power if written["wins"] == "werewolves" else power)

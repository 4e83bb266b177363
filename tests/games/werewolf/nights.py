"""Short ways to play Werewolf at a table."""

VILLAGERS = ["villager"] * 4


def choosing(**labels):
    """For `play_until`: each named ask is answered with these labels, and the rest are passed."""

    def choose(question):
        name = question["id"].rpartition("/")[2]
        wanted = labels.get(name, "").split(",")
        picks = {
            pick["field"]: [choice["value"] for choice in pick["choices"] if choice["label"] in wanted]
            for pick in question["picks"]
        }
        return picks if any(picks.values()) or not any(pick["least"] for pick in question["picks"]) else None

    return choose

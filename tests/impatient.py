"""Gets through a game against the real command, whose clock cannot be sped up."""

import random

from tests.party import at_random


def play_until(reached, laptop, token):
    """One player among the bots, and a host who waits for nothing."""
    rng = random.Random(0)
    with laptop.follow(laptop.host_key) as screen, laptop.follow(token) as phone:
        while not reached(view := screen.view):
            if (question := phone.view["question"]) and not question["answered"] and not question["tucked"]:
                laptop.act(token, "answer", question=question["id"], picks=at_random(question, rng))
            elif wanted := {"resume", "skip"} & set(view["controls"]):
                laptop.host(min(wanted))
            screen.until(reached, seconds=0.5)
        return view

"""Whatever is tapped, in whatever order and across restarts, the table holds and the game can be finished."""

import random
from contextlib import suppress

import pytest

from narrator.refusal import Refusal
from narrator.table.protocol import access
from narrator.table.protocol.commands import CONTROLS, SPOKEN_CONTROLS, HeardConfirm, HeardCounts, HeardDone
from tests.conformance.setups import GAMES
from tests.party import Transcript, at_random

STEPS = 100


def stray(table, rng):
    """One thing that somebody might do next."""
    view, who = table.screen(), rng.choice(list(table.tokens))
    guest = rng.choice(view["seats"] + view["bench"])
    newcomer, yes = f"Guest {rng.randrange(4)}", rng.random() < 0.6
    mild = [name for name in view["controls"] if name not in ("end", "redeal", "pause")]

    def tick_something():
        if question := table.phone(who)["question"]:
            table.tap(who, "draft", question=question["id"], picks=at_random(question, rng) or {})

    def count():
        if view["tally"]:
            table.host(
                "add_vote", choice=rng.choice(view["tally"]["rows"])["choice"], by=rng.choice([1, 2, -1])
            )
            table.host("counted")
            table.host("confirm", yes=yes)

    def play_on():
        table.host("hand_over", guest=None)
        table.host("resume")
        for _ in range(rng.randrange(12)):
            table.answer_all(table.at_random, share=0.7)
            table.wait(rng.choice([3, 9]), step=3)

    def join(name, claim=False):
        ticket = f"the ticket on phone {len(table.tokens)}"
        table.tokens[ticket] = access.join(table.table, table.table.evening.code, name, ticket, claim)

    def move_a_seat():
        table.host("hand_over", guest=guest["guest"])
        table.wait(10, step=5)
        if yes:
            join(guest["name"], claim=True)

    rng.choice(
        [
            *[play_on] * 6,
            *[tick_something, count, lambda: table.host(rng.choice(mild or ["pause"]))] * 3,
            move_a_seat,
            table.restart,
            lambda: table.host(rng.choice(CONTROLS)),
            lambda: table.host("confirm_undo", yes=yes),
            lambda: table.shout(rng.choice(SPOKEN_CONTROLS)),
            lambda: table.shout(
                rng.choice([HeardCounts({rng.randint(1, 7): 2}), HeardDone(), HeardConfirm(yes)])
            ),
            lambda: join(newcomer) if yes else table.tap(who, "share", name=newcomer),
            lambda: table.tap(who, rng.choice(["keep_seat", "claim_seat"])),
            lambda: table.host("remove", guest=guest["guest"]) if len(view["seats"]) > 5 else None,
            lambda: setattr(table.room, "can_speak", yes),
        ]
    )()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_no_order_of_taps_breaks_the_table_or_leaves_it_stuck(party, caplog, game, seed):
    rng = random.Random(seed)
    table = party(7, game=game, seed=seed, room=Transcript(can_hear=seed % 2)).start()
    for _ in range(STEPS):
        with suppress(Refusal):
            stray(table, rng)
        view = table.screen()
        assert not caplog.records, (table.folder / "last-error.txt").read_text()
        assert {"start", "end", "lobby"} & set(view["controls"])
        assert not (view["outcome"] and (view["paused"] or view["eyes_closed"]))
        assert view["paused"] or not (view["hand_over"] and view["stage"] == "playing")

    table.room.can_speak, table.room.can_hear = True, False
    table.host("hand_over", guest=None)
    table.host("resume")
    with suppress(Refusal):
        table.host("ballots")
    assert table.play_until(choose=table.at_random).public()["stage"] != "playing"

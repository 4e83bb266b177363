"""Players who hold real cards."""

from collections import Counter

from tests.party import NAMES


def with_real_cards(table, cards):
    """Enter the deck that `cards` came from, and start. Those beyond the last seat are spare."""
    table.host("way", name="real_cards", on=True)
    table.host("deck", deck=dict(Counter(cards)))
    return table.start()


def own_up(table, cards):
    """Answer the open step of a roll call. A seat may claim a tuple of cards, however few or many."""
    called = table.key.removeprefix("roll_call/")
    for name, held in zip(table.tokens, cards, strict=False):
        question = table.phone(name)["question"]
        if called.startswith("each"):
            table.tap(name, "answer", question=question["id"], picks={"card": [held]})
        elif called in ([held] if isinstance(held, str) else held):
            table.answer(name, name)


def call_the_roll(table, *tries, each_step=lambda: None):
    """Play on until the cards are known. Each try gives every seat's claim, and the last is kept up."""
    answered, tries = set(), list(tries)
    while table.table.is_playing and not table.phone(NAMES[0])["card"]:
        key = table.key or ""
        if key.startswith("roll_call/") and key not in answered and table.table.narration.is_quiet:
            if key.startswith("roll_call/each") and answered and tries[1:]:
                tries.pop(0)
            answered.add(key)
            own_up(table, tries[0])
        elif key.startswith("deal/"):
            table.answer_all(None)
        table.tick()
        each_step()
    return table

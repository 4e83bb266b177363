"""The role reference in the docs is the text of the cards. Run with REWRITE=1 to bring it up to date."""

import os
import re

from narrator.games.werewolf import GAME
from narrator.games.werewolf.roles import all_roles
from narrator.words import Line
from tests.process import ROOT

PAGE = ROOT / "docs" / "werewolf.md"


def reference():
    yield "| Role | In records | Weight | From | Its card |\n|---|---|---|---|---|\n"
    for name in GAME.cards:
        role = all_roles()[name]
        title, card = (GAME.words().render(Line(f"{name}.{part}")) for part in ("name", "card"))
        yield f"| {title} | `{name}` | {role.weight:+} | {role.suits} | {card} |\n"


def test_the_docs_say_what_the_cards_say():
    page = PAGE.read_text(encoding="utf-8")
    wanted, found = re.subn(
        r"^\| Role \|.*\n(\|.*\n)*", lambda _: "".join(reference()), page, flags=re.MULTILINE
    )
    if os.environ.get("REWRITE"):
        PAGE.write_text(page := wanted, encoding="utf-8")
    assert found == 1 and page == wanted


def test_cards_are_about_as_long_as_each_other():
    lengths = [len(GAME.words().render(Line(f"{name}.card"))) for name in GAME.cards]
    assert len(lengths) >= 27 and max(lengths) < 1.25 * min(lengths)

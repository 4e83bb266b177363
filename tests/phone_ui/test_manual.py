"""The host's manual names buttons as the pages do."""

import re
from pathlib import Path

from narrator.table.protocol.commands import SPOKEN_CONTROLS
from narrator.words import catalogue

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
IN_BOLD = {" ".join(words.split()) for words in re.findall(r"\*\*(.+?)\*\*", MANUAL, re.DOTALL)}
EXAMPLES = {"{game}": "Werewolf", "{name}": "Anna"}


def test_every_button_that_the_manual_names_is_in_the_catalogue():
    labels = {
        re.sub(r"\{\w+\}", lambda gap: EXAMPLES.get(gap[0], gap[0]), variants[0])
        for variants in catalogue().lines.values()
    }
    assert IN_BOLD - labels == set()


def test_the_manual_names_every_spoken_control_by_its_button():
    assert {catalogue().lines[f"page.control.{name}"][0] for name in SPOKEN_CONTROLS} <= IN_BOLD

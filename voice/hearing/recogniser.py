"""What the pipeline asks of a speech engine."""

from typing import Protocol

from voice.hearing.grammar import Grammar
from voice.hearing.words import Words
from voice.samples import Samples

RATE = 16000

# The probability of each thing that may have been said. What is missing from 1 is "none of these".
Readings = dict[Words, float]


class Recogniser(Protocol):
    name: str

    def knows(self, name: str) -> bool:
        """Whether a player's name can be recognised at all."""

    def read(self, utterance: Samples, grammar: Grammar) -> Readings:
        """Weighs the legal phrases against one utterance."""

    def transcribe(self, utterance: Samples, grammar: Grammar) -> str:
        """What was said, in any words. Cheapest just after `read` of the same utterance."""

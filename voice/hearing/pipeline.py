"""Sound in, meanings out: the one path that the live microphone and `narrator hear` share."""

import numpy as np

from voice.heard import Expectation, Heard
from voice.hearing.phrases import Phrases
from voice.hearing.recogniser import RATE, Recogniser, Samples
from voice.hearing.segmenter import Segmenter, Utterance
from voice.hearing.verdict import ADDRESSED, verdict
from voice.hearing.words import Words

__all__ = ["RATE", "Pipeline"]

# Seconds. Longer speech is talk, and is dropped before it costs any work.
LONGEST_TALLY = 9.0
LONGEST_PHRASE = 4.0

HESITATION = 1.5  # how long "Narrator..." or "Ben..." waits for the rest


class Pipeline:
    """Synchronous, and for one thread at a time. It keeps the last few seconds of sound, in memory only."""

    def __init__(self, recogniser: Recogniser, phrases: Phrases) -> None:
        self._recogniser = recogniser
        self._phrases = phrases
        self._segmenter = Segmenter()
        self._opening: Utterance | None = None

    def feed(self, samples: Samples, expectation: Expectation) -> list[Heard]:
        """What was said in the utterances that end within this block, which may have any length."""
        return self._understand(self._segmenter.feed(samples), expectation)

    def flush(self, expectation: Expectation) -> list[Heard]:
        """Ends the stream, and hears what was still being said."""
        heard = self._understand(self._segmenter.flush(), expectation)
        self.reset()
        return heard

    def reset(self) -> None:
        """Forgets all sound so far."""
        self._segmenter.reset()
        self._opening = None

    def _understand(self, utterances: list[Utterance], expectation: Expectation) -> list[Heard]:
        return [heard for utterance in utterances for heard in self._hear(utterance, expectation)]

    def _hear(self, utterance: Utterance, expectation: Expectation) -> list[Heard]:
        opening, self._opening = self._opening, None
        if opening and utterance.start - opening.end <= HESITATION:
            whole = Utterance(
                np.concatenate([opening.samples, utterance.samples]), opening.start, utterance.end
            )
            if heard := self._hear(whole, expectation):
                return heard

        longest = LONGEST_TALLY if expectation.kind == "tally" else LONGEST_PHRASE
        seconds = len(utterance.samples) / RATE
        if seconds > longest:
            return []
        grammar = self._phrases.grammar(expectation)
        readings = {
            said: probability
            for said, probability in self._recogniser.read(utterance.samples, grammar).items()
            if _could_fill(said, seconds)
        }
        if (
            sum(probability for said, probability in readings.items() if grammar.is_opening(said))
            >= ADDRESSED
        ):
            self._opening = utterance
        return verdict(readings, grammar)


def _could_fill(said: Words, seconds: float) -> bool:
    """Whether even slow speech takes this long. A recogniser may hear "yes" and pass over "but I..."."""
    return seconds <= 1.0 + sum(0.5 + 0.1 * len(word) for word in said)

"""Sound in, meanings out: the one path that the live microphone and `narrator hear` share."""

from typing import NamedTuple

from voice.heard import Expectation, Heard
from voice.hearing.grammar import Grammar
from voice.hearing.phrases import Phrases
from voice.hearing.recogniser import RATE, Readings, Recogniser
from voice.hearing.segmenter import Segmenter, Utterance
from voice.hearing.verdict import ADDRESSED, in_doubt, pooled, unfinished, verdict
from voice.hearing.words import Words
from voice.samples import Samples

__all__ = ["RATE", "Pipeline"]

# Seconds. Longer speech is talk, and is dropped before it costs any work.
LONGEST_TALLY = 11.0
LONGEST_PHRASE = 4.0

HESITATION = 1.5  # how long "Narrator..." or "Ben..." waits for the rest
BREATH = 0.8  # a gap that may lie within any phrase
AWAITED = 0.2  # the probability of an opening whose rest is waited for


class _Hearing(NamedTuple):
    utterance: Utterance
    heard: list[Heard]
    opening: float  # the probability that a phrase began, and has its end to come

    def ended_within(self, seconds: float, following: Utterance) -> bool:
        return following.start - self.utterance.end <= seconds


class Pipeline:
    """Synchronous, and for one thread at a time. It keeps the last few seconds of sound, in memory only."""

    def __init__(self, recogniser: Recogniser, phrases: Phrases) -> None:
        self._recogniser = recogniser
        self._phrases = phrases
        self._segmenter = Segmenter()
        self._earlier: _Hearing | None = None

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
        self._earlier = None

    def _understand(self, utterances: list[Utterance], expectation: Expectation) -> list[Heard]:
        return [heard for utterance in utterances for heard in self._hear(utterance, expectation)]

    def _hear(self, utterance: Utterance, expectation: Expectation) -> list[Heard]:
        """Hears it alone, or as the rest of the utterance before."""
        earlier, self._earlier = self._earlier, None
        if earlier and earlier.opening >= AWAITED and earlier.ended_within(HESITATION, utterance):
            whole = self._weigh(earlier.utterance.joined(utterance), expectation)
            if whole.heard:
                return whole.heard
            earlier = None
        alone = self._weigh(utterance, expectation)
        # A bare count: its name may have been too unclear to be known by itself.
        bare = alone.opening >= ADDRESSED and expectation.kind == "tally"
        if bare and earlier and earlier.ended_within(BREATH, utterance):
            heard = self._weigh(earlier.utterance.joined(utterance), expectation).heard
        else:
            heard = alone.heard
        self._earlier = None if heard else alone
        return heard

    def _weigh(self, utterance: Utterance, expectation: Expectation) -> _Hearing:
        seconds = len(utterance.samples) / RATE
        if seconds > (LONGEST_TALLY if expectation.kind == "tally" else LONGEST_PHRASE):
            return _Hearing(utterance, [], opening=0)
        grammar = self._phrases.grammar(expectation)
        readings = self._read(utterance.samples, grammar, seconds)
        if seconds <= LONGEST_PHRASE and in_doubt(readings, grammar):
            readings = pooled(readings, self._read(utterance.in_context, grammar, seconds))
        return _Hearing(utterance, verdict(readings, grammar), unfinished(readings, grammar))

    def _read(self, samples: Samples, grammar: Grammar, seconds: float) -> Readings:
        readings = self._recogniser.read(samples, grammar)
        return {said: probability for said, probability in readings.items() if _could_fill(said, seconds)}


def _could_fill(said: Words, seconds: float) -> bool:
    """Whether even slow speech takes this long. A recogniser may hear "yes" and pass over "but I..."."""
    return seconds <= 1.0 + sum(0.5 + 0.1 * len(word) for word in said)

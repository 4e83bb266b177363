"""Sound in, meanings out: the one path that the live microphone and `narrator hear` share."""

from typing import NamedTuple

from voice.heard import (
    Accusation,
    Addressed,
    Command,
    Confirm,
    Count,
    Expectation,
    Heard,
    Lost,
    Player,
    Question,
    Second,
    Tally,
    Unsure,
    Verdict,
)
from voice.hearing.phrases import Phrases
from voice.hearing.recogniser import RATE, Readings, Recogniser
from voice.hearing.segmenter import Segmenter, Utterance
from voice.hearing.verdict import ADDRESSED, in_doubt, pooled, unfinished, verdict, within
from voice.hearing.words import Words
from voice.samples import Samples

__all__ = ["RATE", "Pipeline"]

# Seconds. Longer speech is talk, and is dropped before it costs any work.
LONGEST_TALLY = 11.0
LONGEST_REQUEST = 7.5
LONGEST_PHRASE = 4.0

ATTENTION = 5.0  # how long "Narrator" waits for the request
HESITATION = 1.5  # how long "Ben..." waits for the rest
BREATH = 0.8  # a gap that may lie within any phrase
AWAITED = 0.2  # the probability of an opening whose rest is waited for
CLEAR_DB = 15.0  # an utterance's lead over the room, below which a free transcript is mostly invented


class _Hearing(NamedTuple):
    utterance: Utterance
    heard: list[Heard]
    opening: float  # the probability that a phrase began, and has its end to come

    @property
    def addressed(self) -> bool:
        return self.heard == [Addressed()]

    def awaits(self, following: Utterance) -> bool:
        if self.addressed:
            return self.ended_within(ATTENTION, following)
        return self.opening >= AWAITED and self.ended_within(HESITATION, following)

    def ended_within(self, seconds: float, following: Utterance) -> bool:
        return following.start - self.utterance.end <= seconds


class Pipeline:
    """Synchronous, and for one thread at a time. It keeps the last few seconds of sound, in memory only."""

    def __init__(self, recogniser: Recogniser, phrases: Phrases) -> None:
        self._recogniser = recogniser
        self._phrases = phrases
        self._segmenter = Segmenter()
        self._earlier: _Hearing | None = None
        self._counted_last: Player | None = None
        phrases.own_words.ready()  # here, so that the first request need not wait for it

    @property
    def mid_phrase(self) -> bool:
        return self._segmenter.mid_phrase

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
        self._earlier = self._counted_last = None

    def _understand(self, utterances: list[Utterance], expectation: Expectation) -> list[Heard]:
        return [self._amended(heard) for each in utterances for heard in self._hear(each, expectation)]

    def _amended(self, heard: Heard) -> Heard:
        """A lone "no, four" is about the player who was counted last."""
        if isinstance(heard, Unsure) and heard.count is not None and self._counted_last:
            return Tally({self._counted_last: heard.count})
        self._counted_last = list(heard.counts)[-1] if isinstance(heard, Tally) else None
        return heard

    def _hear(self, utterance: Utterance, expectation: Expectation) -> list[Heard]:
        """Hears it alone, or as the rest of the utterance before."""
        earlier, self._earlier = self._earlier, None
        if earlier and earlier.awaits(utterance):
            whole = self._weigh(earlier.utterance.joined(utterance), expectation, earlier.addressed)
            if whole.heard:
                self._earlier = whole if whole.addressed else None
                return whole.heard
            earlier = None
        hearing = self._weigh(utterance, expectation)
        # A bare count may follow a name too unclear to be known by itself, and the wake word a request.
        bare = hearing.opening >= ADDRESSED and expectation.kind == "tally"
        if (bare or hearing.addressed) and earlier and earlier.ended_within(BREATH, utterance):
            whole = self._weigh(earlier.utterance.joined(utterance), expectation)
            hearing = whole if whole.heard not in ([], [Lost()]) else hearing
        self._earlier = hearing if hearing.addressed or not hearing.heard else None
        return hearing.heard

    def _weigh(self, utterance: Utterance, expectation: Expectation, addressed: bool = False) -> _Hearing:
        """The listed phrases come first: they are heard sooner, and through more noise."""
        seconds = len(utterance.samples) / RATE
        grammar = self._phrases.grammar(expectation)
        readings: Readings = {}
        if seconds <= (LONGEST_TALLY if expectation.kind == "tally" else LONGEST_PHRASE):
            readings = self._read(utterance.samples, expectation, seconds)
        heard = verdict(readings, grammar)
        if seconds <= LONGEST_REQUEST and (not heard or isinstance(heard[-1], Unsure)):
            own = self._in_own_words(utterance.samples, expectation, addressed)
            own = own if utterance.lead >= CLEAR_DB else _distrusted(own)
            if own in ([], [Lost()]) and seconds <= LONGEST_PHRASE and in_doubt(readings, grammar):
                readings = pooled(readings, self._read(utterance.in_context, expectation, seconds))
                heard = verdict(readings, grammar)
            if own == [Lost()] and unfinished(readings, grammar) >= ADDRESSED:
                own = [Addressed()]
            heard = (heard or own) if own == [Lost()] else (own or heard)
        return _Hearing(utterance, heard, unfinished(readings, grammar))

    def _in_own_words(self, samples: Samples, expectation: Expectation, addressed: bool) -> list[Heard]:
        grammar = self._phrases.grammar(expectation)
        text = self._recogniser.transcribe(samples, grammar)
        said = grammar.spell_out(text)
        if addressed and said[: len(grammar.wake)] != grammar.wake:
            text = f"{self._phrases.wake}, {text}"
        if any(isinstance(each, Confirm) for each in grammar.meaning(said, by_ear=True)):
            return []  # a plain yes or no has been weighed already, and was not clear enough
        return self._phrases.own_words.meaning(text, grammar, expectation.kind)

    def _read(self, samples: Samples, expectation: Expectation, seconds: float) -> Readings:
        grammar = self._phrases.grammar(expectation)
        readings = self._recogniser.read(samples, grammar)
        filling = {said: probability for said, probability in readings.items() if _could_fill(said, seconds)}
        return within(expectation.most, filling, grammar)


def _distrusted(heard: list[Heard]) -> list[Heard]:
    """What is left of free words that came through noise. A no still counts: it decides nothing."""
    match heard:
        case [Command() | Question() | Verdict() | Accusation()]:
            return [Lost()]
        case [Confirm(yes=True) | Second() | Count()]:
            return []
    return heard


def _could_fill(said: Words, seconds: float) -> bool:
    """Whether even slow speech takes this long. A recogniser may hear "yes" and pass over "but I..."."""
    return seconds <= 1.0 + sum(0.5 + 0.1 * len(word) for word in said)

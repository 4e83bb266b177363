"""Turns Whisper's probabilities for texts into the table's probabilities for phrases.

Whisper spreads its belief over all of English, so even a clear phrase gets little of it. These weights
put back what the table knows: that a legal phrase is far likelier now than Whisper supposes.
"""

import math

from voice.hearing.grammar import Grammar
from voice.hearing.recogniser import Readings
from voice.hearing.whisper.search import Findings
from voice.hearing.words import Words

# What each word multiplies a phrase's probability by. The likelier here than in English, the more it is owed.
WAKE = 30.0
NAME = 6.0
NUMBER = 8.0
COMMON_NUMBER = 3.0  # Whisper takes any unclear sound for "one" or "two"
LARGE_NUMBER = 1.0  # few tables have ten votes for one player
FILLER = 0.3
MISSPELT = 0.3  # "Ben too" is talk more often than "Ben two" is
REPEATED = 0.1  # a name said twice is more often Whisper going round in circles
FAMILIAR = 0.3  # after one name and count Whisper expects more, so they are owed this much less
WORDS_A_SECOND = 3.5  # no word is credited that the sound has no room for

UNFINISHED = 0.01  # an opening; Whisper often stops early in noise

# The weight of "none of these".
NOISE = 0.01
OTHER_WORDS = 0.1  # times the probability of Whisper's own transcript, where that is no legal phrase


def credit(grammar: Grammar, seconds: float, said: Words) -> float:
    """Makes up for what its words cost a phrase, so that a tally is not doubtful for being long."""
    if said[: len(grammar.wake)] == grammar.wake and grammar.meaning(said[len(grammar.wake) :], by_ear=True):
        said = said[len(grammar.wake) :]  # an answer is no likelier for having the wake word before it
    owed = [_owed(word, grammar) for word in dict.fromkeys(said[: int(WORDS_A_SECOND * seconds)])]
    rare = [each for each in owed if each > 1]
    names = [word for word in said if word in grammar.names]
    repeats = len(names) - len(set(names))
    return math.prod(owed) * REPEATED**repeats / math.pow(math.prod(rare[2:]), FAMILIAR)


def weigh(found: Findings, grammar: Grammar, seconds: float) -> Readings:
    weights = {
        said: probability * credit(grammar, seconds, said) * (UNFINISHED if grammar.is_opening(said) else 1)
        for said, probability in found.phrases.items()
    }
    strays = not grammar.following(found.transcript)
    total = sum(weights.values()) + NOISE + OTHER_WORDS * found.transcript_probability * strays
    return {said: weight / total for said, weight in weights.items()}


def _owed(word: str, grammar: Grammar) -> float:
    if word in grammar.misspellings:
        return MISSPELT * _owed(grammar.misspellings[word], grammar)
    if word in grammar.fillers:
        return FILLER
    if word == grammar.wake[0]:
        return WAKE
    if word in grammar.names:
        return NAME
    if (word,) in grammar.numbers:
        number = grammar.numbers.index((word,))
        return COMMON_NUMBER if number in (1, 2) else NUMBER if number < 10 else LARGE_NUMBER
    return 1.0

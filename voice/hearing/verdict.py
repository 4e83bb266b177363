"""Decides between acting, asking again and staying silent. A miss costs a second; a mistake costs trust."""

from voice.heard import Command, Heard, Tally, Unsure
from voice.hearing.grammar import Grammar
from voice.hearing.recogniser import Readings

SURE = 0.8  # the probability that one meaning needs
ADDRESSED = 0.6  # the probability of all meanings together, below which this was only talk
RIVAL = 0.1


def verdict(readings: Readings, grammar: Grammar) -> list[Heard]:
    ranked = meanings(readings, grammar)
    if sum(probability for _, probability in ranked) < ADDRESSED:
        return []
    best, probability = ranked[0]
    if probability >= SURE:
        return best
    if isinstance(best[0], Command):
        return []  # asking again would be about the open question, which this did not answer
    return [_doubt([meaning for meaning, probability in ranked if probability >= RIVAL])]


def meanings(readings: Readings, grammar: Grammar) -> list[tuple[list[Heard], float]]:
    """Each meaning with the probability of all its wordings together, the likeliest first."""
    read = [(grammar.meaning(said, by_ear=True), probability) for said, probability in readings.items()]
    totals: list[tuple[list[Heard], float]] = []
    for meaning, _ in read:
        if meaning and all(meaning != known for known, _ in totals):
            totals.append((meaning, sum(probability for other, probability in read if other == meaning)))
    return sorted(totals, key=lambda total: -total[1])


def _doubt(rivals: list[list[Heard]]) -> Unsure:
    """Names the rivals where the same count went to one of several players."""
    tallies = [first.counts for first, *_ in rivals if isinstance(first, Tally)]
    if len(tallies) < max(2, len(rivals)) or len({tuple(tally.values()) for tally in tallies}) > 1:
        return Unsure()
    disputed = [place for place in zip(*tallies, strict=True) if len(set(place)) > 1]
    return Unsure(tuple(dict.fromkeys(disputed[0]))) if len(disputed) == 1 else Unsure()

"""Decides between acting, asking again and staying silent. A miss costs a second; a mistake costs trust."""

from collections import defaultdict

from voice.heard import Correction, Count, Heard, Player, Request, Tally, Unsure
from voice.hearing.grammar import Grammar
from voice.hearing.recogniser import Readings
from voice.hearing.words import Words

SURE = 0.7  # the probability that one meaning needs
ADDRESSED = 0.6  # the probability of all meanings together, below which this was only talk
RIVAL = 0.1
CONCEIVABLE = 0.05  # the probability of all meanings together that earns a second hearing
TOO_MANY = 0.2  # how much rarer it is to count more votes than there are


def verdict(readings: Readings, grammar: Grammar) -> list[Heard]:
    ranked = meanings(readings, grammar)
    if sum(probability for _, probability in ranked) < ADDRESSED:
        return []
    best, probability = ranked[0]
    if probability >= SURE:
        return best
    if isinstance(best[0], Request):
        return []  # asking again would be about the open question, which this did not answer
    doubt = _doubt([meaning for meaning, probability in ranked if probability >= RIVAL])
    counts = _agreed(ranked)
    return [Tally(counts), doubt] if counts else [doubt]


def in_doubt(readings: Readings, grammar: Grammar) -> bool:
    """Whether this may have been a phrase, but no one phrase or opening is sure."""
    shares = [unfinished(readings, grammar), *(probability for _, probability in meanings(readings, grammar))]
    return sum(shares) > CONCEIVABLE and max(shares) < SURE


def unfinished(readings: Readings, grammar: Grammar) -> float:
    """The probability that the rest of a phrase is still to come."""
    return sum(probability for said, probability in readings.items() if grammar.is_opening(said))


def pooled(*hearings: Readings) -> Readings:
    """Several hearings of one utterance, by their mean odds against "none of these": the clearest leads."""
    odds: defaultdict[Words, float] = defaultdict(float)
    for readings in hearings:
        for said, probability in readings.items():
            odds[said] += probability / max(1 - sum(readings.values()), 1e-3)
    total = len(hearings) + sum(odds.values())
    return {said: each / total for said, each in odds.items()}


def within(most: int, readings: Readings, grammar: Grammar) -> Readings:
    """Favours the counts that the votes allow. A clear "nine" of five votes stays, to be refused aloud."""
    weights = {
        said: probability * (TOO_MANY if _votes(grammar.meaning(said, by_ear=True)) > most else 1)
        for said, probability in readings.items()
    }
    kept = sum(readings.values()) / (sum(weights.values()) or 1)  # it is no likelier to have been talk
    return {said: weight * kept for said, weight in weights.items()}


def meanings(readings: Readings, grammar: Grammar) -> list[tuple[list[Heard], float]]:
    """Each meaning with the probability of all its wordings together, the likeliest first."""
    read = [(grammar.meaning(said, by_ear=True), probability) for said, probability in readings.items()]
    totals: list[tuple[list[Heard], float]] = []
    for meaning, _ in read:
        if meaning and all(meaning != known for known, _ in totals):
            totals.append((meaning, sum(probability for other, probability in read if other == meaning)))
    return sorted(totals, key=lambda total: -total[1])


def _votes(meaning: list[Heard]) -> int:
    match meaning:
        case [Count(count), *_]:
            return count
        case [Tally(counts) | Correction(counts), *_]:
            return sum(counts.values())
    return 0


def _agreed(ranked: list[tuple[list[Heard], float]]) -> dict[Player, int]:
    """The counts that are sure, whichever of the rival tallies was said."""
    support: defaultdict[tuple[Player, int], float] = defaultdict(float)
    for (first, *_), probability in ranked:
        if isinstance(first, Tally):
            for entry in first.counts.items():
                support[entry] += probability
    return dict(entry for entry, probability in support.items() if probability >= SURE)


def _doubt(rivals: list[list[Heard]]) -> Unsure:
    """Names the rivals where the same count went to one of several players."""
    tallies = [first.counts for first, *_ in rivals if isinstance(first, Tally)]
    if len(tallies) < max(2, len(rivals)) or len({tuple(tally.values()) for tally in tallies}) > 1:
        return Unsure()
    disputed = [place for place in zip(*tallies, strict=True) if len(set(place)) > 1]
    return Unsure(tuple(dict.fromkeys(disputed[0]))) if len(disputed) == 1 else Unsure()

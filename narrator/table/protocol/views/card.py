"""A card as its owner sees it."""

from functools import lru_cache

from narrator import lines
from narrator.script import Card
from narrator.table.narration import Cast
from narrator.table.protocol.views import shapes
from narrator.table.protocol.views.panels import emblem
from narrator.words import Line, Words, sentences

LIKE_IN_LENGTH = 0.88
"""Of the deck's longest text. A glance could tell a shorter one from the rest."""


def card_view(card: Card, cast: Cast) -> shapes.CardView:
    text, notes = card.text, list(map(cast.write, card.notes))
    if isinstance(text, Line) and card.among:
        text = _filled(text, card.among, cast.words, lines.current())
    return shapes.CardView(emblem(card.title), cast.write(card.title), cast.write(text), notes)


@lru_cache(512)
def _filled(text: Line, among: tuple[Line, ...], words: Words, _language: lines.Language) -> Line:
    """A short text is filled out with advice that suits anybody. How much differs by language."""
    longest, filled = max(len(words.render(each)) for each in among), [text]
    if len(words.render(text)) < LIKE_IN_LENGTH * longest:
        for advice in words.paragraphs("card.advice"):
            if len(words.render(sentences([*filled, advice]))) <= longest:
                filled.append(advice)
    return sentences(filled)

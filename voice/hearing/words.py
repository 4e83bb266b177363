"""Words as they are compared: without case, accents or punctuation."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain, product

Words = tuple[str, ...]
Template = list[list["str | Template"]]  # ways to say it, each a row of words and further choices

_WORD = re.compile(r"(?:(?<!\S)-)?\d+(?:\.\d+)?|[^\W\d_]+")  # -1 and 2.5 stay whole, and so are no counts
APOSTROPHES = re.compile("['`\u00b4\u02b9\u02bb-\u02bd\u2018\u2019\u201b\u2032\uff07]")  # by keyboard
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_TEMPLATE_PART = re.compile(r"[()\[\]|]|\{\w+\}|[^\s()\[\]|]+")


def words(text: str) -> Words:
    """The words of a text: "That's José, 3!" holds "thats", "jose" and "3"."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", APOSTROPHES.sub("", text)).casefold())
    return tuple(_WORD.findall(unicodedata.normalize("NFC", bare)))


def spell_out(text: str, numbers: Sequence[Words]) -> Words:
    """The words of a text, with its digits as words: those of `numbers`, which count from zero."""
    digits = {str(number).lstrip("0"): said for number, said in enumerate(numbers)}
    return tuple(part for word in words(text) for part in digits.get(word.lstrip("0"), (word,)))


def read_template(template: str) -> Template:
    """In a template, (a|b) is a choice and [a] is optional."""
    parts = iter(_TEMPLATE_PART.findall(template))

    def until(closing: str | None) -> Template:
        ways: Template = [[]]
        while (part := next(parts, None)) != closing:
            match part:
                case None | ")" | "]":
                    raise ValueError(f'the brackets of "{template}" do not match')
                case "|":
                    ways.append([])
                case "(":
                    ways[-1].append(until(")"))
                case "[":
                    ways[-1].append([[], *until("]")])
                case _:
                    ways[-1].append(part)
        return ways

    return until(None)


def ways(template: str) -> list[Words]:
    """The words of every way to say a template, but for silence."""
    return [words(" ".join(said)) for said in expand(template) if said]


def template_words(*templates: str) -> list[str]:
    """The words that some templates hold, as they are written there."""
    return [part for part in _TEMPLATE_PART.findall(" ".join(templates)) if part[0] not in "()[]|{"]


def expand(template: str | Template) -> list[Words]:
    """Every way to say a template, the plainest first: "[let's] vote" is "vote" or "let's vote"."""
    return [
        tuple(chain(*pieces))
        for way in (read_template(template) if isinstance(template, str) else template)
        for pieces in product(*([(part,)] if isinstance(part, str) else expand(part) for part in way))
    ]

"""Words as they are compared: without case, accents or punctuation."""

import re
import unicodedata
from collections.abc import Sequence

Words = tuple[str, ...]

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


def expand(template: str) -> list[Words]:
    """Every way to say a template, the plainest first: "[let's] vote" is "vote" or "let's vote"."""
    parts = iter(_TEMPLATE_PART.findall(template))

    def until(closing: str | None) -> list[Words]:
        finished: list[Words] = []
        current: list[Words] = [()]
        while (part := next(parts, None)) != closing:
            match part:
                case None | ")" | "]":
                    raise ValueError(f'the brackets of "{template}" do not match')
                case "|":
                    finished, current = finished + current, [()]
                    continue
                case "(":
                    endings = until(")")
                case "[":
                    endings = [(), *until("]")]
                case _:
                    endings = [(part,)]
            current = [start + ending for start in current for ending in endings]
        return finished + current

    return until(None)

"""Words as they are compared: without case, accents or punctuation."""

import re
import unicodedata

Words = tuple[str, ...]

_WORD = re.compile(r"(?:(?<!\S)-)?\d+(?:\.\d+)?|[^\W\d_]+")  # -1 and 2.5 stay whole, and so are no counts
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_TEMPLATE_PART = re.compile(r"[()\[\]|]|\{\w+\}|[^\s()\[\]|]+")


def words(text: str) -> Words:
    """The words of a text: "That's José, 3!" holds "thats", "jose" and "3"."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return tuple(_WORD.findall(re.sub("['\u2019]", "", unicodedata.normalize("NFC", bare))))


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

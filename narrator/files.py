"""Reads the files that people give us, and says where a mistake in one is. See docs/files.md."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Annotated, Any

import msgspec
import rapidjson
import rtoml

from narrator.game import LONGEST_FILE
from narrator.refusal import Refusal, unknown
from narrator.words import Line, Text

LARGEST_FILE = 4 * LONGEST_FILE
"""Bytes, so that a film is refused unread."""
LONGEST_WORD = 1000
"""Past this nothing is a name, and normalising or comparing it would be slow."""
MOST_KEYS = 100
DEEPEST = 40
NEAR_MISS = 0.75
"""How like one of our words another must be, to be taken for a misspelling of it."""


class Mistake(Refusal):
    """A refusal that begins with where in a file it arose."""


@contextmanager
def within(place: Text) -> Iterator[None]:
    """Puts the place before any refusal. They nest: "mine.toml, location 4, name: ..."."""
    try:
        yield
    except Refusal as refusal:
        key = "files.within" if isinstance(refusal, Mistake) else "files.at"
        raise Mistake(Line(key, place=place, why=refusal.why)) from None


def read_text(path: str | Path, most_bytes: int | None = LARGEST_FILE) -> str:
    try:
        with Path(path).open("rb") as file:
            content = file.read(most_bytes + 1 if most_bytes else -1)
    except OSError as error:
        raise Refusal(Line("files.unreadable", file=str(path), why=str(error.strerror))) from None
    if most_bytes and len(content) > most_bytes:
        raise Refusal(Line("files.too_long", file=str(path), most=LONGEST_FILE))
    return decode(str(path), content)


def decode(filename: str, data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(Line("files.not_utf8", file=filename, line=line)) from None


def opened(filename: str, text: str) -> str:
    """The text of a file that is within the limit, without what editors, web pages and chats add to it."""
    if len(text) > LONGEST_FILE:
        raise Refusal(Line("files.too_long", file=filename, most=LONGEST_FILE))
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff")).replace("\N{NO-BREAK SPACE}", " ")
    if not text.strip():
        raise Refusal(Line("files.empty", file=filename))
    return unfenced(text)


def unfenced(text: str) -> str:
    """Without Markdown's ``` lines. Every line keeps its number."""
    return re.sub(r"(?m)^```\w*[ \t\r]*$", "", text)


def format_of(filename: str, text: str) -> str:
    """By the name's ending. Where that says nothing, as Notepad's `.txt`, by how the text begins."""
    if (ending := PurePath(filename).suffix[1:].lower()) in ("json", "toml", "csv", "tsv"):
        return ending
    start = re.sub(r"(?m)^[ \t]*(#|//).*", "", text).lstrip()
    if re.match(r'\{|/\*|\[\s*(\{|"[^"\n]*"\s*,)', start):
        return "json"
    return "toml" if re.match(r"""\[.*\]\s*(#|\n|$)|[\w."'-]+\s*=""", start[:LONGEST_WORD]) else "text"


def parse(filename: str, text: str) -> object:
    """The data in a JSON or TOML file."""
    text = opened(filename, text)
    with within(filename):
        return from_json(text) if format_of(filename, text) == "json" else _from_toml(text)


class _Json(rapidjson.Decoder):
    """Takes each object as pairs, since a dict would silently lose a key that is given twice."""

    def start_object(self) -> list[tuple[str, object]]:
        return []

    def end_object(self, pairs: list[tuple[str, object]]) -> dict[str, object]:
        refuse_repeats([key for key, _ in pairs], Line("files.kind.key"))
        return dict(pairs)


def from_json(text: str) -> object:
    """JSON as people write it, with comments and trailing commas."""
    try:
        return _shallow(_Json(parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)(text))
    except (ValueError, RecursionError) as error:
        if not (found := re.match(r"Parse error at offset (\d+): (.*)", str(error))):
            raise _bad_syntax("JSON", text, str(error)) from None
        before = text.encode()[: int(found[1])].decode(errors="ignore").split("\n")
        raise _bad_syntax("JSON", text, found[2], len(before), len(before[-1]) + 1) from None


def _from_toml(text: str) -> object:
    """Not by tomllib, which takes seconds and gigabytes over one long dotted key."""
    try:
        return _shallow(rtoml.loads(text))
    except ValueError as error:
        why, *place = re.split(r" at line (\d+) column (\d+)$", str(error))[:3]
        raise _bad_syntax("TOML", text, why, *map(int, place)) from None


def _shallow(data: object) -> object:
    """Refuses data so deep that printing or saving it would overflow the stack."""
    level = [data]
    for _ in range(DEEPEST):
        holders = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [value for holder in holders for value in holder]
    if level:
        raise Refusal(Line("files.too_deep"))
    return data


def _bad_syntax(kind: str, text: str, why: str, line: int = 0, column: int = 0) -> Refusal:
    unquoted = re.sub('"[^"]*"', "", "".join(text.split("\n")[line - 1 : line]))
    if curly := re.search("[\u201c-\u201e\u2018]", unquoted):
        return Refusal(Line("files.curly_quotes", line=line, quote=curly[0]))
    key = "files.syntax_at" if line else "files.syntax"
    return Refusal(Line(key, kind=kind, line=line, column=column, why=why[:120].rstrip(".!")))


def plain(word: str) -> str:
    """The same for any case, spacing or way of typing an accent."""
    return " ".join(unicodedata.normalize("NFKC", word[:LONGEST_WORD]).casefold().split())


def keyword(word: str) -> str:
    return plain(word).replace(" ", "_").replace("-", "_")


def letters(word: str) -> str:
    return "".join(filter(str.isalnum, plain(word)))


def spell(word: str, known: Collection[str], kind: Text, foreign: bool = False) -> str:
    """The known word that this one is, whatever its case, spaces, dashes and underscores.

    With `foreign`, a word that is not even close to a known one is passed as it is.
    """
    if word in known:
        return word
    spellings = {letters(each): each for each in known}
    if (written := letters(word)) in spellings:
        return spellings[written]
    if foreign and not any(_is_slip(written, each) for each in spellings):
        return word
    raise unknown(kind, word[:LONGEST_WORD], known)


@lru_cache(4096)  # the lobby reads a config again for each view
def _is_slip(written: str, ours: str) -> bool:
    """Our word cut short or mistyped. A longer one, as "game_id" beside "game", is another word."""
    if len(written) > len(ours) + 1 or len(written) < 3:
        return False
    return ours.startswith(written) or difflib.SequenceMatcher(None, written, ours).ratio() >= NEAR_MISS


def table(value: object, kind: Text, known: Collection[str], foreign: bool = False) -> dict[str, Any]:
    """A table, with each of its keys put through `spell`. A key beside ours is no misspelling of it."""
    given = expect(value, dict[str, Any], Line("files.wanted.table"))
    listed(list(given), MOST_KEYS)
    present = set(map(letters, given))
    spellings = {letters(each): each for each in known}
    absent = [each for written, each in spellings.items() if written not in present]
    keys = [
        spellings.get(letters(key)) or spell(key, absent if foreign else known, kind, foreign)
        for key in given
    ]
    refuse_repeats(keys, kind)
    return dict(zip(keys, given.values(), strict=True))


def listed(value: object, most: int = LONGEST_FILE) -> list[Any]:
    items: list[Any] = expect(value, list[Any], Line("files.wanted.list"))
    if len(items) > most:
        raise Refusal(Line("files.too_many", most=most, count=len(items)))
    return items


def label(value: object, longest: int) -> str:
    """A short text that can be shown and spoken."""
    written = " ".join(expect(value, str, Line("files.wanted.text")).split())
    if len(written) <= LONGEST_WORD:
        written = unicodedata.normalize("NFC", written)
    if not 0 < len(written) <= longest:
        raise Refusal(Line("files.length", most=longest, count=len(written)))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in written):
        raise Refusal(Line("files.unshowable"))
    return written


def whole(value: object, most: int) -> int:
    kind = Annotated[int, msgspec.Meta(ge=0, le=most)]
    return int(expect(value, kind, Line("files.wanted.whole", most=most)))


def switch(value: object) -> bool:
    return bool(expect(value, bool, Line("files.wanted.switch")))


def expect(value: object, kind: Any, wanted: Line) -> Any:
    """Lenient where nothing else could be meant: 2.0 and "2" are 2, and "true" is true."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        raise Refusal(Line("files.should_be", wanted=wanted, found=_found(value))) from None


def refuse_repeats(words: list[str], kind: Text) -> None:
    seen = set()
    for word in words:
        if word in seen:
            raise Refusal(Line("files.twice", kind=kind, word=word[:60]))
        seen.add(word)


def _found(value: object) -> Text:
    if isinstance(value, list | dict):
        return Line("files.wanted.list" if isinstance(value, list) else "files.wanted.table")
    return rapidjson.dumps(value, default=str, ensure_ascii=False)[:60]

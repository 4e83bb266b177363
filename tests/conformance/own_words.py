"""Names and Spyfall packs of every legal length, in scripts that take from one to four bytes a letter."""

from contextlib import suppress

from narrator.games.spyfall import packs
from narrator.refusal import Refusal
from narrator.table.seating.names import LONGEST_NAME

SCRIPTS = [
    "abcdefghijklmnopqrstuvwxyz",
    'abcdefghij"\\<&{}%',  # some of these grow in JSON, and others mean something in a line or a page
    "ảễồứđơłšğé",
    "абвгдежзиклмнп",
    "αβγδεζηθλμξπ",
    "بتثجحخدذرزسش",
    "אבגדהחכלמשת",
    "कखगघचछजझटठडढ",
    "กขคงจฉชซญฎฐณ",
    "王芳李明伟刘洋张静陈",
    "김민준서연지우하도윤",
    "𐐨𐐩𐐪𐐫𐐬𐐭𐐮𐐯𐐰𐐱",
    "🐺🔥🌙🦊🐻🎲🍎🚀🎩👑",
]


def some_of(legal, rng):
    """The two ends of a range are as likely as all that lies between."""
    return rng.choice([legal[0], legal[-1], rng.choice(legal), rng.choice(legal)])


def word(longest, rng):
    return "".join(rng.choices(rng.choice(SCRIPTS), k=some_of(range(1, longest + 1), rng)))


def different_words(count, longest, rng):
    words = {}
    while len(words) < count:
        if any(map(str.isalnum, each := word(longest, rng))):
            words[each] = None
    return list(words)


def random_pack(rng):
    longest = rng.choice([2, 10, packs.LONGEST_NAME, packs.LONGEST_NAME])
    places = different_words(some_of(packs.LOCATIONS, rng), longest, rng)
    most_jobs = some_of(packs.JOBS, rng)
    jobs = range(packs.JOBS[0], most_jobs + 1)
    return {place: different_words(some_of(jobs, rng), packs.LONGEST_NAME, rng) for place in places}


def rename_everyone(party, rng):
    """The party still knows each guest by their old name."""
    for name in party.tokens:
        while party.phone(name)["me"]["name"] == name:
            with suppress(Refusal):  # too like a name that is taken
                party.host("rename", guest=party.guest(name), name=word(LONGEST_NAME, rng))

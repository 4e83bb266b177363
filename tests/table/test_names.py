import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.refusal import Refusal
from narrator.table.seating.guests import Guest, Guests
from tests.names import APOSTROPHES, in_any_script

INVISIBLE = "\u034f\u115f\u17b4\u180b\u200c\u200d\u2800\u3164\ufe00\ufe0f\uffa0\U000e0100\U0001d159"


def table_of(*names):
    guests = Guests()
    for name in names:
        guests.add(name)
    return guests


@settings(derandomize=True, max_examples=60, deadline=None)
@given(in_any_script, st.sampled_from(INVISIBLE), st.integers(0, 8))
def test_an_invisible_character_makes_no_new_name(name, invisible, place):
    guests = table_of(name)
    with pytest.raises(Refusal, match="at the table already"):
        guests.add(name[:place] + invisible + name[place:])


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Tavi", "\u0422\u0430vi"),
        ("Tavi", "t\u0430vi"),
        ("Tavi", "𝓣𝓪𝓿𝓲"),  # noqa: RUF001
        ("Zoë", "\u0396\u03bf\u0451"),
        ("Bill", "BiII"),
        ("Mary-Jane", "Mary\u2013Jane"),
        ("Strauß", "STRAUSS"),
        ("❤", "❤️"),
        ("علي", "عل\u06cc"),
        *[("O'Neil", f"O{apostrophe}Neil") for apostrophe in APOSTROPHES],
    ],
)
def test_a_name_that_looks_like_another_is_refused(name, twin):
    for pair in ((name, twin), (twin, name)):
        with pytest.raises(Refusal, match="at the table already"):
            table_of(*pair)


def test_names_that_can_be_told_apart_all_join():
    names = ["Ian", "Lan", "Arnie", "Amie", "Anna", "Анна", "Thảo", "Thao", "王芳", "王方", "🐺", "🦊"]
    names += ["Jeff", "Jess"]
    assert [guest.name for guest in table_of(*names)] == names


def test_twins_who_were_stored_keep_their_seats():
    stored = msgspec.json.encode(Guests([Guest("a", "Tavi"), Guest("b", "Tavi\ufe0f")]))
    guests = msgspec.json.decode(stored, type=Guests)
    assert guests.called("Tavi\ufe0f").id == "b"
    guests.add("Ben")
    guests.rename(guests.by_id("b"), "Octavia")

    assert [guest.name for guest in guests] == ["Tavi", "Octavia", "Ben"]


@pytest.mark.parametrize(
    ("name", "said"),
    [("🔥Tavi❤️", "Tavi"), ("🐺", "🐺"), ("🅣🅐🅥🅘", "🅣🅐🅥🅘"), ("???", "question mark"), ("★", "black star")],
)
def test_every_name_gives_the_voice_something_to_say(name, said):
    assert Guest("a", name).pronounced == said

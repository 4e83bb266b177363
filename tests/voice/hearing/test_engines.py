"""Which recogniser listens, and what the screen says of it. Stand-ins play the recognisers."""

from types import SimpleNamespace

import pytest

from narrator.refusal import Refusal
from narrator.words import catalogue
from voice.hearing import engines
from voice.hearing.engines import Chooser
from voice.hearing.phrases import Phrases
from voice.models import MODELS

QUICK, SLOW, BUSY_AT_FIRST = [0.5], [3, 3, 3], [5, 3, 0.5]  # the seconds that Whisper's reads take
BOTH = ("whisper", "vosk")


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    def read(*_):
        laptop.now += laptop.reads.pop(0)

    def open_stand_in(engine, *_):
        laptop.opened.append(engine)
        if engine in laptop.broken:
            raise Refusal(f"{engine} is broken")
        return SimpleNamespace(name=engine, read=read)

    def install(*names):
        for name in names:
            (tmp_path / MODELS[name].folder).mkdir()

    monkeypatch.setattr(engines, "_open", open_stand_in)
    laptop = SimpleNamespace(now=0, reads=[*QUICK], broken=(), opened=[], install=install)
    laptop.chooser = Chooser(tmp_path, Phrases.load(), lambda: laptop.now)
    laptop.choose = laptop.chooser.choose
    return laptop


@pytest.mark.parametrize(
    ("present", "reads", "asked", "why", "wanted"),
    [
        (BOTH, QUICK, None, "Whisper, the most accurate", ()),
        (BOTH, BUSY_AT_FIRST, None, "Whisper, the most accurate", ()),
        (BOTH, SLOW, None, "Vosk, as Whisper is slow on this laptop", ()),
        (BOTH, [], "whisper", "Whisper, as chosen", ()),
        (BOTH, [], "vosk", "Vosk, as chosen", ()),
        (["whisper"], QUICK, None, "Whisper, the most accurate", ()),
        (["whisper"], SLOW, None, "Whisper, though slow on this laptop, until Vosk is downloaded", ("vosk",)),
        (["whisper"], [], "vosk", "Whisper, until Vosk is downloaded", ("vosk",)),
        (["vosk"], [], None, "Vosk, until Whisper is downloaded", ("whisper",)),
        (["vosk"], [], "vosk", "Vosk, as chosen", ()),
        ([], [], None, "no recogniser yet", BOTH),
        ([], [], "vosk", "no recogniser yet", ("vosk",)),
    ],
)
def test_the_engine_and_its_reason(laptop, present, reads, asked, why, wanted):
    laptop.install(*present)
    laptop.reads = [*reads]
    choice = laptop.choose(asked)

    assert (catalogue().render(choice.why), choice.wanted, choice.problem) == (why, wanted, None)
    assert why.startswith(choice.recogniser.name.title()) if present else choice.recogniser is None


@pytest.mark.parametrize(("broken", "other"), [BOTH, BOTH[::-1]])
def test_an_engine_that_will_not_load_is_explained_and_the_other_stands_in(laptop, broken, other):
    laptop.install(*BOTH)
    laptop.broken = [broken]
    choice = laptop.choose(broken)

    assert (choice.recogniser.name, choice.problem) == (other, f"{broken} is broken")
    assert catalogue().render(choice.why) == f"{other.title()}, as {broken.title()} would not load"


def test_vosk_is_loaded_once_and_gives_way_when_whisper_comes(laptop):
    laptop.install("vosk")
    assert laptop.choose(None).recogniser is laptop.choose(None).recogniser
    laptop.install("whisper")

    assert laptop.choose(None).recogniser.name == "whisper"
    assert laptop.opened == ["vosk", "whisper"]


@pytest.mark.parametrize(("later", "engine"), [(QUICK, "whisper"), (SLOW, "vosk")])
def test_a_whisper_that_was_slow_at_the_start_gets_one_more_chance(laptop, later, engine):
    laptop.install(*BOTH)
    laptop.reads = SLOW + later
    assert laptop.choose(None).recogniser.name == "vosk" and not laptop.chooser.has_second_thoughts

    laptop.now += engines.SECOND_CHANCE_SECONDS
    assert laptop.chooser.has_second_thoughts and laptop.choose(None).recogniser.name == engine
    laptop.now += 100 * engines.SECOND_CHANCE_SECONDS
    assert not laptop.chooser.has_second_thoughts


def test_the_whisper_that_is_listening_is_not_the_one_that_is_timed(laptop):
    laptop.install(*BOTH)
    listening = laptop.choose("whisper").recogniser
    listening.read = None

    assert laptop.choose(None).recogniser.name == "whisper" and laptop.reads == []

"""All that docs/reference.md lists is still there, and is called as it always was."""

import argparse
import importlib
import inspect
import random
from pathlib import Path

import pytest

from narrator.engine.setup import Setup
from narrator.games import all_games, mafia
from narrator.games.werewolf.role import Role
from narrator.script import GameOver
from narrator.words import Line, Words
from tests.live import live_table
from tests.process import Client

COMMAND_LINES = [
    "play mafia --bots 3 --setup FILE --port 1 --address NAME --bind 127.0.0.1 --no-browser --data DIR",
    "play --models DIR --voice pyttsx3 --voice piper --voice off --wake WORD",
    "play --ears vosk --ears whisper --ears off",
    "replay -",
    "simulate mafia --players 8 --games 2 --seed 1 --deck a=1 --option a=b --setup FILE --records",
    "simulate mafia --transcript",
    "games --export NAME --data DIR",
    "games --delete NAME OTHER",
    "hear FILE OTHER --players A,B --wake WORD --ears vosk --ears whisper --models DIR",
    "hear --text --expect command --expect tally --expect count --expect confirm",
    "doctor --voice piper --speaker NAME --microphone NAME --wake WORD --models DIR",
    "models",
    "models download vosk whisper --models DIR",
]


def promised_names():
    """Each module's lines."""
    text = Path(__file__).with_name("promised_names.txt").read_text(encoding="utf-8")
    sections = [section.splitlines() for section in text.split("\n\n")[1:]]
    return {heading.strip("[]"): lines for heading, *lines in sections}


@pytest.fixture(scope="module")
def samples():
    """An instance of each class that sets promised attributes as it is made."""
    werewolf, setup = all_games()["werewolf"], Setup(all_games()["werewolf"])
    game = werewolf(setup.deal(8, random.Random(0)), setup.options(8))
    next(game.play())
    town = mafia.new_game([{"id": name, "name": name} for name in "ABCDE"], {"tags": ["mafia_killing"]})
    village = game.village
    return [game, village, Role(village), town, town.resolve(), Line("key"), Words(), GameOver(None)]


def has_attribute(owner, name, samples):
    declared = hasattr(owner, name) or any(name in inspect.get_annotations(each) for each in owner.__mro__)
    return declared or any(isinstance(each, owner) and hasattr(each, name) for each in samples)


def still_takes(function, parameters):
    """Whether every call that fitted these parameters still fits, and means the same."""
    old = inspect.signature(eval(f"lambda {parameters}: None")).parameters
    new = inspect.signature(function).parameters

    def in_order(parameters):
        return [each.name for each in parameters.values() if each.kind < each.KEYWORD_ONLY]

    def is_kept(was):
        now = new.get(was.name)
        return (
            now
            and now.kind == was.kind
            and (
                was.default is was.empty
                or was.default == now.default
                or (was.default is ... and is_optional(now))
            )
        )

    def is_optional(each):
        return each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)

    return (
        in_order(new)[: len(in_order(old))] == in_order(old)
        and all(map(is_kept, old.values()))
        and all(is_optional(each) for name, each in new.items() if name not in old)
    )


def is_kept(module, promise, samples):
    path, is_called, parameters = promise.removesuffix(")").partition("(")
    name, _, member = path.partition(".")
    if not hasattr(module, name):
        return False
    owner = getattr(module, name)
    if member and not has_attribute(owner, member, samples):
        return False
    return not is_called or still_takes(getattr(owner, member) if member else owner, parameters)


@pytest.mark.parametrize("module", promised_names())
def test_every_python_name_is_there_and_takes_the_same_arguments(module, samples):
    imported = importlib.import_module(module)
    assert [each for each in promised_names()[module] if not is_kept(imported, each, samples)] == []


@pytest.mark.parametrize(
    ("function", "fits"),
    [
        (lambda key, count=1, among=(): None, True),
        (lambda key, among=(), count=1: None, False),
        (lambda name, count=1: None, False),
        (lambda key, count: None, False),
        (lambda key, count=2: None, False),
        (lambda key, *, count=1: None, False),
        (lambda key, count=1, *, among: None, False),
    ],
)
def test_only_new_optional_arguments_at_the_end_keep_a_promise(function, fits):
    assert still_takes(function, "key, count=1") == fits


def parse(command, *words):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    importlib.import_module(f"narrator.cli.{command}").configure(parser)
    return parser.parse_known_args(words)


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_every_command_takes_its_flags(line):
    _, not_understood = parse(*line.split())
    assert not_understood == []


def test_the_address_to_listen_on_may_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("NARRATOR_BIND", "127.0.0.1")
    assert parse("play")[0].bind == "127.0.0.1"


def test_the_pages_are_at_their_addresses(tmp_path):
    with live_table(tmp_path) as live:
        pages = [Client(live.port).request("GET", path) for path in ("/", f"/join/{live.code}", "/table")]
    phone, invited, screen = pages
    assert [status for status, _ in pages] == [200] * 3
    assert phone == invited != screen

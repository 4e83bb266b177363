"""Runs sound files through the live hearing pipeline, and prints a line of JSON for each."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from narrator.cli.roles import role_names
from narrator.refusal import Refusal
from voice.heard import (
    Accusation,
    Accuser,
    Command,
    Confirm,
    Correction,
    Count,
    Done,
    Everyone,
    Expectation,
    Heard,
    Kind,
    Player,
    Question,
    Second,
    Tally,
    Verdict,
)
from voice.hearing.engines import ENGINES, open_recogniser
from voice.hearing.phrases import Phrases
from voice.models import models_folder, models_of

MOST_PLAYERS = 30


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="WAV, FLAC, Ogg or MP3")
    parser.add_argument("--text", action="store_true", help="parse lines from standard input instead")
    parser.add_argument(
        "--players", default="", metavar="A,B", help="in seat order; NAME=ALIAS adds an alias"
    )
    parser.add_argument("--expect", choices=get_args(Kind), default="command", help="what is being asked for")
    parser.add_argument("--wake", metavar="WORD", help="the word before a command; default: the language's")
    parser.add_argument("--ears", choices=ENGINES, help="the recogniser")
    parser.add_argument("--models", type=Path, metavar="DIR", help="where the models are kept")


def run(arguments: argparse.Namespace) -> int:
    if arguments.text == bool(arguments.files):
        raise Refusal("Give either sound files or --text.")
    expectation = Expectation(arguments.expect, _players(arguments.players))
    if expectation.kind == "tally" and not expectation.players:
        raise Refusal("A tally needs names: add --players Anna,Ben")
    models = models_folder(arguments.models)
    phrases = Phrases.load(arguments.wake, roles=role_names(), models=models)
    try:
        if not os.environ.get("NARRATOR_NO_DOWNLOAD"):
            models_of(phrases.language)["meaning"].fetch(models)
    except Refusal as refusal:
        print(refusal, "Only the listed phrases will be understood.", file=sys.stderr)
    if arguments.text:
        results = (phrases.parse(line.decode(errors="replace"), expectation) for line in sys.stdin.buffer)
        _print(results)
    else:
        _print(_listen(arguments, models, phrases, expectation))
    return 0


def _players(listed: str) -> tuple[Player, ...]:
    entries = [entry.partition("=") for entry in listed.split(",")] if listed else []
    players = tuple(
        Player(number, " ".join(name.split()), alias.strip() or None)
        for number, (name, _, alias) in enumerate(entries, start=1)
    )
    names = {player.name.casefold() for player in players}
    if "" in names or len(names) < len(players):
        raise Refusal("--players needs different names with commas between them, such as Anna,Ben")
    if len(players) > MOST_PLAYERS:
        raise Refusal(f"A table seats at most {MOST_PLAYERS} players.")
    return players


def _listen(
    arguments: argparse.Namespace, models: Path, phrases: Phrases, expectation: Expectation
) -> Iterator[list[Heard]]:
    # Imported here, so that --text does not wait for the sound libraries.
    from voice.hearing.pipeline import Pipeline
    from voice.hearing.recordings import blocks

    recordings = [blocks(file) for file in arguments.files]
    pipeline = Pipeline(open_recogniser(arguments.ears, models, phrases), phrases)
    for recording in recordings:
        heard = [each for block in recording for each in pipeline.feed(block, expectation)]
        yield heard + pipeline.flush(expectation)


def _print(results: Iterator[list[Heard]]) -> None:
    for heard in results:
        print(json.dumps({"heard": [shown for each in heard for shown in _as_json(each)]}), flush=True)


def _as_json(heard: Heard) -> list[dict[str, object]]:
    match heard:
        case Command(name):
            return [{"command": name}]
        case Question(topic, about):
            return [{"question": topic, "about": about} if about else {"question": topic}]
        case Verdict(player):
            return [{"verdict": player.name if player else None}]
        case Accusation(by, against):
            return [{"accusation": against.name, "by": by.name if by else None}]
        case Accuser(player):
            return [{"accuser": player.name}]
        case Second(player):
            return [{"second": player.name if player else True}]
        case Everyone():
            return [{"count": "all"}]
        case Tally(counts):
            return [{"tally": {player.name: count for player, count in counts.items()}}]
        case Correction(counts):
            return [*_as_json(Confirm(yes=False)), *_as_json(Tally(counts))]
        case Count(count):
            return [{"count": count}]
        case Confirm(yes):
            return [{"confirm": yes}]
        case Done():
            return [{"done": True}]
    return []  # a doubt is not an act

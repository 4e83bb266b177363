"""Bots play Werewolf in real time, with nothing cached beforehand, and each line is timed."""

import random
import time
from dataclasses import dataclass

from narrator.cli.room import LaptopRoom
from narrator.games import all_games
from narrator.table.protocol.runner import Runner
from narrator.table.seating.network import Invitation
from narrator.table.storage.store import Store
from narrator.table.table import Table
from voice.hearing.phrases import Phrases
from voice.models import models_folder
from voice.speaking.speaker import Speaker


@dataclass
class Played:
    text: str
    gap: float
    """From the end of its written pause to its first sound reaching the mixer, plus the device's delay."""
    began: int
    ended: int = 0
    """Both are marks in the sound card's recording."""


def play_aloud(card, folder, engine, lines):
    """The night's ambience is left out, so that the recording's silences can be measured."""
    played, wanted = {}, []
    speaker = Speaker(engine, models_folder(), folder / "lines")
    room = LaptopRoom(speaker, Phrases.load(), models_folder(), hears=False)
    say, play = speaker.say, speaker._play

    def timed_say(text, sound=None):
        wanted.append(time.monotonic())
        return say(text, sound)

    def timed_play(clip, hushed):
        gap = time.monotonic() - max(wanted[-1], speaker._breath_ends) + speaker.latency
        line, began, result = len(wanted), card.mark(), play(clip, hushed)
        played.setdefault(line, Played(clip.text, gap, began)).ended = card.mark()  # a cue is its own clip
        return result

    speaker.say, speaker._play, speaker.ambience = timed_say, timed_play, lambda on: None
    table = Table(Store(folder / "game"), all_games(), room, Invitation(), random.Random(1))
    table.lay("werewolf", 12)
    runner = Runner(table)
    room.on_spoken = runner.wake
    runner.start()
    time.sleep(3)  # guests are joining
    while len(played) < lines:
        if not runner.call(lambda table: table.is_playing):
            runner.act(table.store.host_key, b'{"do": "play", "game": "werewolf"}')
        time.sleep(2)
    runner.stop()
    room.close()
    return list(played.values())[:lines]

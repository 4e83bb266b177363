"""How long Werewolf's nights take, with the real voice's lines and players who take five seconds a tap."""

import tempfile
from itertools import pairwise
from pathlib import Path

from narrator.games.werewolf.decks import PRESETS
from tests.benchmarks._report import Figure, report
from tests.party import Party, Transcript
from voice.devices import RATE
from voice.models import models_folder
from voice.speaking import sounds
from voice.speaking.studio import Studio

THINKING_SECONDS = 5
GAP_SECONDS = 0.15
STEP = 0.1


class TimedRoom(Transcript):
    """Each line lasts as long as its recording, on the table's clock."""

    def __init__(self, studio):
        super().__init__(slow=True)
        self.studio = studio
        self.left = 0

    def say(self, text, sound=None):
        samples = len(self.studio.request(text).result()) + (len(sounds.cue(sound)) if sound else 0)
        self.left = samples / RATE + GAP_SECONDS
        return super().say(text, sound)

    def pass_time(self):
        self.left -= STEP
        if self.left <= 0:
            self.finish()


def night_lengths(studio, folder, players, nights=3, **options):
    """From nightfall to the line that announces the dawn, for the first nights."""
    room = TimedRoom(studio)
    table = Party(folder, players, room=room, **options).start()
    turns, key, opened = [], None, 0
    while len(turns) < 2 * nights and table.table.is_playing:
        room.pass_time()
        table.table.tick(STEP)
        now = table.table.clock.now
        if table.key != key or not table.table.narration.is_quiet:  # nobody thinks before the call is over
            key, opened = table.key, now
        if now - opened >= THINKING_SECONDS:
            table.answer_all(None)
            opened = now
        if table.table.conductor.saved.board.night != len(turns) % 2:
            turns.append(now)
    table.close()
    return [dawn - dusk for dusk, dawn in pairwise(turns)][::2]


def main(folder):
    studio = Studio(models_folder(), folder / "lines", piper=False)
    studio.start()
    first = night_lengths(studio, folder / "called", 8)[0]
    figures = [Figure("8 players, called night 1", f"{first:.0f} s", "under 120 s", first < 120)]
    for preset in PRESETS:
        later = max(night_lengths(studio, folder / preset, 12, preset=preset, night="quick")[1:])
        figures.append(
            Figure(f"12 players, {preset}, later quick nights", f"{later:.0f} s", "under 60 s", later < 60)
        )
    studio.close()
    report(figures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

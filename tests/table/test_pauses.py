"""The silences that the table keeps. Those within and between lines are the speaker's."""

from itertools import pairwise

import pytest

from narrator.script import Say
from narrator.words import Line
from tests.party import Transcript


class Timed(Transcript):
    """Notes when each line begins, and whether eyes were closed. Every line is over at once."""

    def __init__(self):
        super().__init__()
        self.table, self.times = None, []

    def say(self, text, sound=None):
        if self.table:
            self.times.append((self.table.clock.now, self.table.conductor.saved.board.eyes_closed))
        return super().say(text, sound)


@pytest.mark.parametrize(("pace", "least"), [(2.0, 2), (1.0, 2), (0.5, 4)])
def test_closed_eyes_get_two_seconds_between_lines_and_more_at_a_slow_pace(party, pace, least):
    table = party(8, room=Timed())
    table.host("tune", pace=pace)
    table.room.table = table.table
    table.start().play_until("day1/talk")
    gaps = [(then - first, closed) for (first, _), (then, closed) in pairwise(table.room.times)]
    in_the_dark = [gap for gap, closed in gaps if closed]
    assert len(in_the_dark) >= 8 and min(in_the_dark) == least
    assert min(gap for gap, closed in gaps if not closed) == 0


def test_a_request_is_answered_during_the_rest(party):
    table = party(8).start().play_until("night1/seer/result")
    table.play_until("night1/werewolf")
    said = len(table.room.lines)
    assert table.table.narration.rest_left
    table.shout("pause")
    assert len(table.room.lines) == said + 1


def test_the_caption_keeps_what_follows_a_beat_until_the_voice_is_there(party):
    table = party(4, room=Transcript(slow=True))
    narration = table.table.narration
    narration.say(Say(Line("card.both", first="The card says…", second="werewolf.")))
    table.wait(0.5)
    assert narration.caption == "The card says…"
    table.wait(1)
    assert narration.caption == "The card says… werewolf."

"""Sleepers tap at random through a night that is really spoken."""

import numpy as np
import pytest

from narrator.cli.room import LaptopRoom
from tests.browser.clumsy import Clumsy
from tests.browser.evening import NAMES, Evening
from tests.browser.pages import chromium
from tests.live import live_table
from tests.soundcard import RATE
from voice.hearing.phrases import Phrases
from voice.models import models_folder

pytestmark = [pytest.mark.room, pytest.mark.browser]


def test_blind_taps_through_spoken_calls_choose_nothing(card, speaker, tmp_path):
    room = LaptopRoom(speaker, Phrases.load(), models_folder(), hears=False)
    with chromium() as browser, live_table(tmp_path / "data", game="werewolf", room=room) as live:
        evening = Evening(browser, live)
        players = Clumsy(evening, [[name] for name in NAMES[:4]], seed=1)
        evening.arrange("tune", pace=2)
        evening.arrange("deck", deck={"werewolf": 1, "seer": 1, "witch": 1, "villager": 1})
        evening.arrange("option", name="voting", value="voice")
        players.play()
        assert players.journaled() == players.meant
        assert evening.close() == []

    assert {"night1/seer/seer", "night1/witch/witch"} <= {question for _, question in players.meant}
    assert {"blind", "double", "late"} <= players.slips.keys()
    played = card.recording()
    loud_seconds = np.sum(np.abs(played[: len(played) // RATE * RATE].reshape(-1, RATE)).max(axis=1) > 0.2)
    assert loud_seconds > 10, "the calls were not played"

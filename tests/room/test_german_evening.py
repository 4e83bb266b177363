"""The shortest game of Werewolf against the real process, spoken and heard in German."""

from contextlib import ExitStack

import numpy as np
import pytest

from narrator.lines import LANGUAGES
from tests.party import passing
from tests.process import Laptop
from tests.room.talker import Talker
from tests.soundcard import RATE, wait_until
from voice.models import models_folder, models_of

pytestmark = [pytest.mark.room, pytest.mark.languages]

NAMES = ["Ingrid", "Florian", "Sabine", "Wolfgang", "Jürgen"]


def test_five_friends_vote_out_the_wolf_in_german(card, tmp_path):
    models_of(LANGUAGES["de"])["whisper"].fetch(models_folder())
    options = ("werewolf", "--language", "de", "--voice", "pyttsx3", "--ears", "whisper")
    with ExitStack() as stack:
        laptop = stack.enter_context(Laptop(tmp_path / "data", *options, env=card.env))
        tokens = [laptop.join(laptop.code, name) for name in NAMES]
        phones = [stack.enter_context(laptop.follow(token)) for token in tokens]
        talker = Talker(stack.enter_context(laptop.follow(laptop.host_key)), card, voice="de")
        assert not laptop.host("deck", deck={"werewolf": 1, "villager": 4})
        assert not laptop.host("option", name="style", value="brief")
        assert not laptop.host("tune", pace=1.6)
        wait_until(lambda: talker.view["sound"]["state"] == "listening", "the model to load", seconds=600)

        talker.say(
            "Erzähler, starte das Spiel.", until=lambda view: view["stage"] == "playing" or view["starting"]
        )
        began, answered = card.mark(), set()

        def reaches_the_discussion():
            view = talker.view
            for token, phone in zip(tokens, phones, strict=True):
                question = phone.view["question"]
                if question and (token, question["id"]) not in answered and not question["tucked"]:
                    answered.add((token, question["id"]))
                    laptop.act(token, "answer", question=question["id"], picks=passing(question))
            return "vote" in view["controls"]

        wait_until(reaches_the_discussion, "the first day", seconds=300)
        cards = [phone.view["card"]["title"] for phone in phones]
        seats = talker.view["seats"]
        # Renamed, so that the same words are spoken whatever the deal.
        laptop.host("rename", guest=seats[cards.index("Werwolf")]["guest"], name="Monika")
        laptop.host("rename", guest=seats[cards.index("Dorfbewohner")]["guest"], name="Thomas")
        talker.say("Erzähler, wir stimmen ab.", until=lambda view: "vote" not in view["controls"])
        talker.count("Vier Stimmen für Monika, eine Stimme für Thomas.", Monika=4, Thomas=1)
        talker.vote_out("Monika", yes="Ja, das ist richtig.")
        wait_until(lambda: talker.view["stage"] == "over", "the end")
        assert talker.view["outcome"].endswith("Das Dorf gewinnt!")
        assert np.sum(np.abs(card.recording(began)) > 0.05) > 5 * RATE, "the narrator was silent"

        assert not laptop.host("tune", language="en")
        talker.voice = "en-us"
        talker.say("narrator, play again", until=lambda view: view["starting"])
    assert "Traceback" not in laptop.printed

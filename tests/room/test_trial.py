"""A trial by voice alone, against the real process with a speaker and a microphone."""

from contextlib import closing

from tests.party import Party
from tests.process import Laptop
from tests.room.test_evening import Evening
from tests.soundcard import wait_until

NAMES = ["Anna", "Ben", "Oscar", "David", "Lucy", "Frank"]


def test_a_wolf_is_accused_seconded_and_found_guilty(card, tmp_path):
    with closing(Party(tmp_path / "data")) as party:  # the first night, played in no time
        for name in NAMES:
            party.join(name)
        party.host("option", name="verdict", value="trial")
        party.host("option", name="discussion", value="no_clock")
        party.start("villager", "werewolf", *["villager"] * 4).play_until("day1/accusations1")

    with (
        Laptop(tmp_path / "data", "--voice", "pyttsx3", "--ears", "whisper", env=card.env) as laptop,
        laptop.follow(laptop.host_key) as follower,
    ):
        evening = Evening(follower, card, [])
        wait_until(lambda: evening.view["sound"]["state"] == "listening", "the model to load", seconds=600)
        laptop.host("resume")
        wait_until(lambda: evening.view["floor"], "the floor to open")

        def is_read_back(view):
            return (view["floor"]["waiting"] or "").startswith("Anna accuses Ben.")

        evening.say("Narrator, Anna accuses Ben.", until=is_read_back)
        evening.say("I second that.", until=lambda view: not view["floor"])
        wait_until(lambda: evening.view["clock"], "the defence")
        evening.say("Narrator, skip.", until=lambda view: not view["clock"])
        evening.count("Four thumbs down.", **{"Ben is guilty": 4})
        evening.vote_out("Ben")
    assert "Traceback" not in laptop.printed

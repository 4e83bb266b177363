"""A whole game against the real process: eight phones, a speaker, a microphone and no hand on the laptop."""

from contextlib import ExitStack, suppress

import numpy as np
import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.browser.pages import Phone, Screen, chromium
from tests.process import Laptop
from tests.room.talker import Talker
from tests.soundcard import RATE, speech, wait_until

pytestmark = pytest.mark.room

NAMES = ["Anna", "Ben", "Oscar", "David", "Lucy", "Frank", "Grace", "Tom"]
WOLVES = ["Henry", "Clara"]
"""The wolves are renamed, so that the same words are spoken whatever the deal."""


class Evening(Talker):
    def __init__(self, follower, card, phones):
        super().__init__(follower, card)
        self.phones = phones
        self.witch = None

    def play_until(self, reached, prefer=()):
        def answered():
            if reached(self.view):
                return True
            for phone in self.phones:
                if phone is not self.witch:
                    phone.answer(prefer)
                elif phone.is_asked():  # she keeps her potions, so that the number of voters is known
                    with suppress(PlaywrightTimeout):
                        phone.question.locator(".confirm").click(timeout=2000)
            return False

        wait_until(answered, "the game to get there", seconds=400)


def reply(view):
    return view["conversation"]["reply"] or ""


def is_discussing(view):
    return "vote" in view["controls"]


def test_eight_friends_play_werewolf_with_no_moderator(card, tmp_path):
    with ExitStack() as stack:
        laptop = stack.enter_context(
            Laptop(tmp_path / "data", "--voice", "pyttsx3", "--ears", "whisper", env=card.env)
        )
        browser = stack.enter_context(chromium())
        screen = Screen(browser, laptop.screen_url)
        address = screen.scan()
        phones = [Phone(browser, address).join(name) for name in NAMES]
        assert address.startswith("http://table.test:") and not phones[0].page.evaluate("isSecureContext")
        evening = Evening(stack.enter_context(laptop.follow(laptop.host_key)), card, phones)
        wait_until(lambda: evening.view["sound"]["state"] == "listening", "the model to load", seconds=600)

        evening.say("narrator, start the game", until=lambda view: view["starting"])
        wait_until(lambda: evening.view["stage"] == "playing", "the deal")
        cards = [phone.read_card().title for phone in phones]
        evening.witch = phones[cards.index("Witch")]
        seats = evening.view["seats"]
        villagers = [name for name, role in zip(NAMES, cards, strict=True) if role == "Villager"]
        wolves = [seat["guest"] for seat, role in zip(seats, cards, strict=True) if role == "Werewolf"]
        for guest, name in zip(wolves, WOLVES, strict=True):
            laptop.host("rename", guest=guest, name=name)
        evening.play_until(lambda view: "skip" in view["controls"])
        card.play(speech("narrator, skip"))  # over the narrator; if that is lost, they hear it out
        wait_until(lambda: evening.view["board"]["mood"] == "night", "nightfall", seconds=120)
        nightfall = card.mark()
        evening.play_until(lambda view: view["board"]["mood"] == "day", prefer=villagers[:1])
        night = card.recording(nightfall)
        print(f"night 1 took {len(night) / RATE:.0f} s")

        wait_until(lambda: is_discussing(evening.view), "the discussion")
        evening.say("narrator, who is still alive?", until=lambda view: "7 are still in" in reply(view))
        evening.say("narrator, order us a pizza", until=lambda view: "I cannot help" in reply(view))
        expect(screen.page.locator(".conversation")).to_contain_text("Narrator, pause")
        evening.say("narrator, pause", until=lambda view: view["paused"])
        evening.say("narrator, resume", until=lambda view: not view["paused"])
        evening.say("narrator, skip", until=lambda view: not is_discussing(view))
        evening.count("Henry has four, Clara has three.", Henry=4, Clara=3)
        evening.count("No, Clara has two.", Henry=4, Clara=2)
        evening.vote_out("Henry")
        evening.play_until(lambda view: view["tally"], prefer=villagers[1:2])
        evening.count("Clara has five.", Clara=5)
        evening.vote_out("Clara")

        wait_until(lambda: all(phone.is_over() for phone in phones), "the end")
        assert evening.view["outcome"].endswith("The village wins!")
        assert [seat["role"] for seat in evening.view["seats"]] == cards
        evening.say("narrator, play again", until=lambda view: view["starting"])
        wait_until(lambda: evening.view["stage"] == "playing", "the rematch")
        assert not any(seat["out"] for seat in evening.view["seats"])
        assert not any(device.errors for device in (screen, *phones))

    loud_seconds = np.sum(np.abs(night[: len(night) // RATE * RATE].reshape(-1, RATE)).max(axis=1) > 0.2)
    assert loud_seconds > 10, "the night's calls were not played"
    assert "Traceback" not in laptop.printed and not any(role in laptop.printed for role in cards)

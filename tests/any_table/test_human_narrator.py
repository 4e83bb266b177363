"""A human narrator with the only phone, from the lobby to the winner."""

import pytest
from playwright.sync_api import expect

from narrator.table.protocol import access, controls
from narrator.table.protocol.views import own_view
from tests.any_table.laptop import pass_time, said
from tests.any_table.test_real_cards import PLAYERS, shuffled

BEYOND_THE_EDGE = """buttons => buttons
    .filter((button) => button.getBoundingClientRect().right > document.documentElement.clientWidth)
    .map((button) => button.ariaLabel ?? button.textContent)"""


def look(table):
    """The step, the open ask, and what the narrator's page offers."""
    caller = access.Caller([access.narrator(table)], is_host=True, is_narrator=True)
    asking = table.conductor.asking
    return controls.step(table), asking and asking.ask.key, own_view(table, caller), table.is_playing


class Narrating:
    def __init__(self, table, real_cards, players=PLAYERS):
        self.table = table
        table.screen.press("A human narrator", *["Real cards"] * real_cards)
        table.type_names(*players)
        self.phone = table.scan("Zed")
        del table.phones["Zed"]
        table.screen.page.get_by_label("Narrator").select_option(label="Zed")
        expect(self.phone.page.locator(".instruction")).to_contain_text("You are the narrator")
        self.cards = table.laptop.call(shuffled)
        table.screen.start()

    def play_until(self, reached=lambda key: False):
        while True:
            step, key, own, is_playing = self.table.laptop.call(look)
            expect(self.phone.page.locator(".phone:not([data-stale])")).to_have_attribute("data-step", step)
            if not is_playing or reached(key or ""):
                return
            self.act(key, own)

    def act(self, key, own):
        phone, laptop = self.phone, self.table.laptop
        if own.question:
            expect(phone.question).to_have_attribute("data-id", own.question.id)
            if called := key.partition("roll_call/")[2]:
                for name in (name for name, card in self.cards.items() if card == called):
                    phone.tap(phone.choice(name))
                self.press("Confirm")
            else:
                phone.answer()
        elif own.script.can_go_on:
            expect(phone.page.locator(".script p, .instruction").first).to_be_in_viewport()
            phone.page.locator("main").evaluate("main => main.scrollTo(0, main.scrollHeight)")
            self.press("Next")
        elif own.tally and own.tally.stage == "counting":
            phone.enter_tally()
        else:
            laptop.call(pass_time, 5)

    def press(self, label):
        with self.table.once_sent(self.phone, "go_on", "step_back", "answer", "resume"):
            self.phone.press(label)


@pytest.mark.parametrize(("game", "real_cards"), [("werewolf", False), ("werewolf", True), ("mafia", True)])
def test_a_game_is_narrated_and_killed_at_night(sit_down, game, real_cards):
    narrating = Narrating(table := sit_down(game), real_cards)
    phone = narrating.phone
    expect(table.screen.page.locator(".narrated-by")).to_contain_text("Zed is the narrator")
    expect(table.screen.page.locator(".bench")).to_have_count(0)
    if not real_cards:
        narrating.play_until(lambda key: key == "deal/look")
        phone.tap(phone.page.locator("button.choice", has_text="Anna"))
        expect(phone.card).to_be_visible()
        expect(phone.page.locator(".backstage, button.choice")).to_have_count(0)
        phone.slide()

    narrating.play_until(lambda key: key.startswith("night1/"))
    expect(phone.page.locator(".cast li")).to_have_count(len(PLAYERS))
    expect(table.screen.page.locator(".backstage, .question")).to_have_count(0)
    table.kill_and_restart()
    narrating.press("Resume")
    expect(phone.page.locator(".script")).to_contain_text("close your eyes again")

    narrating.play_until(lambda key: key == "day1/talk")
    expect(table.screen.page.locator(".clock")).to_be_visible()
    narrating.press("Step back")
    expect(table.screen.phase).to_have_text("Night 1")
    narrating.play_until()
    roles = table.finish()
    assert roles == narrating.cards or not real_cards
    assert not any(table.laptop.call(said))


def test_a_long_name_pushes_no_button_off_the_narrators_page(sit_down):
    narrating = Narrating(sit_down("werewolf"), real_cards=False, players=[*PLAYERS[1:], "W" * 20])
    phone = narrating.phone

    def is_counting(key):
        assert phone.page.locator("main button").evaluate_all(BEYOND_THE_EDGE) == [], key
        return phone.shows(".tally")

    narrating.play_until(is_counting)
    expect(phone.tally).to_be_visible()

"""The table screen shows that it is spoken to."""

from playwright.sync_api import expect

from narrator.table.protocol.commands import Control, HeardQuestion, HeardSomethingElse, HeardWakeWord
from narrator.words import Line
from tests.live import Captioned


class Helpful(Captioned):
    def help(self):
        return {key: (Line(f"voice.say.{key}", wake="Narrator"), "") for key in ("start", "pause")}


def test_the_screen_lights_up_answers_suggests_and_lets_a_spoken_start_be_cancelled(open_table):
    evening = open_table(bots=5, speed=0, room=Helpful())
    screen, hear = evening.screen, evening.live.runner.hear
    conversation = screen.page.locator(".conversation")
    expect(conversation).to_be_empty()

    hear(HeardWakeWord())
    expect(screen.page.locator(".conversation[data-lit]")).to_contain_text("listening")
    hear(HeardQuestion("goal"))
    expect(conversation).to_contain_text("The village wins")
    hear(HeardSomethingElse())
    expect(conversation.locator("li")).to_have_text(["“Narrator, start the game”"])

    hear(Control("start"))
    expect(screen.page.locator(".banner")).to_contain_text("Werewolf, for 5 players")
    screen.press("Cancel")
    expect(conversation).to_contain_text("not yet")
    evening.live.clock.jump(14)
    expect(conversation).to_be_empty()
    expect(screen.page.locator(".screen")).to_have_attribute("data-stage", "lobby")

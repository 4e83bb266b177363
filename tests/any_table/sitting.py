"""A table in any way of playing, with its pages in Chromium, played as a prompt group would."""

import json
from dataclasses import dataclass

from playwright.sync_api import Error, expect

from narrator.engine.records import replay
from narrator.games import all_games
from narrator.table.protocol.access import Caller
from narrator.table.protocol.feed import BEAT_SECONDS
from narrator.table.protocol.views import own_view, public_view
from tests.any_table.laptop import Laptop, pass_time, skip_lull
from tests.browser.evening import ENDINGS
from tests.browser.pages import Phone, Screen

MIDDLE = "the middle"


@dataclass(frozen=True)
class Moment:
    """As much of the game as decides what the pages offer."""

    stage: str
    step: str
    key: str | None
    """The open ask."""
    secret: bool
    eyes_closed: bool
    tally: str | None
    asked: dict[str, str]
    """The question that waits on each player's phone, and on the `MIDDLE` screen."""
    next_up: str | None
    is_lifted: bool


def look(table):
    view, asking = public_view(table), table.conductor and table.conductor.asking
    callers = {guest.name: Caller([guest], is_host=False) for guest in table.players if guest.key}
    callers |= {MIDDLE: Caller([], is_host=True, is_middle=True)} if view.middle else {}
    own = {name: own_view(table, caller) for name, caller in callers.items()}
    questions = {name: each.question for name, each in own.items() if each.question}
    return Moment(
        view.stage,
        view.step,
        asking and asking.ask.key,
        view.secret,
        view.eyes_closed,
        table.current.tally and table.current.tally.stage.value,
        {name: each.id for name, each in questions.items() if not (each.answered or each.tucked)},
        view.middle and view.middle.next_up and view.middle.next_up.name,
        bool(view.middle and own[MIDDLE].cover.lifted_by),
    )


def record(table):
    return json.dumps(table.conductor.saved.recorder.record), table.conductor.outcome.winner


class Frame(Phone):
    """The laptop while it is the screen in the middle."""

    def __init__(self, screen):
        self._screen, self.name, self.taps, self.answers_given = screen, MIDDLE, 1, 0

    @property
    def page(self):
        page = self._screen.page
        found = page.wait_for_selector("iframe.middle, .screen[data-stage=over]", state="attached")
        return found.content_frame() or page

    def answer(self, prefer=()):
        try:
            return super().answer(prefer)
        except (Error, AssertionError):
            if self._screen.is_over():  # the answer that ends a game takes the frame away
                return True
            raise


class Sitting:
    def __init__(self, browser, folder, game):
        self.browser = browser
        self.laptop = Laptop(folder, game)
        self.screen = Screen(browser, self.laptop.screen_url)
        self.middle = Frame(self.screen)
        self.phones = {}
        self.devices = [self.screen]
        self.choose = lambda moment, name: ENDINGS
        """The choices that whoever is asked will take first."""

    # Before the game

    def type_names(self, *names):
        seated = self.screen.names.count()
        self.screen.page.locator(".names input").fill(", ".join(names))
        self.screen.page.keyboard.press("Enter")
        expect(self.screen.names).to_have_count(seated + len(names))

    def scan(self, name):
        self.devices.append(phone := Phone(self.browser, self.laptop.join_url))
        self.phones[name] = phone.join(name)
        expect(self.screen.page.get_by_text(name, exact=True).last).to_be_attached()
        return phone

    # During it

    @property
    def moment(self):
        return self.laptop.call(look)

    def play_until(self, reached):
        """Do whatever is asked, and skip the waits between. `reached` sees each new moment."""
        while not reached(moment := self.catch_up()):
            assert moment.stage == "playing", "the game ended too soon"
            if not self.act(moment):
                self.laptop.call(skip_lull, look, moment)
        return moment

    def act(self, moment):
        """Do one thing that a page offers, and say whether there was any."""
        if name := next(iter(moment.asked), None):
            device = self.middle if name == MIDDLE else self.phones[name]
            if device.is_asleep() and not device.shows(".question"):
                device.slide()
            expect(device.question).to_have_attribute("data-id", moment.asked[name])
            device.answer(self.choose(moment, name))
        elif moment.tally == "counting":
            self.screen.enter_tally(self.laptop.call(_hands_for_a_motion))
        elif not moment.is_lifted and (moment.next_up or self._is_called(moment)):
            self.lift(moment)
        else:
            return False
        return True

    def lift(self, moment):
        with self.once_sent(self.middle):
            self.middle.slide() if moment.eyes_closed else self.middle.press(f"I am {moment.next_up}")

    def catch_up(self):
        """Wait until every page shows the present moment."""
        if self.moment.secret:  # the pages are then only updated on a beat
            self.laptop.call(pass_time, BEAT_SECONDS)
        moment = self.moment
        expect(self.screen.page.locator(f".screen[data-stage={moment.stage}]")).to_be_visible()
        if moment.tally:
            expect(self.screen.tally).to_have_attribute("data-stage", moment.tally)
        has_middle = moment.stage == "playing" and self.laptop.call(_has_middle)
        for device in (*self.phones.values(), *[self.middle] * has_middle):
            expect(device.page.locator(".phone")).to_have_attribute("data-step", moment.step)
        return moment

    def kill_and_restart(self):
        self.laptop.kill()
        expect(self.screen.page.locator(".out-of-touch")).to_be_visible()
        self.laptop.start()
        expect(self.screen.page.locator(".banner")).to_contain_text("unfinished")

    def resume(self):
        with self.once_sent(self.screen):
            self.screen.tap(self.screen.page.get_by_role("button", name="Resume"))

    def finish(self):
        """Play to the end, see that the record replays to the same winner, and return its roles by name."""
        self.play_until(lambda moment: moment.stage == "over")
        written, winner = self.laptop.call(record)
        assert replay(json.loads(written), all_games())["winner"] == winner
        return {each["name"]: each.get("role") for each in json.loads(written)["players"]}

    def close(self):
        """Put everything away, and return the errors that the consoles logged."""
        for device in self.devices:
            device.close()
        self.laptop.kill()
        return [error for device in self.devices for error in device.errors]

    def _is_called(self, moment):
        return moment.secret and moment.eyes_closed and self.laptop.call(_is_a_call)

    def once_sent(self, device, *commands):
        """Waits for the reply to one of these commands, or to any."""

        def is_it(response):
            is_command = response.url.endswith("/api/act")
            return is_command and (not commands or response.request.post_data_json["do"] in commands)

        page = self.screen.page if isinstance(device, Frame) else device.page
        return page.expect_response(is_it)


def _hands_for_a_motion(table):
    tally = table.current.tally.tally
    return {"In favour": tally.votes // 2 + 1} if list(tally.candidates) == [True] else None


def _has_middle(table):
    return table.current.way.middle


def _is_a_call(table):
    return table.conductor.middle.use.name == "CALLED"

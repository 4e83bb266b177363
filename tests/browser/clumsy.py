"""A whole game by players who tap blind, tap twice and tap late, over a slow link, as a seed decides.

Every tap is a touch or a click at a point of the screen, and is either meant or a slip. What the pages
then send and show, and what the journal holds, must follow from the meant ones alone.
"""

import random
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import msgspec
from playwright.sync_api import expect

from narrator.table.protocol.commands import Control
from narrator.table.protocol.views import screen_view
from tests.browser.evening import Moment, shared_view
from tests.browser.pages import PATIENCE_MS, Phone

IN_THE_PAGE = Path(__file__).with_suffix(".js")
LAGS_MS = (0, 20, 60, 150)
GAPS_MS = (30, 100, 200)
"""Between the two taps of a double tap."""
SECOND_LOOK_MS = 500
"""Longer than a browser takes two taps for a double one."""
SMEAR_PX = 30
TAPS_INTO_OWN_CALL = 15
PHONE_AIMS = ".question .confirm:enabled, .question .choice:enabled, .tucked button"
SCREEN_AIMS = "footer button:enabled:is([aria-keyshortcuts=S], [aria-keyshortcuts=M], [aria-keyshortcuts=V])"
"""Skip, More time and Vote now, which each belong to one step."""

BEHIND = """([now, asked]) => {
    const { view } = watch;
    const old = ["step", "stage", "caption", "paused"].filter((field) => view?.[field] !== now[field]);
    // Two who share a phone may be asked the same, so the id alone does not say whose question it shows.
    const isShown = (name) => view?.me.name === name && view.question?.id === asked[name];
    const names = Object.keys(asked);
    if (names.length && !view?.covered && !names.some(isShown)) old.push("question");
    return old.map((field) => `${field}: ${JSON.stringify(view?.[field])}`);
}"""
CENTRES = """controls => controls
    .map((control) => control.getBoundingClientRect())
    .map(({ x, y, width, height }) => [x + width / 2, y + height / 2])
    .filter(([x, y]) => y > 0 && y < innerHeight)"""


class Hand:
    """One person's finger on a phone, or on the laptop's trackpad."""

    def __init__(self, device, rng):
        self.device, self.page, self._rng = device, device.page, rng
        self.slips = Counter()
        self._looks = 0
        device.be_human()
        self.page.emulate_media(reduced_motion="reduce")
        self.page.add_init_script(f"{{ {IN_THE_PAGE.read_text(encoding='utf-8')} }}")
        self.page.reload()
        self._devtools = device.context.new_cdp_session(self.page)

    @property
    def view(self):
        return self.page.evaluate("watch.view")

    def press(self, control, *sends):
        """Mean to tap once, and tap twice. If the control stirred just then, look and try again."""
        self.page.evaluate("ms => watch.lagMs = ms", self._rng.choice(LAGS_MS))
        gap = self._rng.choice(GAPS_MS)
        with self.sending(sends, f"a double tap on {control}"):
            while not self._tap_twice(control.evaluate("control => watch.aim(control)"), gap):
                self.page.wait_for_timeout(SECOND_LOOK_MS)
        self.slips["double"] += 1

    def tap_blind(self, times):
        if not self.page.evaluate("watch.view.eyes_closed && (watch.slip(), true)"):
            return
        size = self.page.viewport_size
        with self.sending((), "blind taps"):
            for _ in range(times):
                x, y = self._rng.uniform(0, size["width"]), self._rng.uniform(0, size["height"])
                self._stroke((x, y), self._rng.choice([0, 0, 0, SMEAR_PX]))
                self.page.wait_for_timeout(min(GAPS_MS))
        assert not self.device.shows("dialog"), "A blind tap opened a sheet"
        self.slips["blind"] += times

    def aim_late(self):
        """A control that is about to be tapped just too late, while the link keeps the page from knowing."""
        aims = self.page.locator(PHONE_AIMS if isinstance(self.device, Phone) else SCREEN_AIMS)
        if not (points := aims.evaluate_all(CENTRES)):
            return None
        self.page.evaluate("watch.hold()")
        return self._rng.choice(points)

    def tap_as_the_page_turns(self, point, step):
        with self.sending((), f"a late tap at {point}"):
            self.page.evaluate("watch.slip(), watch.release()")
            self.page.wait_for_function("step => watch.view.step !== step", arg=step)
            self._tap(point)
        assert not self.device.shows("dialog"), "A late tap opened a sheet"
        self.slips["late"] += 1

    def tap_on_the_old_page(self, point):
        """The page cannot know better, so it is for the table to take no notice."""
        self._tap(point)
        self.page.evaluate("watch.settle()")
        self.slips["stale"] += 1

    def slide(self, *sends):
        """Open one's eyes, and drag the night's slide from end to end."""
        track = self.page.locator(".slide").bounding_box()
        with self.sending(sends, "a slide"):
            self._stroke((track["x"] + 20, track["y"] + track["height"] / 2), track["width"] - 40)

    def read_card(self):
        self._looks += 1
        with self.sending((), "a look at the card"):
            self.device.read_card()

    @contextmanager
    def sending(self, meant, what):
        """Check that the page sends only what was meant, and shows a card only when asked to."""
        yield
        sent, cards = self.page.evaluate("async () => [await watch.settle(), watch.cards]")
        assert [name for name in sent if name != "tap"] == list(meant), f"{sent} sent by {what}"
        assert cards == self._looks, f"A card showed after {what}"

    def _tap_twice(self, point, gap_ms):
        if not point:
            return False
        self._tap(point)
        self.page.wait_for_timeout(gap_ms)
        self._tap(point)
        return self.page.evaluate("watch.hit")

    def _tap(self, point):
        if isinstance(self.device, Phone):
            self._stroke(point)
        else:
            self.page.mouse.click(*point)

    def _stroke(self, point, rightwards=0):
        x, y = point
        moves = [("touchMove", x + rightwards * part) for part in (0.3, 0.6, 1) if rightwards]
        for kind, at in [("touchStart", x), *moves]:
            self._devtools.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": at, "y": y}]}
            )
        self._devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


class Clumsy:
    def __init__(self, evening, phones, seed):
        """`phones` has the names of the guests on each phone. The first guest is the host."""
        self.meant = {}
        """The choices that each guest meant, by their seat and the question's step and name."""
        self._evening, self._rng = evening, random.Random(seed)
        self._hands = {}
        for owner, *friends in phones:
            (phone,) = evening.seat(owner)
            for friend in friends:
                phone.share_with(friend)
                expect(phone.me).to_contain_text(friend)
            self._hands |= dict.fromkeys([owner, *friends], self._hand(phone))
        self._host = self._hand(evening.screen)
        self._everyone = [*dict.fromkeys(self._hands.values()), self._host]
        self._seats = {seat["name"]: seat["number"] - 1 for seat in self._view()["seats"] if not seat["bot"]}
        evening.arrange("host", guest=evening.guest(phones[0][0]))
        self._has_fiddled = self._has_interrupted = False

    @property
    def slips(self):
        """How many there were of each kind."""
        return sum((hand.slips for hand in self._everyone), Counter())

    def play(self):
        self._host.press(self._host.page.locator(".start"), "start")
        moment = self._catch_up()
        while moment.stage != "over":
            self._take_a_turn(moment)
            moment = self._catch_up()

    def play_again(self):
        self._host.press(self._host.device.button("Play again"), "rematch")
        return self._view()

    def journaled(self):
        """Like `meant`. A guest's question that has two answers in the journal fails."""
        answers = [
            ((int(seat), f"{entry.key}/{name}"), _chosen(entry.value["picks"]))
            for entry in self._journal()
            if entry.kind == "answer"
            for name, seat in [entry.value["question"].split("@")]
            if int(seat) in self._seats.values()
        ]
        assert len(dict(answers)) == len(answers), answers
        return dict(answers)

    def _hand(self, device):
        return Hand(device, random.Random(self._rng.random()))

    def _take_a_turn(self, moment):
        view = self._view()
        due = [name for name, asked in moment.asked.items() if self._key(name, asked) not in self.meant]
        talking = "vote" in view["controls"]
        if view["eyes_closed"]:
            self._sleep_on(view, due)
        elif (talking or moment.tucked) and not self._has_fiddled:
            self._fiddle()
        elif moment.tucked and not self._has_interrupted:
            self._interrupt()
        elif moment.tally == "counting":
            self._count()
        elif due and not talking:
            with self._late_taps(view, but=self._hands[due[0]]):
                self._answer(due[0], moment.asked[due[0]])
        else:
            with self._late_taps(view):
                self._let_it_end(moment, is_speech="skip" in view["controls"] and not talking)

    def _sleep_on(self, view, due):
        for seat in view["seats"]:
            if not seat["bot"] and not seat["out"]:
                self._hands[seat["name"]].tap_blind(TAPS_INTO_OWN_CALL if seat["name"] in due else 2)
        for name in due:
            self._answer(name, self._hands[name].view["question"]["id"])
        self._evening.live.clock.jump(1)

    def _answer(self, name, asked):
        hand, page = self._hands[name], self._hands[name].page
        if hand.view["covered"]:
            hand.press(page.get_by_role("button", name=f"I am {name}"), "hold")
            self._evening.beat()
        page.wait_for_function("asked => watch.view.question?.id === asked", arg=asked)
        view = hand.view
        question, picks = view["question"], view["question"]["picks"]
        self.meant[self._key(name, asked)] = chosen = {}
        if hand.device.shows("[data-asleep] .slide"):
            is_only_read = hand.device.shows(".question") and not picks
            hand.slide(*["answer"] * is_only_read)
            if is_only_read:
                return
        if asked.endswith("/ready"):
            hand.read_card()
        for pick in (pick for pick in picks if not pick["filler"]):
            tiles = page.locator(".pick").nth(picks.index(pick))
            for choice in self._rng.sample(pick["choices"], pick["least"] or int(pick is picks[0])):
                hand.press(_tile(page, tiles, choice), "draft")
                chosen.setdefault(pick["field"], set()).add(choice["value"])
        # In a night that only the clock ends, a tick counts without its Confirm.
        may_forget = chosen and question["changeable"] and not (view["eyes_closed"] or view["passing"])
        if not (may_forget and self._rng.random() < 0.5):
            hand.press(page.locator(".question .confirm"), "answer")

    def _interrupt(self):
        """Take the first of the things that may be done at any time, such as accusing someone."""
        self._has_interrupted = True
        name, hand = next(iter(self._hands.items()))
        question = hand.view["question"]
        pick = question["picks"][0]
        choice = self._rng.choice(pick["choices"])
        hand.press(hand.device.button(pick["label"]))
        hand.press(_tile(hand.page, hand.device.question, choice))
        hand.press(hand.page.locator(".question .confirm"), "answer")
        self.meant[self._key(name, question["id"])] = {pick["field"]: {choice["value"]}}

    def _fiddle(self):
        """The host tries the buttons that leave a game as it is, on the laptop and on their phone."""
        self._has_fiddled = True
        laptop, phone = self._host, self._everyone[0]
        for label, command in [("More time", "more_time"), ("Pause", "pause"), ("Resume", "resume")]:
            laptop.press(laptop.device.button(label), command)
        for hand, drawer in [(laptop, "More"), (phone, "Host")]:
            for label, sheets in [(drawer, 1), ("End the game", 2), ("Cancel", 1), ("Close", 0)]:
                hand.press(hand.device.button(label))
                expect(hand.page.locator("dialog")).to_have_count(sheets)

    def _count(self):
        """Plus is there to be tapped quickly, so it alone is tapped once."""
        host, tally = self._host, self._view()["tally"]
        row = self._rng.choice(tally["rows"])
        with host.sending(["add_vote"], "a vote"):
            host.device.press(f"One more for {row['label']}")
        host.press(host.device.button("That\u2019s all"), "counted")
        host.press(host.device.button("Yes, that\u2019s right"), "confirm")

    def _let_it_end(self, moment, is_speech):
        if is_speech:
            self._evening.live.runner.hear(Control("skip"))
        while self._moment() == moment:
            self._evening.live.clock.jump(1)
            self._host.page.wait_for_timeout(5)

    @contextmanager
    def _late_taps(self, view, but=None):
        """Fingers are on their way to controls, and land only if the step has ended by then."""
        aims = {hand: point for hand in self._everyone if hand is not but and (point := hand.aim_late())}
        yield
        for hand, point in aims.items():
            now = self._view()
            has_ended = now["step"] != view["step"] and not now["eyes_closed"]
            if has_ended and hand.slips["late"] <= hand.slips["stale"]:
                hand.tap_as_the_page_turns(point, view["step"])
            elif has_ended:
                before = self._decided()
                hand.tap_on_the_old_page(point)
                assert self._decided() == before, "A tap on a page from an earlier step took effect"
            hand.page.evaluate("watch.release()")

    def _decided(self):
        """What a late tap could change, and a narrator who speaks on meanwhile does not."""
        skipped = self._evening.live.runner.call(lambda table: set(table.conductor.skipped))
        return skipped, [entry for entry in self._journal() if entry.kind in ("answer", "close")]

    def _catch_up(self):
        """Wait until every page has the present view, which a speaking narrator may meanwhile change."""
        sent, deadline = None, time.monotonic() + PATIENCE_MS / 1000
        while True:
            view, moment = self._view(), self._moment()
            if moment.secret and moment != sent:  # only once, since a beat takes from the step's time
                sent = moment
                self._evening.beat()
                continue
            behind = [
                hand.page.evaluate(BEHIND, [view, self._asked(hand, moment)]) for hand in self._everyone
            ]
            if not any(behind):
                return moment
            assert time.monotonic() < deadline, f"At {moment}, the pages still have {behind}"
            self._host.page.wait_for_timeout(30)

    def _asked(self, hand, moment):
        return {name: asked for name, asked in moment.asked.items() if self._hands[name] is hand}

    def _key(self, name, asked):
        """A question's id is its game, the undos so far, its step and its name."""
        return self._seats[name], asked.split("/", 2)[2]

    def _moment(self):
        return self._evening.live.runner.call(Moment.of)

    def _view(self):
        return self._evening.live.runner.call(
            lambda table: shared_view(table) | msgspec.to_builtins(screen_view(table))
        )

    def _journal(self):
        return self._evening.live.runner.call(lambda table: table.conductor.saved.journal.entries())


def _tile(page, among, choice):
    return among.locator(".choice").filter(has=page.get_by_text(choice["label"], exact=True))


def _chosen(picks):
    return {field: set(values) for field, values in picks.items() if values}

"""A table with no server and no threads. Guests act only through what their views offer."""

import json
import random
from concurrent.futures import Future
from contextlib import suppress

from msgspec import to_builtins

from narrator.game import Deal
from narrator.games import all_games
from narrator.refusal import UnknownToken
from narrator.script import Until
from narrator.table.protocol import access, commands, requests, spoken
from narrator.table.protocol.views import own_view, public_view, screen_view
from narrator.table.room import Room, SoundStatus
from narrator.table.seating.network import Invitation
from narrator.table.storage.store import Store
from narrator.table.table import Table

NAMES = """
    Ada Ben Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Max Nan Oz Pia Quin Ray Sue Tom
    Uma Vic Wes Xan Yul Zia Abe Bea Col Dot
""".split()  # noqa: SIM905


class Transcript(Room):
    """Notes what is said. Each line is over at once, unless `slow`: then it lasts until `finish`."""

    can_speak = True

    def __init__(self, *, can_hear=False, slow=False):
        self.lines = []
        self.sounds = []
        self.cut_short = []
        self.can_hear = can_hear
        self.slow = slow
        self.mid_phrase = False
        self._speaking = None

    def say(self, text, sound=None):
        assert self._speaking is None or self._speaking.done(), "two voices at once"
        self.lines.append(text)
        self.sounds += [sound] if sound else []
        self._speaking = Future()
        if not self.slow:
            self.finish()
        return self._speaking

    def finish(self):
        if self._speaking and not self._speaking.done():
            self._speaking.set_result(True)

    def hush(self):
        if self._speaking and not self._speaking.done():
            self.cut_short.append(self.lines[-1])
            self.finish()

    def status(self):
        return SoundStatus(state="listening" if self.can_hear else "off", mid_phrase=self.mid_phrase)


class Party:
    def __init__(
        self, folder, players=0, *, game="werewolf", seed=0, room=None, bots=0, games=None, **options
    ):
        self.folder = folder
        self.games = games or all_games()
        self.room = room or Transcript()
        self.rng = random.Random(seed)
        self.open(seed)
        self.table.lay(game, bots)
        self.tokens = {}
        for name in NAMES[:players]:
            self.join(name)
        for name, value in options.items():
            self.host("option", name=name, value=value)

    def open(self, seed=99):
        invitation = Invitation(8642, ["table.test"])
        self.table = Table(Store(self.folder), self.games, self.room, invitation, random.Random(seed))

    def restart(self):
        self.close()
        self.open()

    def close(self):
        self.table.close()

    # What people do

    def join(self, name, ticket=None, **claim):
        ticket = ticket or f"the ticket on the phone of {name}"
        self.tokens[name] = access.join(self.table, self.table.evening.code, name, ticket, **claim)
        return self.tokens[name]

    def send(self, token, do, /, **fields):
        requests.handle(self.table, token, commands.parse(json.dumps({"do": do, **fields}).encode()))
        self.table.tick(0)

    def host(self, do, /, **fields):
        self.send(self.table.store.host_key, do, **fields)

    def tap(self, who, do, /, **fields):
        self.send(self.tokens[who], do, **fields)

    def shout(self, command):
        spoken.hear(self.table, commands.Control(command) if isinstance(command, str) else command)
        self.table.tick(0)

    def answer(self, who, /, *labels, do="answer", **by_field):
        """Choose by what the buttons say: `answer("Ada", "Ben")`, or `answer("Ada", heal="Ben")`."""
        question = self.phone(who)["question"]
        wanted = {field: [label] for field, label in by_field.items()}
        if labels:
            wanted[question["picks"][0]["field"]] = labels
        values = {
            pick["field"]: {c["label"]: c["value"] for c in pick["choices"]} for pick in question["picks"]
        }
        picks = {field: [values[field][label] for label in labels] for field, labels in wanted.items()}
        self.tap(who, do, question=question["id"], picks=picks)

    def hand_over(self, name, to):
        """Move a seat to a new phone, whose token is then kept under `to`."""
        self.host("hand_over", guest=self.guest(name))
        self.join("New phone")
        self.wait(10)
        self.tap("New phone", "claim_seat")
        del self.tokens[name]
        self.tokens[to] = self.tokens.pop("New phone")

    def start(self, *roles, spare=(), **face_up):
        """Deal, or with `roles` deal exactly those in seat order."""
        if roles:
            deal, game = Deal(roles, spare, **face_up), self.table.lobby.game
            rigged = type(game.__name__, (self.games[game.name],), {"deal": classmethod(lambda *_: deal)})
            self.table.current.games = self.games = {**self.games, game.name: rigged}
            if game.cards:
                self.host("deck", deck=dict(deal.deck))
        self.host("start")
        return self

    # What they see

    def public(self):
        return to_builtins(public_view(self.table))

    def screen(self):
        return self.public() | to_builtins(screen_view(self.table))

    def phone(self, name):
        return to_builtins(own_view(self.table, access.identify(self.table, self.tokens[name])))

    def guest(self, name):
        return self.phone(name)["me"]["guest"]

    def out(self):
        return [seat["name"] for seat in self.public()["seats"] if seat["out"]]

    @property
    def paused(self):
        return self.table.paused

    @property
    def key(self):
        """The open ask."""
        live = self.table.conductor
        return live.asking.ask.key if live and live.asking else None

    # Time

    def wait(self, seconds, step=0.25):
        for _ in range(round(seconds / step)):
            self.table.tick(step)

    def tick(self):
        """A second passes, or more of a long clock."""
        turn = self.table.conductor.asking
        self.table.tick(
            max(1, turn.countdown.left // 4)
            if turn and turn.countdown and turn.ask.until is not Until.ALL
            else 1
        )

    def play_until(self, key=None, choose=None):
        """Play on to an ask, or to the end. Guests tap Ready and Done; `choose` makes their choices."""
        for _ in range(20_000):
            if key and self.key == key and self.table.narration.is_quiet:
                return self
            if not self.table.is_playing:
                assert key is None, f"the game ended before {key}"
                return self
            if self.key and self.key != key:
                self.answer_all(choose)
            if self.key != key or not key or not self.table.narration.is_quiet:
                self.tick()
        raise AssertionError(f"stuck at {self.key}")

    def answer_all(self, choose, share=1):
        key = self.key
        for name, token in self.tokens.items():
            if self.key != key or self.rng.random() >= share:
                continue
            with suppress(UnknownToken):  # they have gone home
                phone = self.phone(name)
                if wanted := next((each for each in phone["sharing"] if each["wanted"]), None):
                    self.send(token, "hold", guest=wanted["guest"])
                    phone = self.phone(name)
                if phone["floor"] and choose == self.at_random and self.take_the_floor(token, phone["floor"]):
                    continue
                question = phone["question"]
                if question and (not question["answered"] or "pick the same" in phone["instruction"]):
                    picks = (choose or passing)(question) if question["picks"] else {}
                    if picks is not None:
                        self.send(token, "answer", question=question["id"], picks=picks)

    def take_the_floor(self, token, floor):
        if floor["may_second"]:
            self.send(token, "second", yes=True)
        elif floor["suspects"] and not floor["waiting"] and self.rng.random() < 0.3:
            self.send(token, "accuse", by=floor["accusers"][0], against=self.rng.choice(floor["suspects"]))
        return floor["may_second"]

    def at_random(self, question):
        return at_random(question, self.rng)


def at_random(question, rng):
    """A legal answer, from the view alone. The pack follows whoever picked first."""
    picks = [rng.choice(question["picks"])] if question["tucked"] else question["picks"]
    if question["tucked"] and rng.random() > 0.01:
        return None
    chosen = {}
    for pick in picks:
        values = [choice["value"] for choice in pick["choices"]]
        followed = [choice["value"] for choice in pick["choices"] if choice["picked_by"]]
        count = rng.randint(max(pick["least"], question["tucked"]), min(pick["most"], len(values)))
        chosen[pick["field"]] = followed[:1] or rng.sample(values, count)
    return chosen


def passing(question):
    """Pass where that is allowed, and otherwise take the last choices."""
    if question["tucked"]:
        return None
    return {
        pick["field"]: [choice["value"] for choice in pick["choices"][::-1][: pick["least"]]]
        for pick in question["picks"]
    }

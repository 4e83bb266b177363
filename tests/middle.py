"""The screen in the middle of a `Party`, used only through what its view offers."""

from msgspec import to_builtins

from narrator.table.protocol.views.middle import middle_view
from tests.party import NAMES, passing


class Middle:
    def __init__(self, party, players=0, phones=0):
        """Seats so many more, or takes the table as it is. The first `phones` of them bring a phone."""
        self.party = party
        if not players:
            return
        party.host("way", name="middle", on=True)
        for name in NAMES[:phones]:
            party.join(name)
        party.host("add_players", names=", ".join(NAMES[phones:players]))

    @property
    def token(self):
        return f"middle:{self.party.table.store.host_key}"

    @property
    def own(self):
        return to_builtins(middle_view(self.party.table))

    @property
    def is_covered(self):
        own = self.own
        return not (own["cover"]["lifted_by"] or own["card"] or own["question"])

    @property
    def next_up(self):
        guest = self.party.public()["middle"]["next_up"]
        return guest and guest["name"]

    def tap(self, do, /, **fields):
        self.party.send(self.token, do, **fields)

    def lift(self, name=None):
        """With no name, as whoever has been called."""
        guest = next((each.id for each in self.party.table.players if each.name == name), None)
        self.tap("uncover", page="this page", guest=guest)
        return self.own

    def answer(self, *labels):
        question = self.own["question"]
        picks = {
            pick["field"]: [each["value"] for each in pick["choices"] if each["label"] in labels]
            for pick in question["picks"]
        }
        self.tap("answer", question=question["id"], picks=picks)

    def play_until(self, key=None, choose=passing):
        """Play on to an ask, or to the end. Phones and the middle screen make their choices by `choose`."""
        party = self.party
        for _ in range(20_000):
            if not party.table.is_playing:
                assert key is None, f"the game ended before {key}"
                return self
            if key and party.key == key and party.table.narration.is_quiet:
                return self
            if party.key and party.key != key:
                self.take_part(choose)
            if not key or party.key != key or not party.table.narration.is_quiet:
                party.tick()
        raise AssertionError(f"stuck at {party.key}")

    def take_part(self, choose=passing):
        party, middle, key = self.party, self.party.table.conductor.middle, self.party.key
        if party.table.current.tally:
            count_hands(self, party.rng)
            return
        asking = party.table.conductor.asking
        if asking.ask.skippable and asking.ask.seconds is None and party.rng.random() < 0.1:
            self.tap("vote" if "vote" in self.own["controls"] else "skip")  # no clock will end this talk
            return
        if not middle.opening and (middle.next_up or middle.use.name == "CALLED"):
            self.lift(self.next_up)
        if (question := self.own["question"]) and not question["answered"]:
            self.tap("answer", question=question["id"], picks=choose(question))
        if party.key == key:
            party.answer_all(choose)


def count_hands(page, rng):
    view = page.own["tally"]
    if view["stage"] == "counting":
        count = max(1, view["votes"] - rng.randrange(2))
        page.tap("count", choice=rng.choice(view["rows"])["choice"], count=count)
        if page.own["tally"]["stage"] == "counting":
            page.tap("counted")
    elif view["stage"] == "confirming":
        page.tap("confirm", yes=True)

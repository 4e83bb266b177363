"""The human narrator of a `Party`, who acts only through what their page offers."""

from tests.middle import count_hands
from tests.party import NAMES, passing

NARRATOR = "Zed"


class Narrator:
    def __init__(self, party, players=0, phones=0):
        """Seats so many, or takes the table as it is. The first `phones` of them bring a phone."""
        self.party = party
        self.cards = ()
        """What the players hold, with real cards."""
        self.read_out = []
        if not players:
            return
        party.host("way", name="human", on=True)
        for name in NAMES[:phones]:
            party.join(name)
        if players > phones:
            party.host("add_players", names=", ".join(NAMES[phones:players]))
        party.join(NARRATOR)
        party.host("narrator", guest=party.guest(NARRATOR))

    @property
    def own(self):
        return self.party.phone(NARRATOR)

    @property
    def script(self):
        return self.own["script"]

    def tap(self, do, /, **fields):
        self.party.tap(NARRATOR, do, **fields)

    def enter(self, *labels, **by_field):
        self.party.answer(NARRATOR, *labels, **by_field)

    def play_until(self, key=None, choose=passing):
        """Play on to an ask, or to the end. Time passes only where a count or the laptop's voice needs it."""
        party = self.party
        for _ in range(5000):
            if key and party.key == key:
                return self
            if not party.table.is_playing:
                assert key is None, f"the game ended before {key}"
                return self
            self.take_part(choose)
        raise AssertionError(f"stuck at {party.key}")

    def take_part(self, choose=passing):
        own = self.own
        self.read_out += [line for line in own["script"]["lines"] if line not in self.read_out[-3:]]
        if question := own["question"]:
            self.tap("answer", question=question["id"], picks=self._claim(question) or choose(question))
        elif own["script"]["can_go_on"]:
            self.tap("go_on")
        else:
            if own["tally"]:
                count_hands(self, self.party.rng)
            self.party.tick()

    def _claim(self, question):
        called = self.party.key.partition("roll_call/")[2]
        if called == "each":
            return {"card": [self.cards[int(question["id"].rpartition("@")[2])]]}
        return called and {"targets": [seat for seat, card in enumerate(self.cards) if card == called]}

"""A sealed game in this process, whose guests each hold a phone that runs under Node."""

import json

from narrator.games.resistance.roles import Side

AVALON = {"merlin": 1, "percival": 1, "resistance": 1, "assassin": 1, "morgana": 1}


class SealedTable:
    """Seat 1 leads first. By default teams start at the top, all approve, and all tap Success."""

    def __init__(self, party, phones):
        self.party = party
        self.phones = phones
        self.names = list(party.tokens)
        self.order = list(self.names)
        """Who answers first when several are asked."""
        self.asleep = set()
        self.team = []
        """Whom a leader picks, and the assassin shoots, before the others."""
        self.rejecting = set()
        self.failing = set()
        self.traffic = []
        """Every view and command that has crossed the network, as text."""
        self.reply = None
        """What the page was told of the last tap."""

    def alter(self, name, cheat):
        """A cheat answers last, having read what the others sent."""
        self.phones.call(name, "alter", cheat=cheat)
        self.phones.call(name, "reload")
        self.order.sort(key=name.__eq__)
        return self

    # One phone

    def show(self, name, *labels, tab=0, view=None, do="answer", device=None):
        """What the page draws, and what it would send. With `labels`, those buttons are tapped."""
        match, view = self.party.table.conductor.saved, view or self.party.public() | self.party.phone(name)
        tap = None
        if labels:
            [pick] = view["question"]["picks"]
            values = [
                choice["value"] for label in labels for choice in pick["choices"] if choice["label"] == label
            ]
            tap = {"do": do, "question": view["question"]["id"], "picks": {pick["field"]: values}}
        unreleased = [answer.one("parcel") for answer in match.answers.values()]
        shown = self.phones.call(
            device or name,
            "show",
            view=view,
            tab=tab,
            tap=tap,
            relayed=match.game.relayed,
            unreleased=unreleased,
        )
        self.traffic += [json.dumps(view), *map(json.dumps, shown["sent"])]
        self.reply = shown.get("reply")
        return shown["view"], shown["sent"]

    def page(self, name):
        return self.show(name)[0]

    def act(self, name, *labels):
        for command in self.show(name, *labels)[1]:
            self.deliver(name, command)

    def deliver(self, name, command):
        self.party.tap(name, "answer", question=command["question"], picks=command["picks"])

    def secrets(self, name):
        return self.phones.call(name, "secrets")

    # The whole table

    def role(self, name):
        return self.transcript.terms.deck[self.secrets(name)["hand"]]

    def holder(self, role):
        return next(name for name in self.names if self.role(name) == role)

    @property
    def spies(self):
        return [name for name in self.names if self.role(name).side is Side.SPIES]

    @property
    def loyal(self):
        return [name for name in self.names if self.role(name).side is Side.RESISTANCE]

    @property
    def transcript(self):
        return self.party.table.conductor.saved.game.dealer.transcript

    @property
    def outcome(self):
        return self.party.public()["outcome"]

    def awaited(self):
        return [seat["name"] for seat in self.party.public()["seats"] if seat["awaited"]]

    def play_until(self, key=None):
        """Play on to an ask, or as far as the game will go."""
        party, idle = self.party, 0
        while party.table.is_playing and (key is None or party.key != key) and idle < 200:
            party.table.tick(1 if party.table.narration.is_quiet else party.table.narration.rest_left)
            before = party.key, self.awaited()
            if party.key != key:
                self._answer_all()
            idle = 0 if (party.key, self.awaited()) != before else idle + 1 + 50 * bool(before[1])
        assert key is None or party.key == key, f"stopped at {party.key}, before {key}"
        return self

    def _answer_all(self):
        key, awaited = self.party.key, self.awaited()
        for name in self.order:
            if self.party.key == key and name in awaited and name not in self.asleep:
                question = self.party.phone(name)["question"]
                if question["parcel"]:
                    self.act(name, *self._labels(name, question))
                else:
                    self.party.answer(name)

    def _labels(self, name, question):
        match question["picks"]:
            case [{"field": "votes"}]:
                return ["Reject" if name in self.rejecting else "Approve"]
            case [{"field": "cards"}]:
                return ["Fail" if name in self.failing else "Success"]
            case [{"least": count, "choices": choices}]:
                offered = [choice["label"] for choice in choices]
                return [name for name in dict.fromkeys([*self.team, *offered]) if name in offered][:count]
        return []

"""Every game, and every role, on one screen in the middle."""

import json
import random
import re

import pytest

from narrator.engine.records import replay
from narrator.refusal import Refusal
from narrator.table.play.middle import MiddleScreen, Use
from narrator.table.storage.archive import Archive
from tests.conformance.onlooker import Onlooker, ways_of_telling_apart
from tests.conformance.setups import GAMES, decks_with_every_card, lay, phones_only, random_setup
from tests.conformance.twins import make_twins
from tests.middle import Middle
from tests.party import NAMES

NIGHTS = [{"night": "called"}, {"night": "quick"}]
PRIVATE = ("me", "instruction", "card", "reading", "question")


def play_out(middle):
    table = middle.party
    middle.play_until(choose=table.at_random)
    saved = table.table.conductor.saved
    result = replay(json.loads(json.dumps(Archive(table.folder, GAMES).record(saved.name))), GAMES)
    assert result["winner"] == saved.stepper.outcome.winner
    return saved


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "players", "options"),
    [("werewolf", 14, {"night": "called"}), ("resistance", 10, {"lady": True})],
    ids=str,
)
def test_every_card_is_played_and_the_record_replays(party, name, players, options):
    for setup in decks_with_every_card(GAMES[name], players, **options):
        middle = Middle(party(game=name), players)
        lay(middle.party, setup).start()
        play_out(middle)


@pytest.mark.parametrize(
    ("name", "options", "roles"),
    [
        ("werewolf", {"verdict": "trial"}, 4),
        ("mafia", {"preset": "family"}, 6),
        ("mafia", {"preset": "family", "night": "quick"}, 6),
        ("resistance", {}, 2),
        ("spyfall", {"rounds": 1}, 0),
    ],
    ids=str,
)
def test_each_game_is_played_with_no_word_of_a_phone(party, name, options, roles):
    middle = Middle(party(game=name, **options), 7)
    middle.party.start()
    assert len(play_out(middle).dealt.deal.deck) >= roles
    assert [line for line in middle.party.room.lines if re.search(r"\bphone", line, re.IGNORECASE)] == []


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", GAMES)
def test_any_house_rules_can_be_played_whoever_has_a_phone(party, name, seed):
    rng = random.Random(seed)
    players = rng.choice(GAMES[name].players[:6])
    middle = Middle(party(game=name, seed=seed), players, phones=rng.randrange(players))
    lay(middle.party, random_setup(GAMES[name], players, rng)).start()
    play_out(middle)


def without_own_step(view):
    return json.dumps(view | dict.fromkeys(PRIVATE) if view["cover"]["lifted_by"] else view)


class Bystander(Onlooker):
    """Sees the middle screen whenever it is covered, and otherwise only how large its frames are."""

    def __init__(self, table, twins, twin, rng, phones):
        self.middle = Middle(table, len(twin.deal.roles), phones)
        super().__init__(table, twins, twin, rng)
        self.token = self.middle.token
        self.stream = self.feed.open(self.token)

    def watch(self):
        seen = super().watch()
        return seen | {"views": [(at, without_own_step(json.loads(frame))) for at, frame in seen["views"]]}

    def probe(self, number):
        """Try every question of either game for every seat, and every name on the cover but the right one."""
        conductor = self.table.table.conductor
        asked = {key for twin in self.twins for key in twin.replies[number].answers}
        for key in sorted(asked) if not conductor.middle.opening else ():
            self.attempt(self.token, f"{conductor.saved.name}/0/{self.table.key}/{key}", {"targets": [99]})
        for seat, guest in enumerate(self.table.table.players):
            if seat != conductor.middle.next_up and seat not in conductor.middle.borrowers:
                with pytest.raises(Refusal) as refusal:
                    self.middle.lift(guest.name)
                self.errors.append(str(refusal.value))

    def answer(self, reply):
        """Whoever has no phone answers on the screen. It is lifted at each call, by whoever may be awake."""
        live = self.table.table.conductor
        turn, screen = live.asking, live.middle
        unanswered = [each for each in turn.ask.questions if reply.to(each) is not None]
        while live.asking is turn:
            if not screen.opening and (screen.next_up or screen.use is Use.CALLED):
                self.middle.lift(self.middle.next_up)
            shown = screen.questions if screen.use is not Use.SHARED else ()
            if shown and shown[0] in unanswered:
                self.middle.tap("answer", question=live.ticket_for_seat(shown[0]), picks=reply.to(shown[0]))
                unanswered = [each for each in unanswered if each not in shown]
                continue
            for question in list(unanswered):
                has_phone = NAMES[question.seat] in self.table.tokens
                if live.asking is turn and (has_phone or screen.use in (Use.FREE, Use.SHARED)):
                    live.answer(question.seat, live.ticket(question), reply.to(question), draft=False)
                    unanswered.remove(question)
            self.wait(max(1, turn.countdown.left // 4 if turn.countdown and not turn.ask.secret else 0))


def differences(party, name, pairs, **options):
    game, rng = GAMES[name], random.Random(0)
    while pairs:
        players = rng.choice(game.players[:5])
        twins = make_twins(game, players, rng, **phones_only(game), **options)
        is_plain = not any(reply.accusation for reply in twins.one.replies)
        if twins.viewer is None and len(twins.one.seen) > 4 and twins.differ and is_plain:
            pairs, phones = pairs - 1, (players // 2) * (pairs % 2)
            one, other = (Bystander(party(game=name), twins, each, rng, phones).watch() for each in twins)
            assert one["views"] and one["speech"] and one["errors"]
            yield from ways_of_telling_apart(one, other)


@pytest.mark.secrecy
@pytest.mark.parametrize(
    ("name", "options", "pairs"),
    [
        ("werewolf", {"night": "called"}, 2),
        *(
            pytest.param(name, options, 4, marks=pytest.mark.long)
            for name in GAMES
            for options in (NIGHTS if name in ("werewolf", "mafia") else [{}])
        ),
    ],
    ids=str,
)
def test_outside_a_seats_own_step_the_screen_is_the_same_in_twin_games(party, name, options, pairs):
    assert next(differences(party, name, pairs, **options), None) is None


@pytest.mark.long
@pytest.mark.secrecy
def test_a_screen_that_lights_up_only_when_its_role_has_no_phone_is_found(party, monkeypatch):
    def is_needed(self):
        return bool(self._asking and any(each.seat in self._seats for each in self._asking.ask.questions))

    monkeypatch.setattr(MiddleScreen, "is_needed", property(is_needed))
    assert "views" in (way for way, _ in differences(party, "werewolf", 20, night="called"))

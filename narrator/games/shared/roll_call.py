"""Real cards: the table deals them by hand, and each player then tells the narrator theirs in secret."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from narrator.board import Board
from narrator.game import Deal, Game
from narrator.questions import Answer, Manner, Pick, Question, acknowledgements
from narrator.script import Ask, GameOver, Outcome, Reply, Say, Script, Until, say
from narrator.words import Line, Seat

CALL_SECONDS = 10
SECONDS_A_COPY = 2
"""Several who wake together may have to share one screen."""
TRIES_WITH_OPEN_EYES = 3


class RollCall:
    """Finds out who holds what. Of claims that do not fit the deck, the table hears only that they do not."""

    def __init__(self, game: Game, board: Board) -> None:
        self.eyes_closed = False
        self._board = board
        self._game = game
        self._seats = game.seats
        self._deck = Counter({card: game.dealt.deck[card] for card in game.cards if card in game.dealt.deck})
        self._claims: list[tuple[Seat, str]] = []

    def hold(self, *, called: bool) -> Script[Deal]:
        """Raises `GameOver` if the cards are never made out."""
        ready = acknowledgements("ready", self._seats, Line("deal.know_it"), Line("button.ready"))
        yield from _put(Ask("deal/by_hand", ready, Line("roll_call.deal")))
        # Beside spare cards, whoever slept through their call would pass for a plain card.
        called = called and not self._game.dealt.spare
        trouble: list[Say] = []
        for attempt in [self._call_each_card] * called + [self._ask_each_player] * TRIES_WITH_OPEN_EYES:
            yield from self.wake()
            yield from trouble
            if not (yield from attempt()):
                continue
            if (deal := self._deal()) and self._game.is_playable(deal):
                return deal
            trouble = [say("roll_call.unplayable" if deal else "roll_call.mismatch")]
        raise void("given_up")

    def waking_for(self, script: Script[None]) -> Script[None]:
        """Eyes stay closed into the first night, unless `script` has something for everyone before it."""
        sent = None
        with suppress(StopIteration):
            while True:
                if isinstance(step := script.send(sent), Say | Ask | Board):
                    yield from self.wake()
                sent = yield step

    def wake(self) -> Script[None]:
        if self.eyes_closed:
            self.eyes_closed = False
            yield Say(Line("roll_call.wake"), sound="dawn")
            yield self._board

    def _call_each_card(self) -> Script[bool]:
        """Whether it got to the end. It cannot without a voice."""
        self.eyes_closed = True
        yield replace(self._board, phase=Line("phase.night", number=1), night=True, eyes_closed=True)
        yield Say(Line("night.first"), sound="night")
        yield say("roll_call.begin")
        for card in (each for each in self._deck if each != self._game.plain_card):
            copies, name = self._deck[card], Line(f"{card}.name")
            prompt = Line("roll_call.whose", card=name, count=copies)
            questions = [
                Question("claim", seat, prompt, [Pick([seat], least=0)], Manner.CLAIM) for seat in self._seats
            ]
            ask = Ask(
                f"roll_call/{card}",
                questions,
                Line("roll_call.call", card=name, count=copies),
                Until.CLOCK,
                CALL_SECONDS + SECONDS_A_COPY * copies,
                secret=True,
                meanwhile=Line("roll_call.asleep"),
                ways_out=["open_eyes"],
            )
            if (reply := (yield from _put(ask))).way_out:
                return False
            self._claims += [(each.seat, card) for each in questions if (reply.to(each) or Answer()).seat()]
            yield say("roll_call.sleep")
        return True

    def _ask_each_player(self) -> Script[bool]:
        pick = Pick.among("card", {card: Line(f"{card}.name") for card in self._deck})
        questions = [
            Question("own_card", seat, Line("roll_call.which"), [pick], Manner.ASIDE, hidden=True)
            for seat in self._seats
        ]
        reply = yield from _put(ask := Ask("roll_call/each", questions, Line("roll_call.each")))
        self._claims = [(seat, str(card)) for seat, card in reply.ballots(ask).items()]
        return True

    def _deal(self) -> Deal | None:
        """The one deal that fits the claims, if they fit the deck."""
        held = dict(self._claims)
        roles = [held.get(seat, self._game.plain_card or "") for seat in self._seats]
        if len(held) < len(self._claims) or Counter(roles) - self._deck:
            return None
        return replace(self._game.dealt, roles=roles, spare=list((self._deck - Counter(roles)).elements()))


def _put(ask: Ask) -> Script[Reply]:
    reply: Reply = yield ask
    if reply.left is not None:
        raise void("left")
    return reply


def void(why: str) -> GameOver:
    return GameOver(Outcome("nobody", [], Line(f"roll_call.{why}"), void=True))

"""Bots in seats: they take a moment, as people do, and follow a human partner's lead."""

import random
from collections.abc import Collection

from narrator.engine import bots
from narrator.floor import Accusation
from narrator.game import Game
from narrator.questions import Answer, Question
from narrator.script import Until
from narrator.table.play.floor import OpenFloor
from narrator.table.play.open_ask import OpenAsk
from narrator.words import Seat


class BotPlayers:
    """The bots' part in one turn."""

    def __init__(
        self, asking: OpenAsk, game: Game, seats: Collection[Seat], now: float, rng: random.Random
    ) -> None:
        self._asking = asking
        self._game = game
        self._rng = rng
        self._humans = {question.id for question in asking.ask.questions if question.seat not in seats}
        own = [question for question in asking.ask.questions if question.seat in seats]
        self._due = [(now + rng.uniform(2, 5), question) for question in own]
        if asking.ask.until is Until.FIRST and own:
            moment = now + rng.uniform(0.3, 1) * (asking.countdown.left if asking.countdown else 30)
            able = [question for question in own if question.has_choices]
            self._due = [(moment, rng.choice(able))] if able and rng.random() < bots.STIRS else []
        self._seats = seats
        self._accusation = bots.accusation(game, asking.ask.floor, seats, rng) if asking.ask.floor else None
        self._speaks_at = now + rng.uniform(10, 25) if asking.floor else now
        self._weighed: Accusation | None = None

    def tick(self, now: float) -> None:
        if self._asking.floor and self._take_the_floor(self._asking.floor, now):
            return
        for due, question in self._due:
            if now >= due and (answer := self._answer(question)) is not None:
                self._asking.answer(question, answer)

    def _take_the_floor(self, floor: OpenFloor, now: float) -> bool:
        """Whether a bot has still to accuse or to second. People get a few seconds to do so first."""
        if floor.accusation != self._weighed:
            self._weighed, self._speaks_at = floor.accusation, now + self._rng.uniform(6, 10)
        if now >= self._speaks_at:
            if seconders := [seat for seat in self._seats if floor.may_second(seat)]:
                floor.second(seconders[0])
            elif self._accusation and not floor.against:
                floor.accuse(*self._accusation, aloud=False)
                self._accusation = None
        return bool(self._accusation or floor.against)

    def _answer(self, question: Question) -> Answer | None:
        ask, picks = self._asking.ask, self._asking.standing
        if lead := bots.partners_pick(
            ask, question, {key: picks[key] for key in picks.keys() & self._humans}
        ):
            return lead
        if question.id in picks:
            return None
        return bots.partners_pick(ask, question, picks) or bots.answer(self._game, question, self._rng)

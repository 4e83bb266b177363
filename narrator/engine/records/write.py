"""Writes down a game as it is played."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from narrator.ballot import NOBODY, by_seat
from narrator.engine.records.moves import ALOUD, LEAVE, VERSION, Move, is_list, is_of_players, moves_in
from narrator.engine.records.read import named
from narrator.engine.stepper import Chance
from narrator.floor import ACCUSE, Accusation, Floor
from narrator.game import Deal, Game, Options
from narrator.questions import Answer, Manner, Question
from narrator.script import Ask, Draw, Reply, Until
from narrator.words import Seat


class Recorder:
    """Stands in for a run's chance, and is told each reply."""

    def __init__(
        self, game: type[Game], names: Sequence[str], deal: Deal, options: Options, chance: Chance
    ) -> None:
        self._names = names
        self._chance = chance
        self._moves: list[Move] = []
        self._draws: list[Sequence[int | str]] = []
        self._head = {"version": VERSION, "game": game.name, "options": dict(options)}
        self.deal = deal

    @property
    def record(self) -> dict[str, object]:
        names, deal = self._names, self.deal
        players = [
            {"name": name} | ({"role": role} if role else {}) | ({"group": group} if group else {})
            for name, role, group in zip_longest(names, deal.roles, deal.groups)
        ]
        return {
            **self._head,
            "players": players,
            **({"spare": list(deal.spare)} if deal.spare else {}),
            **({"props": list(deal.props)} if deal.props else {}),
            **({"host": names[deal.host]} if deal.host > 0 else {}),
            "moves": self._moves,
            "draws": self._draws,
        }

    def draw(self, draw: Draw) -> Sequence[int | str]:
        self._draws.append(self._chance(draw))
        return self._draws[-1]

    def note(self, ask: Ask, reply: Reply) -> None:
        if reply.left is not None:
            moves: list[Move] = [{"ask": LEAVE, "targets": [reply.left], "during": ask.key}]
        elif reply.way_out and reply.way_out != "end_talk":  # a discussion takes no move
            moves = [{"ask": reply.way_out, "during": ask.key}]
        elif ask.floor:
            moves = _accusations(ask.floor, reply.accusation)
        else:
            moves = [move for questions in moves_in(ask) if (move := _move(ask, questions, reply))]
        self._moves += named(moves, self._names)


def _accusations(floor: Floor, made: Accusation | None) -> list[Move]:
    if not made:
        return [{"ask": ACCUSE, "targets": []}] if floor.questions() else []
    aloud = {} if made.against in floor.choices(made.by) else {ALOUD: True}
    return [{"ask": ACCUSE, "by": made.by, "targets": [made.against], **aloud}]


def _move(ask: Ask, questions: list[Question], reply: Reply) -> Move | None:
    first = questions[0]
    move: Move = {"ask": first.name}
    if reply.counts is not None:
        if not is_of_players(first.picks[0]):
            return move | {"count": sum(reply.counts.values())}
        for_nobody = {NOBODY: reply.counts[NOBODY]} if NOBODY in reply.counts else {}
        return move | {"counts": dict(by_seat(reply.counts))} | for_nobody
    answers = {question.seat: reply.to(question) for question in questions}
    if ask.if_missing and None in answers.values():
        return move | _timed_out(first, answers)
    if first.manner is Manner.BALLOT:
        ballots = {voter: None if each == NOBODY else each for voter, each in reply.ballots(ask).items()}
        given_up = ask.tally and ask.tally.needs_a_vote and not ballots
        return move | ({"timed_out": {}} if given_up else {first.picks[0].name: ballots})
    if ask.until is Until.FIRST:
        if not (answered := [question for question in questions if reply.to(question)]):
            return move
        first = answered[0]
        move["by"] = first.seat
    answer = reply.to(first) or Answer()
    agreed = ask.until is Until.FIRST or all(each == answer for each in answers.values())
    if not agreed and first.manner is not Manner.OFFER:
        return move | _timed_out(first, answers)
    if first.manner is Manner.OFFER:
        return move if answer.one(first.picks[0].name) else None
    return move | _fields(first, answer)


def _timed_out(question: Question, answers: Mapping[Seat, Answer | None]) -> Move:
    return {
        "timed_out": {seat: _fields(question, each) for seat, each in answers.items() if each is not None}
    }


def _fields(question: Question, answer: Answer) -> Move:
    return {
        pick.name: list(answer.get(pick.name, ())) if is_list(pick) else answer.one(pick.name)
        for pick in question.picks
    }

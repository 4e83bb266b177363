"""Writes down a game as it is played."""

from collections.abc import Sequence

from narrator.engine.records.moves import LEAVE, VERSION, Move, is_list, moves_in
from narrator.engine.records.read import named
from narrator.engine.stepper import Chance
from narrator.game import Deal, Game, Options
from narrator.questions import Answer, Manner, Pick, Question
from narrator.script import Ask, Draw, Reply, Until


class Recorder:
    """Stands in for a run's chance, and is told each reply."""

    def __init__(
        self, game: type[Game], names: Sequence[str], deal: Deal, options: Options, chance: Chance
    ) -> None:
        self._names = names
        self._chance = chance
        self._moves: list[Move] = []
        self._draws: list[Sequence[int | str]] = []
        players = [
            {"name": name} | ({"role": role} if role else {})
            for name, role in zip(names, deal.roles, strict=True)
        ]
        self.record = {
            "version": VERSION,
            "game": game.name,
            "options": dict(options),
            "players": players,
            **({"spare": list(deal.spare)} if deal.spare else {}),
            **({"host": names[deal.host]} if deal.host > 0 else {}),
            "moves": self._moves,
            "draws": self._draws,
        }

    def draw(self, draw: Draw) -> Sequence[int | str]:
        self._draws.append(self._chance(draw))
        return self._draws[-1]

    def note(self, ask: Ask, reply: Reply) -> None:
        if reply.way_out == "open_eyes":
            return  # what was unanswered is asked again, and both nights come out the same
        if reply.left is not None:
            moves: list[Move] = [{"ask": LEAVE, "targets": [reply.left], "during": ask.key}]
        else:
            moves = [move for questions in moves_in(ask) if (move := _move(ask, questions, reply))]
        self._moves += named(moves, self._names)


def _move(ask: Ask, questions: list[Question], reply: Reply) -> Move | None:
    first = questions[0]
    move: Move = {"ask": first.name}
    if reply.counts is not None:
        hands_only = bool(first.picks[0].labels)
        return move | (
            {"count": sum(reply.counts.values())} if hands_only else {"counts": dict(reply.counts)}
        )
    if first.manner is Manner.BALLOT:
        ballots = reply.ballots(ask)
        given_up = ask.tally and ask.tally.needs_a_vote and not ballots
        return move | ({"timed_out": {}} if given_up else {first.picks[0].name: ballots})
    if ask.until is Until.FIRST:
        if not (answered := [question for question in questions if reply.to(question)]):
            return move
        first = answered[0]
        move["by"] = first.seat
    answer = reply.to(first) or Answer()
    answers = {question.seat: reply.to(question) for question in questions}
    agreed = ask.until is Until.FIRST or all(each == answer for each in answers.values())
    if not agreed and first.manner is not Manner.OFFER:
        given = {seat: each for seat, each in answers.items() if each is not None}
        picks = {
            seat: {pick.name: _field(pick, each) for pick in first.picks} for seat, each in given.items()
        }
        return move | {"timed_out": picks}
    if first.manner is Manner.OFFER:
        return move if answer.one(first.picks[0].name) else None
    return move | {pick.name: _field(pick, answer) for pick in first.picks}


def _field(pick: Pick, answer: Answer) -> object:
    return list(answer.get(pick.name, ())) if is_list(pick) else answer.one(pick.name)

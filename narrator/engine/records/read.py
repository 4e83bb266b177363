"""Plays a record through the rules."""

import json
import random
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec

from narrator import files
from narrator.ballot import NOBODY
from narrator.engine.records.moves import ALOUD, LEAVE, VERSION, Move, is_list, is_of_players, moves_in
from narrator.engine.setup import Setup
from narrator.engine.setup_file import with_written
from narrator.engine.stepper import Stepper, chance_from, could_be
from narrator.files import keyword, plain
from narrator.floor import ACCUSE, Accusation, Floor
from narrator.game import OWN_FILE, REMATCH, Deal, Game
from narrator.questions import Answer, Choice, Manner, Pick, Question
from narrator.refusal import Refusal, unknown
from narrator.script import Ask, Draw, Reply, Until
from narrator.words import Seat

MOVE_KEYS = ("ask", "during", "by", "count", "counts", NOBODY, "timed_out")
"""Beside the fields of its question."""


class BadRecord(Refusal):
    """`move` is the index of the refused move, or `None` for a bad deal, option or line."""

    def __init__(self, why: str, move: int | None = None) -> None:
        super().__init__(why)
        self.move = move


class Player(msgspec.Struct):
    name: str
    role: str = ""
    group: str = ""


class Record(msgspec.Struct):
    game: str
    players: list[Player]
    version: int = VERSION
    options: dict[str, Any] = {}
    spare: list[str] = []
    props: list[str] = []
    host: str | None = None
    moves: list[Any] = []
    draws: list[list[int | str]] = []


def replay(data: object, games: Mapping[str, type[Game]]) -> dict[str, object]:
    """How the game stands after a record's last move. Raises `BadRecord`."""
    try:
        reader = Reader(parse(data), games)
    except msgspec.ValidationError as error:
        raise BadRecord(f"This is not a game record: {error}.") from None
    except Refusal as refusal:
        raise BadRecord(str(refusal)) from None
    return reader.play()


def spelt(value: object, known: Collection[str]) -> dict[str, Any]:
    """An object with our keys in any case. Other keys are let be, unless they look like a slip for ours."""
    return files.table(value, "key", known, foreign=True)


def as_written(values: Sequence[Any], known: Sequence[object]) -> list[Any]:
    """Text stands for the known value that reads the same: "bakery" for "Bakery", "3" for 3."""

    def read(value: object) -> str:
        return keyword(str(value)).replace("\u2019", "'")

    meant = {read(each): each for each in known}
    return [
        meant.get(read(each), each) if isinstance(each, str) and each not in known else each
        for each in values
    ]


def parse(data: object) -> Record:
    given = {key: value for key, value in spelt(data, Record.__struct_fields__).items() if value is not None}
    if isinstance(given.get("players"), list):
        given["players"] = [spelt(player, Player.__struct_fields__) for player in given["players"]]
    return msgspec.convert(given, Record, strict=False)


def set_up(game: type[Game], record: Record) -> Setup:
    implied = {rule.name: rule.implied(len(record.players)) for rule in game.house_rules}
    options = files.table(record.options, "option", [*implied, OWN_FILE, REMATCH])
    own_file = {OWN_FILE: options.pop(OWN_FILE)} if OWN_FILE in options else {}  # the game checks it
    rematch = {REMATCH: options.pop(REMATCH)} if REMATCH in options else {}  # and this
    return with_written(Setup(game, None, rematch).with_options(implied | own_file), None, options)


class Reader:
    def __init__(self, record: Record, games: Mapping[str, type[Game]]) -> None:
        if record.version > VERSION:
            raise Refusal(f"The record is version {record.version}; update Table Narrator to read it.")
        game = games[files.spell(record.game, games, "game")]
        setup = set_up(game, record)
        setup.check_size(len(record.players))
        self.names = [player.name for player in record.players]
        self.seats = {plain(name): Seat(number) for number, name in enumerate(self.names)}
        if len(self.seats) < len(self.names) or "" in self.seats:
            raise Refusal("Each player needs a name of their own.")
        host = self.seat(record.host or self.names[0])
        deal = Deal(
            [keyword(player.role) for player in record.players],
            list(map(keyword, record.spare)),
            host,
            list(map(keyword, record.props)),
            [keyword(player.group) for player in record.players if player.group],
        )
        self.run = Stepper(setup.game(deal, setup.options(len(self.names))), self.draw)
        self.moves = record.moves
        self.made = 0
        self.gone: set[Seat] = set()
        self.draws = iter(record.draws)
        self.seeded = chance_from(random.Random(0))

    def play(self) -> dict[str, object]:
        self.run.advance()
        waiting_for = None
        while self.run.ask and not waiting_for:
            try:
                reply = self.read(self.run.ask)
            except (Refusal, msgspec.ValidationError) as refusal:
                raise BadRecord(str(refusal), self.made) from None
            if isinstance(reply, Reply):
                self.run.advance(reply)
            else:
                waiting_for = reply.name
        if self.made < len(self.moves):
            raise BadRecord("The game is already over.", self.made)
        outcome = self.run.outcome
        result = {"next": waiting_for, "winner": outcome and outcome.winner}
        standing = self.run.game.standing() | result | {"winners": outcome.winners if outcome else []}
        return {key: named(value, self.names) for key, value in standing.items()}

    def draw(self, draw: Draw) -> Sequence[int | str]:
        if (drawn := next(self.draws, None)) is None:
            return self.seeded(draw)
        drawn = as_written(drawn, draw.among)
        if not could_be(draw, drawn):
            raise BadRecord(f"{drawn} cannot be the draw for {draw.key}.")
        return drawn

    def peek(self) -> Move | None:
        if self.made == len(self.moves):
            return None
        move = spelt(self.moves[self.made], MOVE_KEYS)
        if not isinstance(move.get("ask"), str):
            raise Refusal('A move is an object with an "ask".')
        return move | {"ask": keyword(move["ask"])}

    def read(self, ask: Ask) -> Reply | Question:
        """The reply that the next moves make, or the question that no move is left for."""
        interruptions = (LEAVE, *ask.ways_out)
        if (move := self.peek()) and move["ask"] in interruptions and move.get("during", ask.key) == ask.key:
            return self.interruption(move)
        if ask.floor and (ask.floor.questions() or (move and move.get(ALOUD))):
            return self.accusation(ask.floor, move) if move else ask.floor.questions()[0]
        answers: dict[str, Answer] = {}
        for questions in moves_in(ask):
            first, move = questions[0], self.peek()
            if first.manner is Manner.OFFER and (not move or move["ask"] != first.name):
                continue
            if not move:
                return first
            if move["ask"] == LEAVE:
                return self.interruption(move)
            if move["ask"] != first.name:
                raise Refusal(f'The open question is "{first.name}", not "{move["ask"]}".')
            if ask.tally and move.keys() & {"count", "counts", NOBODY}:
                counts = ask.tally.check_final(self.counts(move))
                self.made += 1
                return Reply(counts=counts)
            answers |= self.answers(ask, questions, move)
            self.made += 1
        return Reply(answers)

    def interruption(self, move: Move) -> Reply:
        """Somebody goes home, or the table takes a way out."""
        if move["ask"] != LEAVE:
            self.made += 1
            return Reply(way_out=move["ask"])
        names = msgspec.convert(spelt(move, ["targets"]).get("targets"), list[str])
        if len(names) != 1 or (seat := self.seat(names[0])) in self.gone:
            raise Refusal("One player leaves at a time, and only once.")
        self.gone.add(seat)
        self.made += 1
        return Reply(left=seat)

    def accusation(self, floor: Floor, move: Move) -> Reply:
        if move["ask"] == LEAVE:
            return self.interruption(move)
        if move["ask"] != ACCUSE:
            raise Refusal(f'The open question is "{ACCUSE}", not "{move["ask"]}".')
        move = spelt(move, ["targets", ALOUD])
        if stray := sorted(
            key for key in move.keys() - {"ask", "by", "targets", ALOUD} if move[key] is not None
        ):
            raise Refusal(f'"{stray[0]}" cannot be given here, only: by, targets.')
        accusation = None
        if targets := msgspec.convert(move.get("targets") or [], list[str]):
            if len(targets) > 1 or move.get("by") is None:
                raise Refusal('An accusation has one name in "targets", and "by" says who made it.')
            accusation = Accusation(self.seat(move["by"]), self.seat(targets[0]))
            try:
                floor.check(accusation, aloud=msgspec.convert(move.get(ALOUD, False), bool, strict=False))
            except Refusal as refusal:
                why = self.run.game.words().render(refusal.why, self.names)
                raise Refusal(f"{move['by']} cannot accuse {targets[0]}. {why}") from None
        self.made += 1
        return Reply(accusation=accusation)

    def counts(self, move: Move) -> dict[Choice, int]:
        if "count" in move and "counts" not in move:
            return {True: msgspec.convert(move["count"], int, strict=False)}
        if "counts" not in move:
            raise Refusal(f'"{NOBODY}" goes beside "counts". Among "votes", a vote for nobody is null.')
        counts = self.by_seat(msgspec.convert(move["counts"], dict[str, int], strict=False))
        for_nobody = msgspec.convert(move.get(NOBODY) or 0, int, strict=False)
        return dict([*counts.items(), *([(NOBODY, for_nobody)] if for_nobody else [])])

    def answers(self, ask: Ask, questions: list[Question], move: Move) -> dict[str, Answer]:
        first = questions[0]
        if "timed_out" in move:
            return self.timed_out(ask, questions, msgspec.convert(move["timed_out"], dict[str, Move]))
        fields = list(dict.fromkeys(pick.name for each in questions for pick in each.picks))
        move = spelt(move, fields)
        if stray := sorted(key for key in move.keys() - {"ask", "by", *fields} if move[key] is not None):
            raise Refusal(f'"{stray[0]}" cannot be given here, only: {", ".join(fields)}.')
        if first.manner is Manner.BALLOT:
            return self.ballots(ask, questions, move)
        if first.manner is Manner.OFFER:
            return {first.id: first.check({pick.name: pick.choices for pick in first.picks})}
        if ask.until is Until.FIRST:
            if move.get("by") is None:
                if any(move.get(field) for field in fields):
                    raise Refusal('"by" must say who does this.')
                return {}
            seat = self.seat(move["by"])
            if not (questions := [question for question in questions if question.seat == seat]):
                raise Refusal(f"{self.names[seat]} is not asked.")
        return {question.id: self.answer(question, move) for question in questions}

    def timed_out(self, ask: Ask, questions: list[Question], picks: dict[str, Move]) -> dict[str, Answer]:
        can_be_cut_short = ask.seconds is not None or ask.if_missing
        if not can_be_cut_short and any(pick.least for each in questions for pick in each.picks):
            raise Refusal("This question has no clock, and must be answered.")
        given = self.by_seat(picks)
        return {each.id: self.answer(each, given[each.seat]) for each in questions if each.seat in given}

    def ballots(self, ask: Ask, questions: list[Question], move: Move) -> dict[str, Answer]:
        field = questions[0].picks[0].name
        given = self.by_seat(msgspec.convert(move.get(field) or {}, dict[str, Any]))
        if strangers := given.keys() - {question.seat for question in questions}:
            raise Refusal(f"{self.names[min(strangers)]} has no say in this.")
        if ask.tally and ask.tally.needs_a_vote and all(choice is None for choice in given.values()):
            ask.tally.check_final({})
        for_nobody = {
            seat for seat in given if given[seat] is None and NOBODY in questions[0].picks[0].choices
        }
        return {
            question.id: question.check({field: [NOBODY]})
            if question.seat in for_nobody
            else self.answer(question, {field: given.get(question.seat)})
            for question in questions
        }

    def answer(self, question: Question, move: Move) -> Answer:
        move = spelt(move, [pick.name for pick in question.picks])
        picks = {pick.name: self.choices(pick, move.get(pick.name)) for pick in question.picks}
        try:
            return question.check(picks)
        except Refusal as refusal:
            given = json.dumps({name: move.get(name) for name in picks}, ensure_ascii=False)
            raise Refusal(f"{self.names[question.seat]} cannot answer {given:.200}. {refusal}") from None

    def choices(self, pick: Pick, given: object) -> list[object]:
        if given is None:
            return []
        values = msgspec.convert(given, list[Any]) if is_list(pick) else [given]
        if is_of_players(pick):
            return [self.seat(value) for value in values]
        return as_written(values, pick.choices)

    def by_seat(self, by_name: Mapping[str, Any]) -> dict[Seat, Any]:
        by_seat = {self.seat(name): value for name, value in by_name.items()}
        if len(by_seat) < len(by_name):
            raise Refusal("A player is named twice.")
        return by_seat

    def seat(self, name: object) -> Seat:
        if not isinstance(name, str) or plain(name) not in self.seats:
            raise unknown("player", name, self.names)
        return self.seats[plain(name)]


def named(value: object, names: Sequence[str]) -> Any:
    """The value as JSON, with a name for each seat."""
    match value:
        case Seat():
            return names[value]
        case list() | tuple():
            return [named(each, names) for each in value]
        case dict():
            return {named(key, names): named(each, names) for key, each in value.items()}
    return value

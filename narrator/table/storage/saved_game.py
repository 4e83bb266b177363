"""A game and its journal. The journal is the only state: everything here is rebuilt from it."""

import random
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import msgspec

from narrator.backstage import Backstage
from narrator.board import Board
from narrator.engine.plot import Plot
from narrator.engine.records import Recorder
from narrator.engine.stepper import Stepper, could_be
from narrator.floor import Accusation
from narrator.game import Deal, Game, Value
from narrator.questions import Answer, Question
from narrator.refusal import Refusal
from narrator.script import Ask, Card, Cue, Draw, Reply, Say, Tell
from narrator.table.seating.guests import Guest
from narrator.table.seating.way import Way
from narrator.table.storage.journal import Damaged, Entry, Journal, StorageTrouble, Unusable
from narrator.words import Line, Seat, Text


class Dealt(msgspec.Struct):
    """A journal's first entry."""

    game: str
    guests: list[str]
    names: list[str]
    roles: list[str]
    spare: list[str]
    options: dict[str, object]
    host: int = 0
    bots: list[str] = []
    no_phone: list[str] = []
    way: Way = Way()
    plot: Plot = Plot()
    props: list[str] = []
    groups: list[str] = []

    @property
    def deal(self) -> Deal:
        return Deal(self.roles, self.spare, Seat(self.host), self.props, self.groups)


class CountSheet(msgspec.Struct):
    """A show of hands that has not been confirmed yet."""

    counts: Sequence[tuple[Value, int]] = []
    uncounted: bool = False
    is_complete: bool = False
    needs_tap: bool = False


@dataclass
class SavedAsk:
    """What the journal holds of one ask."""

    picks: dict[str, dict[str, list[object]]] = field(default_factory=dict)
    close: Entry | None = None
    sheet: CountSheet = field(default_factory=CountSheet)


@dataclass
class Decision:
    """A public decision that can be taken back."""

    key: str
    name: Line
    phase: Text
    phases_since: list[Text] = field(default_factory=list)
    secret_since: bool = False


def in_force(entries: Sequence[Entry]) -> list[Entry]:
    """An undo strikes out all since its ask opened, but for the draws and the time that the ask took."""
    kept: list[Entry] = []
    for entry in entries:
        if entry.kind == "undo":
            own_clock = ("clock", entry.key)
            opened = next(n for n, each in enumerate(kept) if each[:2] == own_clock)
            kept[opened:] = [each for each in kept[opened:] if each.kind == "draw" or each[:2] == own_clock]
        else:
            kept.append(entry)
    return kept


class SavedGame:
    def __init__(self, journal: Journal, games: Mapping[str, type[Game]], rng: random.Random) -> None:
        self.journal = journal
        self.name = journal.path.stem
        self.closes = 0
        self.board = Board()
        self.backstage: Backstage | None = None
        self.cards: dict[Seat, Card] = {}
        self.cues: deque[Cue] = deque()
        """What happens before the next ask, and has not been shown or said yet."""
        self.answers: dict[str, Answer] = {}
        self.sheet = CountSheet()
        self.carried: dict[tuple[str, str], Answer] = {}
        """By ask and question: the answers to an ask that was broken off before it was over."""
        self.last_prompt: Line | None = None
        self.clocks: dict[str, float] = {}
        self.left: set[Seat] = set()
        self.decision: Decision | None = None
        self.told: list[Line] = []
        """The lines that had been said already when the journal was opened."""
        self.lessons: set[str] = set()
        """What has been taught so far, or skipped."""
        self._own_notes: dict[Seat, int] = {}
        """How many of each card's notes came with it. The rest were told later."""
        self._rng = rng
        self._draws: dict[str, list[list[int | str]]] = {}
        self._saved: dict[str, SavedAsk] = {}

        entries = journal.entries()
        if not entries or entries[0].kind != "deal":
            raise Damaged(journal.path)
        self.dealt = msgspec.convert(entries[0].value, Dealt)
        if (game := games.get(self.dealt.game)) is None:
            raise Unusable(Line("storage.not_installed", file=journal.path.name, game=self.dealt.game))
        self.undos = sum(entry.kind == "undo" for entry in entries)
        self.is_over = False
        for entry in in_force(entries[1:]):
            self._load(entry)
        # An option that is newer than the saved game takes the value that old records imply.
        options = {rule.name: rule.implied(len(self.dealt.roles)) for rule in game.house_rules}
        deal, options_now = self.dealt.deal, options | self.dealt.options
        live_options = {**options_now, **self.dealt.way.options}
        game = game.for_options(live_options)
        self.recorder = Recorder(game, self.dealt.names, deal, options_now, self._draw)
        self.stepper = Stepper(game(deal, live_options), self.recorder.draw)
        self._advance(None)
        was_open = self.stepper.ask is not None and self.stepper.ask.key in self._saved
        if was_open or self.is_over:
            self.pass_over_cues()

    @property
    def game(self) -> Game:
        return self.stepper.game

    def guests(self) -> list[Guest]:
        """The players, as far as the journal knows them: without their phones."""
        dealt = self.dealt
        return [
            Guest(each, name, bot=each in dealt.bots, gone=seat in self.left, no_phone=each in dealt.no_phone)
            for seat, (each, name) in enumerate(zip(dealt.guests, dealt.names, strict=True))
        ]

    def next_line(self) -> Say | None:
        """Let the cues take effect up to the next line, so that nothing shows before it is said."""
        while self.cues:
            match cue := self.cues.popleft():
                case Board():
                    self._note_secret(bool(cue.roles.keys() - self.board.roles.keys()))
                    if self.decision and repr(cue.phase) != repr(self.board.phase):
                        self.decision.phases_since.append(cue.phase)
                    self.board = cue
                case Card():
                    old = self.cards.get(cue.seat) if cue.keeps_notes else None
                    told = old.notes[self._own_notes[cue.seat] :] if old else ()
                    self.cards[cue.seat] = replace(cue, notes=[*cue.notes, *told])
                    self._own_notes[cue.seat] = len(cue.notes)
                case Tell():
                    card = self.cards[cue.seat]
                    self.cards[cue.seat] = replace(card, notes=[*card.notes, cue.note])
                case Say():
                    self._note_secret(cue.reveals)
                    self.lessons.update([cue.lesson] if cue.lesson else [])
                    return cue
        return None

    def note_clock(self, ask: Ask, left: float | None) -> None:
        """Also marks the ask as opened."""
        self.journal.append("clock", ask.key, {"clock": ask.clock or ask.key, "left": left})
        self._note_opened(ask)
        if left is not None:
            self.clocks[ask.clock or ask.key] = left

    def answer(self, ask: Ask, question: Question, answer: Answer) -> None:
        if self.answers.get(question.id) != answer:
            if question.parcel and question.id in self.answers:
                raise Refusal(Line("refused.sealed_answer"))
            self.journal.append("answer", ask.key, {"question": question.id, "picks": answer})
            self.answers[question.id] = answer

    def note_count(self, ask: Ask, sheet: CountSheet) -> None:
        if sheet != self.sheet:
            self.journal.append("count", ask.key, msgspec.structs.asdict(sheet))
            self.sheet = sheet

    def close(self, ask: Ask, reply: Reply) -> None:
        counts = None if reply.counts is None else list(reply.counts.items())
        how = {"counts": counts, "uncounted": reply.uncounted, "left": reply.left, "way_out": reply.way_out}
        self.journal.append("close", ask.key, how | {"accusation": reply.accusation})
        self._closed(ask, reply)
        self._advance(reply)

    def finish(self) -> None:
        if not self.is_over:
            self.journal.append("end")
            self.is_over = True

    def abandon(self) -> None:
        if not self.is_over:
            self.journal.append("abandon")

    def _load(self, entry: Entry) -> None:
        match entry.kind:
            case "draw":
                self._draws.setdefault(entry.key, []).append(entry.value)
            case "clock":
                self._saved.setdefault(entry.key, SavedAsk())
                if entry.value["left"] is not None:
                    self.clocks[entry.value["clock"]] = entry.value["left"]
            case "answer":
                self._saved[entry.key].picks[entry.value["question"]] = entry.value["picks"]
            case "count":
                self._saved[entry.key].sheet = msgspec.convert(entry.value, CountSheet)
            case "close":
                self._saved[entry.key].close = entry
            case "end":
                self.is_over = True

    def _draw(self, draw: Draw) -> Sequence[int | str]:
        """An earlier draw stands wherever it still can, so an undo gives no second chance."""
        for drawn in self._draws.get(draw.key, ()):
            if could_be(draw, drawn):
                return drawn
        drawn = self._rng.sample(draw.among, draw.count)
        self.journal.append("draw", draw.key, drawn)
        self._draws.setdefault(draw.key, []).append(drawn)
        return drawn

    def _advance(self, reply: Reply | None) -> None:
        """Run on to the first ask that the journal has not closed."""
        while True:
            try:
                self.cues.extend(self.stepper.advance(reply))
            except StorageTrouble:
                raise
            except Refusal as refusal:  # from inside the rules it is a fault, and may quote a secret
                raise RuntimeError("the rules refused to go on") from refusal
            self.recorder.deal = self.game.dealt
            self.answers, self.sheet = {}, CountSheet()
            if (ask := self.stepper.ask) is None or (reply := self._saved_reply(ask)) is None:
                return
            self.pass_over_cues()
            self.told += [ask.prompt] if ask.prompt else []
            self._note_opened(ask)
            self._closed(ask, reply)

    def _saved_reply(self, ask: Ask) -> Reply | None:
        saved = self._saved.get(ask.key)
        if saved is None:
            # A step that is newer than the saved game is passed over, if it holds no choice.
            is_new = bool(self._saved) and not any(question.has_choices for question in ask.questions)
            return Reply() if is_new else None
        for question in ask.questions:
            if question.id in saved.picks:
                self.answers[question.id] = question.check(saved.picks[question.id])
        if saved.close is None:
            self.sheet = saved.sheet
            return None
        counts, left = saved.close.value["counts"], saved.close.value["left"]
        if left is not None:
            return Reply(left=Seat(left))
        if way_out := saved.close.value.get("way_out"):
            return Reply(way_out=way_out)
        if counts is not None and ask.tally:
            uncounted = saved.close.value.get("uncounted", False)
            return Reply(counts=ask.tally.check(dict(counts)), uncounted=uncounted)
        if accusation := saved.close.value.get("accusation"):
            return Reply(self.answers, accusation=Accusation(*map(Seat, accusation)))
        return Reply(self.answers)

    def _closed(self, ask: Ask, reply: Reply) -> None:
        self._saved.pop(ask.key, None)
        self.recorder.note(ask, reply)
        self.closes += 1
        if reply.left is not None:
            self.left.add(reply.left)
        if reply.left is not None or reply.way_out == "open_eyes":
            self.carried |= {(self.stepper.topic, key): each for key, each in self.answers.items()}
            return
        self.carried = {}
        if reply.way_out:
            self.decision = Decision(ask.key, Line(f"undo.{reply.way_out}"), self.board.phase)
        elif reply.accusation:
            self.decision = Decision(ask.key, Line("undo.accusation"), self.board.phase)
        elif ask.decision:
            self.decision = Decision(ask.key, ask.decision, self.board.phase)

    def _note_opened(self, ask: Ask) -> None:
        self.last_prompt = ask.prompt or self.last_prompt
        watching = len(self.backstage.watchers) if self.backstage else 0
        self.backstage = now = self.game.backstage()
        self._note_secret(ask.secret or bool(now and len(now.watchers) > watching))

    def _note_secret(self, revealed: bool) -> None:
        if revealed and self.decision:
            self.decision.secret_since = True

    def pass_over_cues(self) -> None:
        while say := self.next_line():
            self.told += [] if say.speech else [say.line]

"""What the table does with what it hears. Anyone may speak, so nothing here can harm a game."""

from collections.abc import Mapping

from msgspec.structs import replace

from narrator.ballot import NOBODY, Counts
from narrator.table.play.conversation import ATTENTION_SECONDS
from narrator.table.play.tally import SpokenTally, Stage, Verdict
from narrator.table.protocol import answers, commands, controls, floor
from narrator.table.table import Table
from narrator.words import Line, Seat

VOLUMES = (0.15, 0.25, 0.4, 0.65, 1.0)
"""Steps that the ear finds alike. None is silent, or the narrator could not be asked to speak up."""
PACES = (0.5, 0.65, 0.8, 1.0, 1.2, 1.45, 1.7, 2.0)
NUDGES = {
    "louder": ("volume", VOLUMES, 1),
    "quieter": ("volume", VOLUMES, -1),
    "faster": ("pace", PACES, 1),
    "slower": ("pace", PACES, -1),
}
MOST_SUGGESTIONS = 8
SUGGESTED_CONTROLS = ("pause", "resume", "repeat", "more_time", "vote")
TO_A_TALLY = {
    "tally": ["tally", "done", "verdict"],
    "count": ["count"],
    "thumbs": ["thumbs"],
    "confirm": ["yes", "no", "correction"],
}


def hear(table: Table, command: commands.Command) -> None:
    if table.current.is_narrated:  # whoever says "Narrator" means the person
        return
    tally = None if table.paused else table.current.tally
    with table.mishaps.safely():
        match command:
            case commands.HeardWakeWord():
                table.conversation.await_request()
                if tally:
                    tally.hold_on(ATTENTION_SECONDS)
            case _ if isinstance(command, commands.Addressed):
                table.conversation.take_request()
                _request(table, tally, command)
            case commands.HeardConfirm(yes=False) if table.start.announcement:
                table.start.call_off()
            case _ if tally:
                _to_the_tally(tally, command)
            case _:
                floor.heard(table, command)


def suggestions(table: Table) -> list[str]:
    """What would be worth saying just now, by its key in the room's help."""
    if not table.conductor or not table.is_playing:
        return ["start", "deck", "goal", "score", "louder", "quieter"]
    if table.current.tally and not table.paused:
        doing = TO_A_TALLY[table.current.tally.expecting]
    else:
        doing = [name for name in controls.available(table) if name in SUGGESTED_CONTROLS]
    if table.current.floor:
        doing = ["second" if table.current.floor.accusation else "accusation", *doing]
    return [*doing, *table.conductor.saved.board.answers, "alive", "deck", "goal"][:MOST_SUGGESTIONS]


def _request(table: Table, tally: SpokenTally | None, command: commands.Addressed) -> None:
    conversation = table.conversation
    match command:
        case commands.Control("start"):
            table.start.announce()
        case commands.Control("help"):
            conversation.suggest()
            conversation.reply(Line("ack.help"))
        case commands.Control(name) if name in NUDGES:
            _nudge(table, name)
        case commands.Control(name) if name in commands.SPOKEN_CONTROLS:
            controls.obey(table, name, spoken=True)
        case commands.HeardQuestion(topic, about):
            conversation.answer(lambda: answers.answer(table, topic, about))
        case commands.HeardAccusation():
            floor.heard(table, command)
        case commands.HeardVerdict(int(number)) if table.current.floor:  # nobody goes without a trial
            floor.heard(table, commands.HeardAccusation(None, number))
        case commands.HeardVerdict(number):
            _verdict(table, tally, Verdict(None if number is None else Seat(number - 1)))
        case commands.HeardSomethingElse():
            conversation.suggest()
            if tally and tally.stage is not Stage.COUNTING:
                tally.hear_unsure()  # it may have been a correction
            else:
                conversation.reply(Line("ack.lost"))


def _nudge(table: Table, name: str) -> None:
    setting, steps, way = NUDGES[name]
    now = getattr(table.evening.tuning, setting)
    if further := [step for step in steps[::way] if (step - now) * way > 0]:
        table.tune(replace(table.evening.tuning, **{setting: further[0]}))
    table.conversation.reply(Line(f"ack.{name}" if further else f"cannot.{name}"))


def _verdict(table: Table, tally: SpokenTally | None, verdict: Verdict) -> None:
    conductor = table.conductor
    ask = conductor.asking.ask if conductor and conductor.asking else None
    if tally:
        tally.hear_verdict(verdict)
    elif table.paused:
        table.conversation.reply(Line("answer.turn.paused"))
    elif conductor and ask and ask.skippable:  # they have talked enough
        conductor.skip(verdict, to_the_vote=True)
    else:
        table.conversation.reply(Line("cannot.verdict_by_phone" if ask and ask.tally else "cannot.verdict"))


def _to_the_tally(tally: SpokenTally, command: commands.Command) -> None:
    match command:
        case commands.HeardCounts(by_number):
            tally.hear_counts(_by_seat(by_number))
        case commands.HeardCorrection(by_number):
            tally.hear_correction(_by_seat(by_number))
        case commands.HeardNumber(number):
            tally.hear_number(tally.tally.votes if number is None else number)
        case commands.HeardDone():
            tally.hear_done()
        case commands.HeardConfirm(yes):
            tally.hear_confirm(yes)
        case commands.HeardUnclear(numbers, count):
            tally.hear_unsure([Seat(number - 1) for number in numbers], count)


def _by_seat(by_number: Mapping[int, int]) -> Counts:
    return {Seat(number - 1) if number else NOBODY: count for number, count in by_number.items()}

"""The commands that steer a game, whether they are spoken, tapped or typed."""

from narrator.refusal import Refusal
from narrator.table.play.open_ask import duration
from narrator.table.protocol.commands import SPOKEN_CONTROLS
from narrator.table.table import Table
from narrator.words import Line

MORE_TALK_SECONDS = 60
MORE_STEP_SECONDS = 15
LONGEST_CLOCK = 30 * 60
EXPLAINED = (*SPOKEN_CONTROLS, "close")
"""The controls that have a line of their own under `[cannot]`."""


def available(table: Table) -> list[str]:
    """The controls that would do something now. Public facts decide it."""
    if not (conductor := table.conductor):
        return ["start"]
    can_undo = conductor.saved.decision is not None and not table.forbids("undo")
    if conductor.outcome:
        return ["rematch", "lobby", *["undo"] * can_undo, *["skip"] * bool(conductor.speech)]
    asking = conductor.asking
    in_discussion = bool(asking and asking.ask.skippable)
    wanted = {
        "pause": not table.paused,
        "resume": table.paused and not table.hand_over,
        "skip": in_discussion or conductor.speech,
        "repeat": not table.paused,
        "time": asking and asking.countdown,
        "more_time": asking and asking.countdown and asking.countdown.left < LONGEST_CLOCK,
        "vote": in_discussion,
        "undo": can_undo,
        "close": asking and asking.can_close,
        "ballots": asking and asking.tally,
        "redeal": True,
        "end": True,
    }
    return [name for name, possible in wanted.items() if possible]


def obey(table: Table, name: str, *, spoken: bool) -> None:
    if name not in available(table):
        why = Line(f"cannot.{name}" if table.is_playing and name in EXPLAINED else "cannot.now")
        if name == "undo" and (reason := table.forbids("undo")):
            why = Line("cannot.because", reason=reason)
        if not spoken:
            raise Refusal(table.cast().write(why))
        table.narration.interject(why)
        return
    match name:
        case "start" | "rematch" | "redeal":
            table.evening.game = table.game.name
            table.deal()
        case "lobby" | "end":
            table.clear()
        case "pause":
            table.pause(Line("ack.pause"))
        case "resume":
            table.resume()
        case "undo":
            table.offer_undo()
        case _:
            _steer(table, name)


def _steer(table: Table, name: str) -> None:
    conductor, narration = table.conductor, table.narration
    assert conductor
    asking = conductor.asking
    match name:
        case "repeat":
            narration.repeat()
        case "skip" | "vote":
            if conductor.speech:
                conductor.skipped.add(conductor.speech)
            if asking and asking.ask.skippable:
                conductor.close()
            narration.fall_silent()
            narration.interject(Line(f"ack.{name}"))
        case "close":
            conductor.close()
        case "ballots":
            conductor.hand_out_ballots()
        case "time" | "more_time":
            assert asking and asking.countdown
            if name == "more_time":
                asking.extend(MORE_TALK_SECONDS if asking.ask.calls_time else MORE_STEP_SECONDS)
            narration.interject(Line(f"ack.{name}", time=duration(asking.countdown.left)))

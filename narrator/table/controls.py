"""The commands that steer a game, whether they are spoken, tapped or typed."""

from narrator.refusal import Refusal
from narrator.table.commands import SPOKEN_CONTROLS
from narrator.table.table import Table
from narrator.table.turn import duration
from narrator.words import Line

MORE_TALK_SECONDS = 60
MORE_STEP_SECONDS = 15
LONGEST_CLOCK = 30 * 60
EXPLAINED = (*SPOKEN_CONTROLS, "close")
"""The controls that have a line of their own under `[cannot]`."""


def available(table: Table) -> list[str]:
    """The controls that would do something now. Public facts decide it."""
    if not (live := table.live):
        return ["start"]
    can_undo = live.match.decision is not None and not table.forbids("undo")
    if live.outcome:
        return ["rematch", "lobby", *["undo"] * can_undo, *["skip"] * bool(live.speech)]
    turn = live.turn
    in_discussion = bool(turn and turn.ask.skippable)
    wanted = {
        "pause": not table.paused,
        "resume": table.paused and not table.hand_over,
        "skip": in_discussion or live.speech,
        "repeat": not table.paused,
        "time": turn and turn.countdown,
        "more_time": turn and turn.countdown and turn.countdown.left < LONGEST_CLOCK,
        "vote": in_discussion,
        "undo": can_undo,
        "close": turn and turn.can_close,
        "ballots": turn and turn.tally,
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
    live, narration = table.live, table.narration
    assert live
    turn = live.turn
    match name:
        case "repeat":
            narration.repeat()
        case "skip" | "vote":
            if live.speech:
                live.skipped.add(live.speech)
            if turn and turn.ask.skippable:
                live.close()
            narration.fall_silent()
            narration.interject(Line(f"ack.{name}"))
        case "close":
            live.close()
        case "ballots":
            live.hand_out_ballots()
        case "time" | "more_time":
            assert turn and turn.countdown
            if name == "more_time":
                turn.extend(MORE_TALK_SECONDS if turn.ask.calls_time else MORE_STEP_SECONDS)
            narration.interject(Line(f"ack.{name}", time=duration(turn.countdown.left)))

"""The commands that steer a game, whether they are spoken, tapped or typed."""

import zlib

from narrator.refusal import Refusal
from narrator.table.play.conductor import Conductor
from narrator.table.play.open_ask import duration
from narrator.table.protocol.commands import REMEDIES, SPOKEN_CONTROLS
from narrator.table.seating.lobby import Remedy
from narrator.table.table import Table
from narrator.words import Line

MORE_TALK_SECONDS = 60
MORE_STEP_SECONDS = 15
LONGEST_CLOCK = 30 * 60
EXPLAINED = (*SPOKEN_CONTROLS, "close")
"""The controls that have a line of their own under `[cannot]`."""
COSTLY = ("close", "finish", "redeal_round", "redeal", "end")
"""The controls that ask first. Each has a line under `[cost]`."""


def step(table: Table) -> str:
    """Names the deal and the moment in it. A page sends it back with each tap."""
    conductor = table.conductor
    return f"{conductor.saved.name}/{zlib.crc32(repr(conductor.moment).encode()):08x}" if conductor else "/"


def is_late(table: Table, seen: str | None, *, within_deal: bool = False) -> bool:
    """Whether the table has moved on since a page showed what was tapped."""
    parts = 1 if within_deal else 2
    return seen is not None and seen.split("/")[:parts] != step(table).split("/")[:parts]


def available(table: Table) -> list[str]:
    """The controls that would do something now. Public facts decide it."""
    objection = ["pause"] if table.start.announcement else []
    if not (conductor := table.conductor):
        return ["start", *objection]
    can_undo = table.undo.decision is not None
    if conductor.outcome:
        return ["rematch", "lobby", *["undo"] * can_undo, *["skip"] * bool(conductor.speech), *objection]
    asking = conductor.asking
    in_discussion = bool(asking and asking.ask.skippable)
    wanted = {
        "pause": not table.paused,
        "resume": table.paused and not table.hand_over.guest_id,
        "skip": in_discussion or conductor.speech,
        "repeat": not table.paused,
        "time": asking and asking.countdown,
        "more_time": asking and asking.countdown and asking.countdown.left < LONGEST_CLOCK,
        "vote": in_discussion and not table.current.floor,
        "undo": can_undo,
        "close": asking and asking.can_close,
        "ballots": asking and asking.tally,
        "finish": asking and "finish" in asking.ask.ways_out,
        "redeal_round": asking and "redeal_round" in asking.ask.ways_out,
        "redeal": True,
        "end": True,
    }
    return [name for name, possible in wanted.items() if possible]


def costs(table: Table) -> dict[str, Line]:
    asking = table.conductor and table.conductor.asking
    found = {name: Line(f"cost.{name}") for name in available(table) if name in COSTLY}
    if asking and "close" in found:
        then = asking.ask.if_missing or Line("cost.missing")
        found["close"] = Line("cost.close", players=sorted(asking.awaited), then=then)
    return found


def misfit(table: Table) -> tuple[Refusal, dict[str, Remedy]] | None:
    """Why the game cannot be dealt to those who are here now, and what would mend that."""
    lobby = table.current.lobby(table.current.game.name)
    try:
        lobby.review()
    except Refusal as refusal:
        return refusal, lobby.remedies(table.conductor.saved.dealt.guests if table.conductor else ())
    return None


def obey(table: Table, name: str, *, spoken: bool) -> None:
    if name in REMEDIES and (found := misfit(table)) and name in found[1]:
        table.current.lobby(table.current.game.name).apply(found[1][name])
        table.current.deal()
    elif name not in available(table):
        _explain(table, name, spoken=spoken)
    elif name == "pause" and table.start.announcement:
        table.start.call_off()
    elif name in ("start", "rematch", "redeal"):
        table.current.deal()
    elif name in ("lobby", "end"):
        table.current.clear()
    else:
        _steer(table, name)


def _explain(table: Table, name: str, *, spoken: bool) -> None:
    why = Line(f"cannot.{name}" if table.is_playing and name in EXPLAINED else "cannot.now")
    if name == "undo" and (reason := table.current.forbids("undo")):
        why = Line("cannot.because", reason=reason)
    if name == "vote" and table.current.floor:
        why = Line("floor.no_vote")
    if name == "resume" and table.paused:
        why = Line("cannot.during_hand_over")
    if spoken:
        table.conversation.reply(why)
    elif name != ("pause" if table.paused else "resume"):  # a second tap asks for what is so already
        raise Refusal(table.current.cast().write(why))


def _steer(table: Table, name: str) -> None:
    conductor, narration = table.conductor, table.narration
    assert conductor
    asking = conductor.asking
    match name:
        case "pause":
            table.pause.begin(Line("ack.pause"))
        case "resume":
            table.current.resume()
            table.undo.withdraw()
        case "undo":
            table.undo.offer()
        case "repeat":
            was_quiet = narration.is_quiet
            narration.repeat(_fresh_news(conductor))
            if asking and was_quiet:
                asking.announce_time()
        case "skip" if asking and asking.floor and asking.floor.against:
            asking.floor.drop()
        case "skip" | "vote":
            conductor.skip(to_the_vote=name == "vote")
            narration.interject(Line(f"ack.{name}"))
        case "close":
            conductor.close()
        case "finish" | "redeal_round":
            conductor.close(way_out=name)
        case "ballots":
            conductor.hand_out_ballots()
        case "time" | "more_time":
            assert asking and asking.countdown
            if name == "more_time":
                asking.extend(MORE_TALK_SECONDS if asking.ask.calls_time else MORE_STEP_SECONDS)
            table.conversation.reply(Line(f"ack.{name}", time=duration(asking.countdown.left)))


def _fresh_news(conductor: Conductor) -> Line | None:
    """What the night brought, until the day has news of its own, and again whenever the table is talking."""
    board, decision = conductor.saved.board, conductor.saved.decision
    ask = conductor.asking.ask if conductor.asking else None
    if board.night or (ask and (ask.tally or ask.secret)):
        return None
    is_stale = decision is not None and repr(decision.phase) == repr(board.phase)
    return board.answers.get("night") if (ask and ask.calls_time) or not is_stale else None

"""The live night. Unless it is called, eyes stay open: every phone has the same list, and then a note."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from narrator.game import is_gentle
from narrator.games.mafia.called import CalledNight, NoVoice, Settled
from narrator.games.mafia.resolution import resolve
from narrator.games.mafia.role import Player
from narrator.games.mafia.stage import Stage
from narrator.games.shared.community import seats
from narrator.questions import Answer, Choice, Manner, Pick, Question
from narrator.script import Ask, Say, Script, Until, draw, say
from narrator.words import Line, sentences

READING_SECONDS = 8
SOUNDS = {"event.shootout": "shootout", "event.miss": "shot", "event.hit": "shot"}
"""Public events are told in this order, since the order in which they happened follows roles and seats."""
DRAMA = {
    "godfather_proxy_choice": 0,
    "night_immune": 2,
    "doctor_revive_success": 3,
    "bodyguard_shootout": 4,
}
"""The events that the timeline keeps, and how great a turning point each is."""

Picks: TypeAlias = Mapping[Player, Player]


def night(stage: Stage) -> Script[None]:
    town = stage.town
    yield from stage.nightfall()
    called = CalledNight(stage)
    if stage.calls_roles:
        with suppress(NoVoice):
            yield from called.call_roles()
    else:
        yield Say(Line("night.first" if stage.night == 1 else "night.falls"), sound="night")
    picks = {player: target for player, target in called.settled.items() if target}
    if not stage.calls_roles:
        picks = {**(yield from _everyone_picks(stage, called.settled)), **picks}
    lots = yield from draw(stage.key("lots"), seats(town.living), len(town.living))
    if stage.calls_roles:
        with suppress(NoVoice):
            yield from called.show_findings(_within_reach(stage, picks), lots)
    choices, awake = _within_reach(stage, picks), town.living
    stage.events = resolve(town, choices, lots)
    dead = [player for player in awake if not player.alive]
    _chronicle(stage, choices, dead)
    yield from _heard_in_the_street(stage)
    yield from _dawn(stage, dead)
    # Notes come last, so that no phone knows of its death before the table does.
    yield from _everyone_reads(stage, awake, picks, choices)


def _within_reach(stage: Stage, picks: Picks) -> Picks:
    return {player: target for player, target in picks.items() if target in stage.town.targets(player)}


def _everyone_picks(stage: Stage, settled: Settled) -> Script[Picks]:
    town = stage.town
    questions = {each: _question(stage, each, each in settled) for each in town.in_night_order(town.living)}
    seconds = stage.options["night_seconds"]
    reply = yield from stage.ask(_secret(stage, "choose", list(questions.values()), seconds))
    picked = {player: (reply.to(question) or Answer()).seat() for player, question in questions.items()}
    return {player: town.players[seat] for player, seat in picked.items() if seat and player not in settled}


def _question(stage: Stage, player: Player, has_acted: bool) -> Question:
    """The list holds all the living, lest its length betray a role. A name out of reach is a pass."""
    town, role = stage.town, player.role
    targets = [] if has_acted else town.targets(player)
    if not targets:
        name, prompt, manner = "suspect", Line("night.suspect"), Manner.ASIDE
    elif player.is_mafia and town.settings.one_kill:
        name, prompt = "mafia", Line("night.agree") if len(town.mafia) > 1 else role.line("ask")
        manner = Manner.TOGETHER if len(town.mafia) > 1 else Manner.ALONE
    else:
        name, prompt, manner = role.key, role.line("ask", vests=player.vests), Manner.ALONE
    # Every name has a hint, or the sight of one would tell.
    living, in_reach = seats(town.living), seats(targets)
    hints: dict[Choice, Line] = {
        seat: Line("night.in_reach" if seat in in_reach else "night.out_of_reach") for seat in living
    }
    pick = Pick(living, least=0, hints=hints)
    return Question(name, player.seat, prompt, [pick], manner, hidden=True)


def _secret(stage: Stage, name: str, questions: Sequence[Question], seconds: float) -> Ask:
    key = stage.key(name)
    return Ask(key, questions, Line(f"night.{name}"), Until.CLOCK, seconds, clock=key, secret=True)


def _heard_in_the_street(stage: Stage) -> Script[None]:
    for key, gunfire in SOUNDS.items():
        for event, seconds in stage.events.public():
            if event.line and event.line.key == key:
                yield Say(event.line, sound=None if is_gentle(stage.options) else gunfire, seconds=seconds)


def _dawn(stage: Stage, dead: list[Player]) -> Script[None]:
    stage.is_night = False
    yield Say(Line("dawn.breaks"), sound="dawn")
    yield from stage.wake()
    yield stage.board()
    yield from stage.tell_the_news(_news(stage, dead))


def _news(stage: Stage, dead: list[Player]) -> Script[None]:
    found = Say(Line("dawn.dead", players=seats(dead)), sound="death")
    yield from stage.report(found if dead else say("dawn.nobody_dead"))
    yield from stage.mourn(dead)


def _everyone_reads(stage: Stage, awake: list[Player], picks: Picks, choices: Picks) -> Script[None]:
    """What the night told each player. Their card keeps it, after what they did."""
    reading = []
    for player in awake:
        told = [event.line for event in stage.events.walk() if event.line and player.id in event.targets]
        kept = note = sentences(told) if told else _nothing_happened(player, picks, choices)
        if told and player in choices and not (player.role.makes_findings and player.alive):
            kept = sentences([player.role.line("did", target=choices[player].seat), note])
        yield stage.note(player, kept, last_night=True)
        reading.append(Question("note", player.seat, note))
    if not stage.calls_roles:
        yield from stage.ask(_secret(stage, "read", reading, READING_SECONDS))


def _nothing_happened(player: Player, picks: Picks, choices: Picks) -> Line:
    """As long as a note that has news."""
    if player in choices:
        return player.role.line("quiet", target=choices[player].seat, vests=player.vests)
    if picks.get(player, player) is player:
        return Line("note.slept")
    return Line("note.wondered", target=picks[player].seat)


def _chronicle(stage: Stage, choices: Picks, dead: list[Player]) -> None:
    for player, target in choices.items():
        stage.remember(player.role.line("recap", player=player.seat, target=target.seat))
    for event in stage.events.walk():
        if event.line and event.event_id in DRAMA:
            told = seats(player for player in stage.town.players if player.id in event.targets)
            deed = Line(f"recap.{event.event_id}", told=told, **event.line.gaps)
            stage.remember(deed, DRAMA[event.event_id])
    for player in dead:
        stage.remember_death("recap.died", player)

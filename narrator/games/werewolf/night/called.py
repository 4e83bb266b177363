"""Eyes closed, and one role at a time. Nothing that the table hears gives a role away."""

from collections.abc import Iterable, Sequence

from narrator.games.werewolf.night import quick
from narrator.games.werewolf.night.deeds import DONE, act, questions_for, read_news
from narrator.games.werewolf.player import seats
from narrator.games.werewolf.role import News, Role
from narrator.games.werewolf.village import Village
from narrator.questions import Question, acknowledgements
from narrator.script import Ask, Reply, Say, Script, Until, say
from narrator.words import Line

READING_SECONDS = 5
LOOKING_SECONDS = 8
PATIENCE = 3
"""A step that waits for its tap gives up after this many times the length of a fixed step."""


class NoVoice(Exception):
    """Nobody would hear their call, so this night and all that follow are quick ones."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask


def called_night(village: Village, roles: Sequence[Role]) -> Script[None]:
    yield from village.close_eyes(Line("night.first" if village.night == 1 else "night.falls"))
    for turn, role in enumerate(roles):
        waits = role.is_known_to_act()
        try:
            yield from _call(village, role, waits)
        except NoVoice as lost:
            yield from _open_eyes(village)
            # Under the same key, so that the table keeps whatever was answered already.
            return (yield from quick.in_beats(village, roles[turn:], first_key=lost.ask.key))
        try:
            yield from _send_to_sleep(village, role, waits)
        except NoVoice as lost:
            yield from _open_eyes(village)
            village.unread |= {village.players[news.seat]: news.prompt for news in lost.ask.questions}
            yield from quick.read(village)
            return (yield from quick.in_beats(village, roles[turn + 1 :]))


def _call(village: Village, role: Role, waits: bool) -> Script[None]:
    step = village.options["night_seconds"]
    reading = READING_SECONDS if role.news is News.ACTOR else 0
    questions = questions_for(role)
    # Whoever wakes has something to tap, so that a spent power takes its time too.
    idle = {each: Question(role.name, each.seat, Line("night.idle"), button=DONE) for each in role.wakers()}
    seconds = step * PATIENCE if waits else step - reading
    reply = yield from _ask(
        village, role.name, (idle | questions).values(), role.line("wake"), seconds, waits
    )
    yield from act(role, questions, reply)


def _send_to_sleep(village: Village, role: Role, waits: bool) -> Script[None]:
    if role.news is News.ACTOR:
        waits = waits and role.is_known_to_act()  # someone may have gone home since
        news = yield from read_news(village)
        # After a pass there is something to tap too, or a short step would tell of it.
        passed = set(seats(role.wakers())) - {each.seat for each in news}
        news += acknowledgements("news", sorted(passed), Line("card.quiet_night"), DONE)
        seconds = village.options["night_seconds"] if waits else READING_SECONDS
        yield from _ask(village, f"{role.name}/result", news, None, seconds, waits)
    yield Say(role.line("sleep"))
    if role.news is News.EVERYONE:
        news = yield from read_news(village, otherwise=role.line("no_news"))
        look = role.line("look")
        yield from _ask(village, f"{role.name}/news", news, look, LOOKING_SECONDS, waits=False, everyone=True)
        yield say("night.look_away")


def _open_eyes(village: Village) -> Script[None]:
    village.calls_roles = False
    yield village.board()
    yield Say(Line("quick.instead"), sound="dawn")


def _ask(
    village: Village,
    name: str,
    questions: Iterable[Question],
    prompt: Line | None,
    seconds: int,
    waits: bool,
    everyone: bool = False,
) -> Script[Reply]:
    ask = Ask(
        village.key(name),
        list(questions),
        prompt,
        Until.ALL if waits else Until.CLOCK,
        seconds,
        secret=True,
        reminder=Line("night.reminder") if waits else None,
        meanwhile=Line("night.asleep"),
        ways_out=["open_eyes"],
        one_by_one=everyone,
    )
    reply = yield from village.ask(ask)
    if reply.way_out:
        raise NoVoice(ask)
    return reply

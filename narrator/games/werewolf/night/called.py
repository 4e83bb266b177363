"""Eyes closed, and one role at a time. Nothing that the table hears gives a role away."""

from collections.abc import Iterable, Sequence

from narrator.games.werewolf.night.deeds import DONE, act, questions_for, read_news
from narrator.games.werewolf.role import News, Role
from narrator.games.werewolf.village import Village
from narrator.questions import Question
from narrator.script import Ask, Reply, Say, Script, Until, say
from narrator.words import Line

READING_SECONDS = 5
LOOKING_SECONDS = 8
PATIENCE = 3
"""A step that waits for its tap gives up after this many times the length of a fixed step."""


def called_night(village: Village, roles: Sequence[Role]) -> Script[None]:
    yield Say(Line("night.first" if village.night == 1 else "night.falls"), sound="night")
    for role in roles:
        yield from _call(village, role)
        if role.news is News.EVERYONE:
            yield from _everyone_looks(village, role)


def _call(village: Village, role: Role) -> Script[None]:
    step = village.options["night_seconds"]
    reading = READING_SECONDS if role.news is News.ACTOR else 0
    waits = role.is_known_to_act()
    questions = questions_for(role)
    # Whoever wakes has something to tap, so that a spent power takes its time too.
    idle = {each: Question(role.name, each.seat, Line("night.idle"), button=DONE) for each in role.wakers()}
    seconds = step * PATIENCE if waits else step - reading
    reply = yield from _ask(
        village, role.name, (idle | questions).values(), role.line("wake"), seconds, waits
    )
    yield from act(role, questions, reply)
    if reading:
        waits = waits and role.is_known_to_act()  # someone may have gone home since
        news = yield from read_news(village)
        yield from _ask(village, f"{role.name}/result", news, None, step if waits else reading, waits)
    yield Say(role.line("sleep"))


def _everyone_looks(village: Village, role: Role) -> Script[None]:
    news = yield from read_news(village, otherwise=role.line("no_news"))
    yield from _ask(village, f"{role.name}/news", news, role.line("look"), LOOKING_SECONDS, waits=False)
    yield say("night.look_away")


def _ask(
    village: Village, name: str, questions: Iterable[Question], prompt: Line | None, seconds: int, waits: bool
) -> Script[Reply]:
    return village.ask(
        Ask(
            village.key(name),
            list(questions),
            prompt,
            Until.ALL if waits else Until.CLOCK,
            seconds,
            secret=True,
            reminder=Line("night.reminder") if waits else None,
            meanwhile=Line("night.asleep"),
        )
    )

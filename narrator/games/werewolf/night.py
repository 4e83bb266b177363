"""The night: each role is called, chooses and acts, and nothing that the table hears gives it away."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from narrator.ballot import leaders
from narrator.games.werewolf.player import Player
from narrator.games.werewolf.role import News, Role
from narrator.games.werewolf.village import Village
from narrator.questions import Answer, Manner, Question
from narrator.script import Ask, Reply, Say, Script, Tell, Until, draw_one, or_drawn
from narrator.words import Line

READING_SECONDS = 5
LOOKING_SECONDS = 8
PATIENCE = 3
"""A step that waits for its tap gives up after this many times the length of a fixed step."""

DONE = Line("button.done")


def night(village: Village) -> Script[None]:
    village.night += 1
    village.is_night = True
    village.attacks = []
    village.prey = village.intruder = village.last_vote = None
    yield village.board()
    yield Say(Line("night.first" if village.night == 1 else "night.falls"), sound="night")
    for role in village.roles.values():
        if role.hour and role.is_called():
            yield from _call(village, role)


def _call(village: Village, role: Role) -> Script[None]:
    seconds = village.options["night_seconds"]
    waits = role.is_known_to_act()
    questions = questions_for(role)
    if waits:
        ask = _secret(
            village, role.name, questions.values(), role.line("wake"), seconds * PATIENCE, Until.ALL
        )
    else:
        seconds -= READING_SECONDS if role.news is News.ACTOR else 0
        ask = _secret(village, role.name, questions.values(), role.line("wake"), seconds)
    yield from act(role, questions, (yield from village.ask(ask)))
    if role.news is News.ACTOR:
        reading = yield from read_news(village)
        key = f"{role.name}/result"
        if waits:
            yield from village.ask(_secret(village, key, reading, None, seconds, Until.ALL))
        else:
            yield from village.ask(_secret(village, key, reading, None, READING_SECONDS))
    yield Say(role.line("sleep"))
    if role.news is News.EVERYONE:
        yield from _everyone_looks(village, role)


def _everyone_looks(village: Village, role: Role) -> Script[None]:
    village.news = {player: role.line("no_news") for player in village.living} | village.news
    reading = yield from read_news(village)
    yield from village.ask(_secret(village, f"{role.name}/news", reading, role.line("look"), LOOKING_SECONDS))
    yield Say(Line("night.look_away"))


def _secret(
    village: Village,
    name: str,
    questions: Iterable[Question],
    prompt: Line | None,
    seconds: float,
    until: Until = Until.CLOCK,
) -> Ask:
    return Ask(
        village.key(name),
        list(questions),
        prompt,
        until,
        seconds,
        secret=True,
        reminder=Line("night.reminder") if until is Until.ALL else None,
        meanwhile=Line("night.asleep"),
    )


def questions_for(role: Role) -> dict[Player, Question]:
    """Whoever wakes has something to tap, so that the step is as long with a spent power as without."""
    questions = {}
    for player in role.wakers():
        question = role.question(player) if role.can_act(player) else None
        idle = Question(role.name, player.seat, Line("night.idle"), button=DONE)
        questions[player] = question or idle
    return questions


def act(role: Role, questions: Mapping[Player, Question], reply: Reply) -> Script[None]:
    village = role.village
    asked = {player: _among_living(village, each) for player, each in questions.items() if player.alive}
    asked = {player: question for player, question in asked.items() if question.has_choices}
    for player, question in asked.items():
        key = village.key(question.name)
        if question.manner is Manner.TOGETHER:
            agreed = yield from _most_picked(key, list(asked.values()), reply)
            yield from role.act(player, agreed) or ()
            return
        yield from role.act(player, (yield from or_drawn(key, question, reply.to(question)))) or ()


def read_news(village: Village) -> Script[list[Question]]:
    """News stays on the phone until Done, and on the card for good."""
    news, village.news = village.news, {}
    for player, line in news.items():
        yield Tell(player.seat, Line("card.note", phase=village.phase, note=line))
    return [Question("news", player.seat, line, button=DONE) for player, line in news.items()]


def _among_living(village: Village, question: Question) -> Question:
    """Someone may have gone home since the question was put."""
    for player in village.players:
        if not player.alive:
            question = question.without(player.seat)
    return question


def _most_picked(key: str, questions: Sequence[Question], reply: Reply) -> Script[Answer]:
    answers = [answer for question in questions if (answer := reply.to(question)) is not None]
    picked = leaders(Counter(seat for answer in answers for seat in answer.seats()))
    if len(picked) > 1:
        picked = [(yield from draw_one(key, picked))]
    return (yield from or_drawn(key, questions[0], Answer(targets=tuple(picked)) if answers else None))

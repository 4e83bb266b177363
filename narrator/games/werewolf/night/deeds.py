"""What a role is asked at night, and what comes of the answer."""

from collections import Counter
from collections.abc import Mapping, Sequence

from narrator.ballot import leaders
from narrator.games.werewolf.player import Player
from narrator.games.werewolf.role import Role
from narrator.games.werewolf.village import Village
from narrator.questions import Answer, Manner, Question
from narrator.script import Reply, Script, Tell, draw_one, or_drawn
from narrator.words import Line

DONE = Line("button.done")


def questions_for(role: Role) -> dict[Player, Question]:
    able = filter(role.can_act, role.wakers())
    return {player: question for player in able if (question := role.question(player))}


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


def read_news(village: Village, otherwise: Line | None = None) -> Script[list[Question]]:
    """News stays on the phone until Done, and on the card for good. With `otherwise`, everyone has some."""
    news, village.news = village.news, {}
    if otherwise:
        news = {player: news.get(player, otherwise) for player in village.living}
    for player, line in news.items():
        if line is not otherwise:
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

"""What a role is asked at night, and what comes of the answer."""

from collections import Counter
from collections.abc import Mapping, Sequence

from narrator.ballot import leaders
from narrator.games.werewolf.player import Player
from narrator.games.werewolf.role import News, Nights, Role
from narrator.games.werewolf.village import Village
from narrator.questions import Answer, Manner, Question
from narrator.script import Reply, Script, draw_one, or_drawn
from narrator.words import Line, sentences

DONE = Line("button.done")


def questions_for(role: Role) -> dict[Player, Question]:
    able = filter(role.can_act, role.wakers())
    if role.nights is Nights.FIRST:
        able = filter(lambda player: player.first_night == role.village.night, able)
    return {player: question for player in able if (question := role.question(player))}


def act(role: Role, questions: Mapping[Player, Question], reply: Reply) -> Script[None]:
    village = role.village
    asked = {player: _among_living(village, each) for player, each in questions.items() if player.alive}
    asked = {player: question for player, question in asked.items() if question.has_choices}
    for player, question in asked.items():
        together = question.manner is Manner.TOGETHER
        if player in village.blocked and not together and role.nights is not Nights.FIRST:
            yield from _thwart(role, player)
            continue
        actors = asked if together else {player: question}
        answer, is_drawn = yield from _decide(village.key(question.name), list(actors.values()), reply)
        if deeds := _in_words(role, question, answer):
            deed = sentences([Line("card.drawn"), *deeds] if is_drawn else deeds)
            for actor in actors:
                yield village.note(actor, deed)
                if is_drawn or role.news is News.EVERYONE:
                    village.unread[actor] = deed
        yield from role.act(player, answer) or ()
        if together:
            return


def read_news(village: Village, otherwise: Line | None = None) -> Script[list[Question]]:
    """News stays on the phone until Done, and on the card for good. With `otherwise`, everyone has some."""
    news, village.news = village.news, {}
    for player, line in news.items():
        yield village.note(player, line)
    if otherwise:
        news, village.unread = village.unread | news, {}
        news = {player: news.get(player, otherwise) for player in village.living}
    return [Question("news", player.seat, line, button=DONE) for player, line in news.items()]


def _thwart(role: Role, player: Player) -> Script[None]:
    """A blocked player is asked like any other, and learns of it only afterwards."""
    village, blocked = role.village, Line("card.blocked")
    if role.news is News.ACTOR:
        village.inform(player, blocked)
    else:
        village.unread[player] = blocked
        yield village.note(player, blocked)


def _among_living(village: Village, question: Question) -> Question:
    """Someone may have gone home since the question was put."""
    for player in village.players:
        if not player.alive:
            question = question.without(player.seat)
    return question


def _decide(key: str, questions: Sequence[Question], reply: Reply) -> Script[tuple[Answer, bool]]:
    """One player's answer, or what most of a pack picked, and whether chance had to choose it."""
    answers = [answer for question in questions if (answer := reply.to(question)) is not None]
    if not answers:
        return (yield from or_drawn(key, questions[0], None)), True
    if questions[0].manner is not Manner.TOGETHER:
        return answers[0], False
    picked = leaders(Counter(seat for answer in answers for seat in answer.seats()))
    if is_tied := len(picked) > 1:
        picked = [(yield from draw_one(key, picked))]
    return Answer(targets=tuple(picked)), is_tied


def _in_words(role: Role, question: Question, answer: Answer) -> list[Line]:
    """A sentence for each pick: the role's `did.PICK` line, or a plain one unless a result will say it."""
    deeds = []
    for pick in question.picks:
        chosen = [pick.labels.get(choice, choice) for choice in answer.get(pick.name, ())]
        own = role.line(f"did.{pick.name}", chosen=chosen)
        if chosen and own.key in role.own_words().lines:
            deeds.append(own)
        elif chosen and (pick.least or role.news is not News.ACTOR):
            deeds.append(Line("card.chose", chosen=chosen))
    return deeds

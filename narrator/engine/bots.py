"""How a bot answers."""

import random
from collections.abc import Collection, Mapping

from narrator.floor import Accusation, Floor
from narrator.game import Game
from narrator.questions import Answer, Manner, Question
from narrator.script import Ask, Reply, Until
from narrator.words import Seat

NAMES = (
    "Agnes", "Bruno", "Clara", "Dmitri", "Edith", "Felix", "Greta", "Hugo", "Ingrid", "Jasper",
    "Katya", "Leopold", "Mabel", "Nico", "Olive", "Percy", "Quentin", "Rosa", "Silas", "Tilda",
    "Ursula", "Victor", "Wanda", "Xavier", "Yvonne", "Zelda", "Amos", "Beatrix", "Conrad", "Daphne",
)  # fmt: skip

STIRS = 0.6
"""How often some bot steps forward in an ask that ends on the first answer."""
ACCUSES = 0.85
"""How often some bot brings an accusation, each time that the floor is opened."""


def at_random(question: Question, rng: random.Random) -> Answer:
    """Any legal answer."""
    picks = [pick for pick in question.picks if pick.choices]
    if question.tucked:
        pick = rng.choice([pick for pick in picks if not pick.for_show])
        return question.check({pick.name: [rng.choice(pick.choices)]})
    chosen = {}
    for pick in picks:
        most = min(pick.most, len(pick.choices))
        count = most if question.manner is Manner.BALLOT else rng.randint(pick.least, most)
        chosen[pick.name] = rng.sample(pick.choices, count)
    return question.check(chosen)


def answer(game: Game, question: Question, rng: random.Random) -> Answer:
    advice = game.advise(question, rng) if question.has_choices else None
    return at_random(question, rng) if advice is None else question.check(advice)


def partners_pick(ask: Ask, question: Question, picks: Mapping[str, Answer]) -> Answer | None:
    """What someone else who must agree on this question has picked."""
    if question.manner is not Manner.TOGETHER:
        return None
    others = [each for each in ask.questions if each.name == question.name and each is not question]
    return next((picks[each.id] for each in others if each.id in picks), None)


def accusation(game: Game, floor: Floor, bots: Collection[Seat], rng: random.Random) -> Accusation | None:
    able = [question for question in floor.questions() if question.seat in bots]
    if not able or rng.random() > ACCUSES:
        return None
    question = rng.choice(able)
    return Accusation(question.seat, answer(game, question, rng).seats()[0])


def reply(game: Game, ask: Ask, rng: random.Random) -> Reply:
    if ask.floor and (made := accusation(game, ask.floor, game.seats, rng)):
        return Reply(accusation=made)
    questions = ask.questions
    if ask.until is Until.FIRST:
        able = [question for question in questions if question.has_choices]
        questions = [rng.choice(able)] if able and rng.random() < STIRS else []
    answers: dict[str, Answer] = {}
    for question in questions:
        answers[question.id] = partners_pick(ask, question, answers) or answer(game, question, rng)
    return Reply(answers)

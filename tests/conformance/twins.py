"""Two games that differ only in what one viewer may not know."""

import importlib
from contextlib import suppress
from dataclasses import dataclass, field, replace

from narrator.board import Board
from narrator.engine import bots
from narrator.engine.stepper import Stepper, could_be
from narrator.game import Deal
from narrator.questions import Manner
from narrator.refusal import Refusal
from narrator.script import Reply, Say, Until
from narrator.words import Seat
from tests.conformance.setups import random_setup


@dataclass
class Twin:
    deal: Deal
    draws: dict = field(default_factory=dict)
    replies: list = field(default_factory=list)
    seen: list = field(default_factory=list)
    """What reached the viewer, up to and including each ask."""


@dataclass
class Twins:
    setup: object
    viewer: Seat | None
    one: Twin
    other: Twin

    def __iter__(self):
        return iter((self.one, self.other))

    @property
    def differ(self):
        return (self.one.deal, self.one.draws) != (self.other.deal, self.other.draws)


def make_twins(game, players, rng, *, same_draws=0.85, upsets=0, **options):
    """Play both for as long as the rules entitle the viewer to the same knowledge.

    `upsets` is the share of asks that end otherwise than by everyone answering.
    """
    entitled = importlib.import_module(f"tests.games.{game.name}.entitled").entitled
    setup = random_setup(game, players, rng, **options)
    viewer = rng.choice([None, *map(Seat, range(players))])
    deal = setup.deal(players, rng)
    twins = Twins(setup, viewer, Twin(deal), Twin(_swapped(deal, viewer, rng)))
    one, other = twins.one, twins.other
    runs = [
        Stepper(setup.game(twin.deal, setup.options(players)), _chance(twin, leader, rng, same_draws))
        for twin, leader in ((one, one), (other, one))
    ]
    replies = [None, None]
    while True:
        cues = [run.advance(reply) for run, reply in zip(runs, replies, strict=True)]
        if any(run.outcome for run in runs) or entitled(runs[0].game, viewer) != entitled(
            runs[1].game, viewer
        ):
            return twins
        for twin, run, own in zip((one, other), runs, cues, strict=True):
            twin.seen.append(_seen(run.game, viewer, own, run.ask))
        if one.seen[-1] != other.seen[-1]:
            return twins
        lead = bots.reply(runs[0].game, runs[0].ask, rng)
        if (following := _follow(runs[0].ask, lead, runs[1].ask, viewer, rng)) is None:
            return twins
        replies = [lead, following]
        if upsets and rng.random() < upsets:
            replies = _upset(twins, runs[0].ask, replies, rng)
        one.replies.append(replies[0])
        other.replies.append(replies[1])


def _upset(twins, ask, replies, rng):
    """The table takes a way out, the host goes on without someone's answer, or someone goes home."""
    if ask.ways_out and rng.random() < 0.5:
        return [Reply(way_out=rng.choice(sorted(ask.ways_out)))] * 2
    if ask.if_missing and ask.questions:
        missing = rng.choice(ask.questions).id
        return [
            Reply({key: each for key, each in reply.answers.items() if key != missing}) for reply in replies
        ]
    gone = {twins.viewer, *(reply.left for reply in twins.one.replies)}
    present = [seat for seat in map(Seat, range(len(twins.one.deal.roles))) if seat not in gone]
    return [Reply(left=rng.choice(present))] * 2 if present else replies


def _swapped(deal, viewer, rng):
    cards = [*deal.roles, *deal.spare]
    for _ in range(rng.randint(1, 3)):
        one, other = rng.sample([place for place in range(len(cards)) if place != viewer], 2)
        cards[one], cards[other] = cards[other], cards[one]
    return replace(deal, roles=cards[: len(deal.roles)], spare=cards[len(deal.roles) :])


def _chance(twin, leader, rng, same_draws):
    def chance(draw):
        led = leader.draws.get(draw.key)
        follows = led is not None and could_be(draw, led) and rng.random() < same_draws
        twin.draws[draw.key] = led if follows else rng.sample(draw.among, draw.count)
        return twin.draws[draw.key]

    return chance


def _follow(led_ask, lead, ask, viewer, rng):
    """The same open choices, and the viewer's own. Secret choices may differ, but often agree, to keep
    the games alike for longer. `None` if an open choice cannot be made in both."""
    if made := lead.accusation:
        return lead if made.against in ask.floor.choices(made.by) else None
    by_name = {question.name: lead.to(question) for question in led_ask.questions}
    answers = {}
    for question in ask.questions:
        own = lead.to(question)
        if ask.until is Until.FIRST and own is None:
            continue
        shared = question.manner is Manner.TOGETHER and any(
            each.seat == viewer and each.name == question.name for each in ask.questions
        )
        is_open = question.seat == viewer or shared or not (ask.secret or question.hidden)
        led = by_name.get(question.name) if own is None else own
        answer = bots.partners_pick(ask, question, answers)
        if answer is None and led is not None and (is_open or rng.random() < 0.8):
            with suppress(Refusal):
                answer = question.check(led)
        if answer is None and is_open:
            return None
        answers[question.id] = bots.at_random(question, rng) if answer is None else answer
    return Reply(answers)


def _seen(game, viewer, cues, ask):
    # Even of a secret step, its length shows whether it waits for anyone.
    asked = ask.is_answered({}) if ask.secret else [question.seat for question in ask.questions]
    shape = (ask.key, ask.prompt, ask.until, ask.seconds, ask.secret, ask.reminder, ask.meanwhile, asked)
    offers = (
        ask.ways_out,
        ask.if_missing,
        ask.reading,
        ask.decision,
        *map(game.survives_leaving, game.seats),
    )
    tally = ask.tally and (ask.tally.votes, ask.tally.head_start)
    own_cues = [cue for cue in cues if isinstance(cue, Say | Board) or cue.seat == viewer]
    own_questions = [question for question in ask.questions if question.seat == viewer]
    floor = ask.floor and (ask.floor.accusers, ask.floor.suspects, ask.floor.choices(viewer))
    return [repr(each) for each in (*own_cues, shape, offers, tally, floor, *own_questions)]

"""What every game must do, at every size."""

import json
import random

import pytest

from narrator.engine import bots
from narrator.engine.records import replay
from narrator.engine.setup import Setup
from narrator.engine.simulation import simulate, transcript
from narrator.engine.stepper import Stepper, chance_from
from narrator.refusal import Refusal
from narrator.script import Reply
from tests.conformance.setups import GAMES, SIZES, lay, phones_only, random_setup


@pytest.mark.parametrize(("name", "players"), SIZES)
def test_the_suggested_set_up_can_be_dealt_without_a_warning(name, players):
    assert Setup(GAMES[name]).review(players) == []


@pytest.mark.parametrize(("name", "players"), SIZES)
def test_random_play_ends_and_its_record_replays_to_the_same_end(name, players):
    rng = random.Random(players)
    for _ in range(8):
        setup = random_setup(GAMES[name], players, rng)
        game = simulate(setup, players, rng)
        result = replay(json.loads(json.dumps(game.record)), GAMES)
        assert result["winner"] == game.outcome.winner
        assert result["winners"] == [bots.NAMES[seat] for seat in game.outcome.winners]
        assert all(line and "{" not in line for line in transcript(setup, game))


@pytest.mark.parametrize(("name", "players"), SIZES)
def test_a_game_ends_whoever_goes_home_and_whenever(name, players):
    rng = random.Random(players)
    for _ in range(8):
        setup = random_setup(GAMES[name], players, rng)
        run = Stepper(setup.game(setup.deal(players, rng), setup.options(players)), chance_from(rng))
        present, eagerness = list(run.game.seats), rng.choice([0.03, 0.1, 0.5])
        run.advance()
        for _ in range(5000):
            if run.outcome:
                break
            assert {question.seat for question in run.ask.questions} <= set(present)
            if present and rng.random() < eagerness:
                run.advance(Reply(left=present.pop(rng.randrange(len(present)))))
            else:
                run.advance(bots.reply(run.game, run.ask, rng))
        assert run.outcome


@pytest.mark.parametrize(("name", "players"), SIZES)
def test_only_offered_moves_are_accepted_and_the_journal_gives_the_same_views(party, name, players):
    table = party(players, game=name, seed=players)
    lay(table, random_setup(GAMES[name], players, table.rng, **phones_only(GAMES[name]))).start()
    play_with_strays_and_restarts(table, restarts=0.08)
    assert table.public()["outcome"]


def play_with_strays_and_restarts(table, restarts, until=()):
    """To the end, or to the first step whose key starts with `until`. Returns the steps that were tried."""
    checked = set()
    while table.table.is_playing and not (table.key or "").startswith(until):
        table.tick()
        if table.key and table.key not in checked:
            checked.add(table.key)
            refuse_what_is_not_offered(table)
            if table.rng.random() < restarts:
                table.answer_all(table.at_random, share=0.5)
                survive_a_restart(table)
        if table.key:
            table.answer_all(table.at_random)
    return checked


def refuse_what_is_not_offered(table):
    questions = {name: table.phone(name)["question"] for name in table.tokens}
    name = table.rng.choice(list(questions))
    own = table.table.conductor.asking.ask.questions
    for foreign in {question["id"] for question in questions.values() if question}:
        if not any(each.seat == list(questions).index(name) and foreign.endswith(each.name) for each in own):
            with pytest.raises(Refusal):
                table.tap(name, "answer", question=foreign, picks={})
    for pick in questions[name]["picks"] if questions[name] else ():
        offered = [choice["value"] for choice in pick["choices"]]
        everything = [*range(-1, len(questions) + 1), True, False, "wolf"]
        strays = [[value] for value in everything if json.dumps(value) not in map(json.dumps, offered)]
        too_many = [offered] if len(offered) > pick["most"] else []
        for values in [*strays, *too_many, offered[:1] * 2, *([[]] if pick["least"] else [])]:
            with pytest.raises(Refusal):
                table.tap(name, "answer", question=questions[name]["id"], picks={pick["field"]: values})


def survive_a_restart(table):
    def views():
        public = table.public()
        phones = [table.phone(name) for name in table.tokens]
        return [public[part] for part in ("deal", "seats", "board", "deck", "options", "secret")], phones

    def wants_a_second():
        """Such an accusation is not journalled. It lapses in a crash as it does in silence."""
        asking = table.table.conductor.asking
        return asking and asking.floor and asking.floor.against

    def hear_the_narrator_out():
        while not table.table.narration.is_quiet or wants_a_second():
            table.table.tick(0.25)

    hear_the_narrator_out()
    if table.key:
        before = views()
        table.restart()
        assert table.public()["paused"]
        table.host("resume")
        hear_the_narrator_out()
        assert views() == before


@pytest.mark.parametrize("name", GAMES)
def test_bots_fill_the_other_seats_for_one_person(party, name):
    table = party(1, game=name, bots=7).start()
    table.play_until(choose=table.at_random)
    assert table.public()["stage"] == "over"


@pytest.mark.parametrize("name", GAMES)
def test_every_option_and_card_has_its_words(name):
    game, lines = GAMES[name], GAMES[name].words().lines
    for rule in game.house_rules:
        assert f"options.{rule.name}.label" in lines
        for value in rule.values:
            assert {f"options.{rule.name}.{str(value).lower()}", f"options.{rule.name}.any"} & lines.keys()
    assert {f"{role}.{part}" for role in game.cards for part in ("name", "card")} <= lines.keys()
    assert game.words().paragraphs("introduction") and game.words().paragraphs("rules")

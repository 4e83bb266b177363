"""What the table does when it is spoken to. How words become these commands is tested with the ears."""

import pytest

from narrator import scenes
from narrator.game import Game
from narrator.script import Outcome, say
from narrator.table.protocol.answers import TOPICS
from narrator.table.protocol.commands import HeardConfirm, HeardQuestion, HeardSomethingElse, HeardWakeWord
from narrator.words import Line
from tests.conformance.setups import GAMES
from tests.party import Transcript
from tests.table.conftest import ROLES


def said(table, heard):
    """All that the narrator says in reply."""
    before = len(table.room.lines)
    table.shout(heard)
    table.wait(0.75)
    return " ".join(table.room.lines[before:])


def asked(table, topic, about=None):
    return said(table, HeardQuestion(topic, about))


# Questions


@pytest.mark.parametrize(
    ("topic", "about", "answer"),
    [
        ("alive", None, "7 are still in: Ada, Ben, Cy, Di, Ed, Flo and Hal."),
        ("out", None, "Gus (Villager) is out."),
        ("night", None, "Gus did not live to see the morning. Gus was… a villager."),
        ("turn", None, "Anyone may speak."),
        ("deck", None, "In this game: 2 werewolves, the seer, the hunter and 4 villagers."),
        ("last_vote", None, "I have no vote to report yet."),
        ("score", None, "Nobody has won a game yet this evening."),
        (
            "goal",
            None,
            "The village wins when the last wolf is gone. The wolves win when they equal the rest.",
        ),
        ("role", "seer", "The Seer card says: Each night you learn the truth"),
        ("role", "little_girl", "That role is not in this deck. The Little Girl card says:"),
        ("role", "merlin", "Werewolf has no such role."),
    ],
)
def test_questions_in_werewolf(village, topic, about, answer):
    assert asked(village("day1/talk"), topic, about).lower().startswith(answer.lower())


def test_answers_follow_the_house_rules(village, party):
    table = village("day1/talk", reveal="nothing", wording="gentle", wolves_win="last_villager")
    assert asked(table, "out") == "Gus is out."
    assert asked(table, "night") == "Gus vanished in the night, and is out."
    assert asked(table, "goal").endswith("when only they are left.")
    assert "their side" in asked(party(7, game="mafia"), "role", "detective")
    assert "whom they visited" in asked(party(7, game="mafia", preset="family"), "role", "detective")


def test_nothing_is_answered_before_the_table_has_been_told(village):
    table = village("night1/werewolf")
    table.room.slow = True
    while table.public()["board"]["mood"] == "night":
        assert "Gus did not" not in asked(table, "night")
        table.answer_all(None)
        table.room.finish()
        table.wait(2)
    assert table.out() == ["Gus"]


def test_questions_in_the_resistance(party):
    table = party(5, game="resistance", first_leader="first_seat").start().play_until("mission1/team1")
    assert asked(table, "turn").startswith("Ada is picking a team.")
    table.play_until("mission1/team2")
    assert asked(table, "last_vote") == "Ada picked Di and Ed. Every vote rejects it."
    assert asked(table, "score") == "The Resistance 0, the spies 0. 1 team rejected, out of five."
    assert asked(table, "night") == "This game has no nights."


def test_questions_in_spyfall(party):
    table = party(4, game="spyfall").start().play_until("round1/questions")
    assert asked(table, "turn").startswith("Ada asks first.")
    assert asked(table, "score") == "Nobody has a point yet."
    table.answer("Ada", accuse="Ben")
    table.play_until("round1/again")
    spy = next(seat["name"] for seat in table.public()["seats"] if seat["role"] == "The spy")
    assert asked(table, "last_vote") == "Ada accused Ben, and it failed."
    assert asked(table, "score") == f"{spy} has 2 in all."


@pytest.mark.parametrize("game", GAMES)
def test_every_question_has_a_short_answer_before_and_after_a_game(party, game):
    table = party(game=game)

    def ask_all():
        for topic in TOPICS:
            assert 0 < len(asked(table, topic, next(iter(GAMES[game].role_titles())))) < 220

    ask_all()
    for _ in range(6):
        table.host("add_bot")
    ask_all()
    table.start().play_until()
    table.wait(10)
    ask_all()


def test_a_game_that_knows_nothing_of_questions_still_answers_them(party, tmp_path):
    lines = tmp_path / "lines.toml"
    lines.write_text(
        'title = "Snap"\nblurb = "Quick."\nrules.1 = "Be first."\n[joker]\nname = "Joker"\ncard = "Laugh."'
    )

    class Snap(Game):
        name, players, line_files, cards = "snap", range(2, 5), [lines], {"joker": 4}
        suggest_deck = classmethod(lambda cls, players, options: {"joker": players})

        def play(self):
            yield say("title")
            yield scenes.discussion("talk", self.seats, Line("blurb"), 60)
            return Outcome("nobody", [], Line("title"))

        def standing(self):
            return {}

    table = party(3, game="snap", games={"snap": Snap}).start().play_until("talk")
    answers = {topic: asked(table, topic, "joker") for topic in TOPICS}
    assert all(answers.values()) and not table.paused
    assert (answers["goal"], answers["deck"]) == ("Be first.", "In this game: Joker.")
    assert answers["role"] == "The Joker card says: Laugh."


@pytest.mark.parametrize(("game", "options"), [("werewolf", {"night": "called"}), ("mafia", {})])
def test_answers_change_the_length_of_no_secret_step(party, game, options):
    def timeline(curious):
        """When each step opens and closes. Every line takes three seconds."""
        table = party(8, game=game, **options).start(*ROLES * (game == "werewolf"))
        table.play_until("deal/ready").answer_all(None)
        table.room.slow, steps, since, count = True, [], 0, 0
        while table.key != "day1/talk":
            second = len(steps)
            assert second < 400
            view = table.public()
            if curious and second % 2 and (view["secret"] or view["board"]["mood"] == "night"):
                table.shout([HeardQuestion("alive"), HeardSomethingElse(), "time"][second % 3])
            since, count = (since + 1 if len(table.room.lines) == count else 0), len(table.room.lines)
            if since >= 2:
                table.room.finish()
            table.table.tick(1)
            steps.append(table.key)
        return steps, [line for line in table.room.lines if line.startswith("All 8")]

    (undisturbed, _), (questioned, answers) = timeline(False), timeline(True)
    assert questioned == undisturbed and answers


def test_an_answer_by_day_cuts_in_and_the_story_goes_on(village):
    table = village("day1/talk")
    table.room.slow = True
    table.shout("vote")
    table.room.finish()
    table.wait(0.5)
    line = table.room.lines[-1]
    assert asked(table, "out") == "Gus (Villager) is out."
    table.room.finish()
    table.wait(0.5)
    assert table.room.lines[-1] == line


def test_repeat_after_dawn_says_who_died(village):
    table = village("day1/talk")
    call = table.public()["story"][-1]
    assert said(table, "repeat").startswith(
        f"Gus did not live to see the morning. Gus was… a villager. {call}"
    )
    assert "Gus" not in said(table.play_until("night2/seer"), "repeat")


# The voice


def test_the_voice_is_nudged_as_far_as_it_goes_and_stays_so(party):
    table = party(4)
    assert said(table, "louder").startswith("That is my loudest.")
    volumes = [said(table, "quieter") and table.table.evening.tuning.volume for _ in range(6)]
    assert volumes == [0.65, 0.4, 0.25, 0.15, 0.15, 0.15]
    table.host("tune", pace=1.1)
    assert said(table, "slower") == "I will slow down."
    said(table, "slower")
    said(table, "louder")
    table.restart()
    assert table.screen()["sound"]["tuning"].items() >= {"volume": 0.25, "pace": 0.8}.items()


# Starting


def test_start_deals_after_a_moment_and_again_after_the_game(party):
    table = party(8)
    assert said(table, "start").startswith("Werewolf, for 8 players.")
    table.wait(3)
    assert table.public()["stage"] == "lobby" and table.table.listening.expecting == "confirm"
    table.wait(2)
    first = table.public()["deal"]
    assert first and said(table.play_until("day1/talk"), "start") == "A game is under way."
    table.play_until(choose=table.at_random)
    assert said(table, "start").endswith("unless someone says no.")
    table.wait(5)
    assert table.public()["stage"] == "playing" and table.public()["deal"] != first


@pytest.mark.parametrize(
    "objection",
    [
        lambda table: table.shout(HeardConfirm(False)),
        lambda table: table.shout("pause"),
        lambda table: table.host("pause"),
        lambda table: table.host("game", name="mafia"),
    ],
)
def test_anyone_can_stop_a_spoken_start(party, objection):
    table = party(8)
    said(table, "start")
    assert table.public()["starting"]
    objection(table)
    table.wait(10)
    assert table.public()["stage"] == "lobby" and not table.public()["starting"] and not table.paused


def test_a_spoken_start_does_not_deal_over_a_tapped_one(party):
    table = party(8)
    said(table, "start")
    deal = table.start().public()["deal"]
    table.wait(10)
    assert table.public()["deal"] == deal


def test_a_table_that_cannot_start_is_told_why(party):
    table = party(4)
    said(table, "start")
    table.host("remove", guest=table.guest("Di"))
    table.wait(5)
    assert table.public()["stage"] == "lobby"
    assert table.room.lines[-1] == said(table, "start") == f"I cannot deal yet. {table.public()['problem']}"


# Showing that it listens


class Helpful(Transcript):
    def help(self):
        return {key: (key, "") for key in ("pause", "resume", "start", "alive", "night", "tally")}


def test_the_wake_word_lights_the_screen_in_silence_for_a_few_seconds(party):
    table = party(4)
    assert not table.screen()["conversation"]["lit"]
    assert said(table, HeardWakeWord()) == ""
    assert table.screen()["conversation"].items() >= {"lit": True, "awaiting": True}.items()
    table.wait(5)
    assert not table.screen()["conversation"]["lit"]


@pytest.mark.parametrize("heard", ["help", HeardSomethingElse()], ids=repr)
def test_when_lost_or_asked_it_shows_what_could_be_said_now(party, heard):
    table = party(8, room=Helpful(can_hear=True))

    def suggested():
        assert "The screen shows" in said(table, heard)
        return table.screen()["conversation"]["suggestions"]

    assert suggested() == ["start"]
    table.start(*ROLES).play_until("day1/talk")
    assert suggested() == ["pause", "night", "alive"]
    table.play_until("day1/vote")
    assert suggested() == ["tally", "night", "alive"]
    table.wait(15)
    assert table.screen()["conversation"]["suggestions"] == []

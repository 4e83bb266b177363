"""One game after another: set-ups, scores, past games and shared phones."""

import json
import random

import pytest

from narrator.engine.records import replay
from narrator.games import all_games
from narrator.refusal import NotAllowed, Refusal
from narrator.table.storage.archive import Archive
from tests.conformance.setups import GAMES, lay, phones_only, random_setup
from tests.party import passing


def option(table, name):
    return next(each["value"] for each in table.public()["options"] if each["name"] == name)


def deck(table):
    return {card["role"]: card["count"] for card in table.public()["deck"] if card["count"]}


def test_one_tap_deals_a_rematch_or_another_game_and_scores_add_up(party):
    table = party(6).start()
    table.play_until(choose=table.at_random)
    table.host("rematch")
    table.play_until(choose=table.at_random)
    table.host("play", game="resistance")
    assert table.public()["title"] == "The Resistance"
    scores = table.play_until(choose=table.at_random).public()["scores"]
    assert [score["played"] for score in scores] == [3] * 6 and scores[0]["won"] >= scores[-1]["won"] >= 0
    assert scores[0]["won"]


class TestSetUps:
    def test_a_preset_puts_an_edited_deck_away(self, party):
        table = party(8)
        table.host("deck", deck={"werewolf": 1, "villager": 7})
        table.host("option", name="preset", value="first_game")
        assert deck(table) == {"werewolf": 2, "seer": 1, "hunter": 1, "villager": 4}

    def test_one_is_saved_named_and_shared_as_a_file(self, party):
        table, friends = party(8, night="quick"), party(8, game="spyfall")
        table.host("deck", deck={"werewolf": 2, "raven": 1, "seer": 0, "villager": 5})
        table.host("save_setup", name=" Friday  night ")
        table.host("option", name="night", value="called")
        table.restart()
        table.host("load_setup", name="Friday night")
        friends.host(
            "import_setup", filename="f.json", text=table.table.evening.setup_named("Friday night").text()
        )
        for each in (table, friends):
            assert (deck(each), option(each, "night")) == (
                {"werewolf": 2, "raven": 1, "villager": 5},
                "quick",
            )
            assert each.screen()["setups"] == [{"name": "Friday night", "game": "werewolf"}]

    def test_a_file_as_people_type_it_works(self, party):
        table = party(4)
        text = '\ufeff\r\n{"game": "Werewolf",\r\n"deck": {"Werewolf": 1, "Little Girl": 1, "villager": 2},'
        table.host("import_setup", filename="Ours.json", text=text + '"options": {"Night": "Quick"}}\r\n')
        assert deck(table)["little_girl"] == 1 and option(table, "night") == "quick"

    @pytest.mark.parametrize(
        ("text", "reason"),
        [
            ("", "is empty"),
            ('{"game": "werewolf", "deck": {"sear": 1}}', 'Did you mean "seer"'),
            ('{"game": "werewolf", "deck": {"seer": "one"}}', "a whole number"),
            ('{"game": "werewolf", "options": {"nihgt": "quick"}}', 'Did you mean "night"'),
            ('{"game": "werewolf", "decks": {}}', 'Did you mean "deck"'),
            ('{"game": "werewolf", "version": 2}', "Update Table Narrator"),
            ('{"game": "spyfall", "options": {"own_file": 3}}', "should be a list"),
            (" " * 1_000_001, "too long"),
        ],
        ids=lambda value: value[:40],
    )
    def test_a_bad_file_is_refused_by_name_and_changes_nothing(self, party, text, reason):
        table = party(8)
        before = table.screen()
        with pytest.raises(Refusal, match=f"ours.json.*{reason}|ours.json {reason}"):
            table.host("import_setup", filename="ours.json", text=text)
        assert table.screen() == before


class TestPastGames:
    @pytest.mark.parametrize("name", GAMES)
    @pytest.mark.parametrize("seed", range(4))
    def test_an_export_replays_to_the_same_end_through_time_outs_and_leavers(self, party, name, seed):
        table, rng = party(9, game=name, seed=seed), random.Random(seed)
        lay(table, random_setup(GAMES[name], 9, rng, **phones_only(GAMES[name]))).start()

        def careless(question):
            if rng.random() < 0.004:
                table.host(
                    "remove", guest=rng.choice([each for each in table.table.players if not each.gone]).id
                )
                return None
            is_timed = table.public()["secret"] and table.table.conductor.asking.countdown.left > 0
            return (
                None
                if is_timed and random.Random(question["id"]).random() < 0.4
                else table.at_random(question)
            )

        outcome = table.play_until(choose=careless).table.conductor.outcome
        record = Archive(table.folder, all_games()).record(table.public()["deal"])
        result = replay(json.loads(json.dumps(record)), all_games())
        assert result["winner"] == outcome.winner
        assert result["winners"] == [seat["name"] for seat in table.public()["seats"] if seat["won"]]

    def test_an_unfinished_game_is_neither_exported_nor_described_nor_deleted(self, village):
        table = village("day1/talk")
        archive, name = Archive(table.folder, all_games()), table.public()["deal"]
        assert [game.summary for game in archive.list()] == ["unfinished"]
        with pytest.raises(Refusal, match="unfinished"):
            archive.record(name)
        with pytest.raises(Refusal, match="still on the table"):
            archive.delete(name)
        table.host("end")
        archive.delete(name)
        assert list((table.folder / "games").iterdir()) == []


class TestASharedPhone:
    def shared(self, party, game="werewolf"):
        table = party(6, game=game)
        table.tap("Ada", "share", name="Zed")
        return table

    def test_it_shows_nothing_until_someone_takes_it_and_covers_itself_again(self, party):
        table = self.shared(party).start("seer", "werewolf", "witch", *["villager"] * 4)
        table.wait(21)
        phone = table.phone("Ada")
        assert (phone["covered"], phone["card"], phone["question"]) == (True, None, None)
        assert phone["instruction"] == "Pass the phone to Ada."
        table.tap("Ada", "hold", guest=phone["sharing"][0]["guest"])
        assert table.phone("Ada")["card"]["title"] == "Seer"
        table.answer("Ada")
        assert table.phone("Ada")["covered"] and table.phone("Ada")["instruction"] == "Pass the phone to Zed."
        with pytest.raises(NotAllowed):
            table.tap("Ada", "hold", guest=table.guest("Ben"))

    def test_the_night_is_quick_and_as_much_longer_as_passing_needs(self, party):
        table = self.shared(party)
        assert option(table, "night") == "quick"
        with pytest.raises(Refusal, match="closed eyes"):
            table.host("option", name="night", value="called")
        assert table.start().play_until("night1/beat/seer").public()["clock"]["total"] == 30

    @pytest.mark.parametrize("name", GAMES)
    def test_it_goes_to_each_of_its_seats_in_every_secret_step_whatever_their_roles(self, party, name):
        table, met = self.shared(party, name).start(), set()
        while table.table.is_playing:
            table.table.tick(1)
            if table.public()["secret"] and table.key not in met:
                met.add(table.key)
                sharing = table.phone("Ada")["sharing"]
                assert [each["wanted"] for each in sharing] == [
                    each["name"] not in table.out() for each in sharing
                ]
            table.answer_all(passing if name == "spyfall" else table.at_random)
        assert table.public()["outcome"]

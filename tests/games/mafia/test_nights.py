"""What a night comes to, through the library."""

import pytest

import narrator.games.mafia as mafia
from tests.games.mafia.towns import after, dead, told, town, tree

CLASSIC = {"classic": True}


def test_a_proxy_a_shootout_and_a_revival_give_exactly_this_tree():
    game = town("Godfather>3 Citizen Citizen Doctor>8 Citizen Mafioso Detective Bodyguard>3")
    events = mafia.resolve_game(game)
    protected = [("bodyguard_protected", [each]) for each in "368"]
    revived = [("doctor_revive_success", ["4"]), ("revive_by_doctor", ["8"])]
    assert tree(events.dump()) == [
        ("godfather_action", 0, [("godfather_proxy", 0, [("godfather_proxy_choice", ["1", "6"])])]),
        (
            "mafioso_action",
            3,
            [("shootout", 3, [("bodyguard_shootout", ["*"]), *protected]), ("doctor_revive", 0, revived)],
        ),
    ]
    assert game.events is events
    assert game.state.json["graveyard"] == [
        {
            "number": 6,
            "alias": "Alias 6",
            "role": "Mafioso",
            "deathReason": "Died in a shootout",
            "deathDay": 2,
        }
    ]


@pytest.mark.parametrize(("role", "strike"), [("Godfather", "godfather_kill"), ("Mafioso", "mafia_kill")])
def test_a_hit_and_a_miss_name_the_striker_only_in_their_ids(role, strike):
    action = f"{role.lower()}_action"
    hit, miss = after(f"{role}>2 Citizen Citizen"), after(f"{role}>2 Citizen>2 Citizen")
    assert tree(hit.events.dump()) == [
        (action, 3, [(f"{action}_success", 3, [(f"{strike}_success", ["*"]), ("killed_by_mafia", ["2"])])])
    ]
    immune = ("night_immune", 0, [("night_immune", ["2"])])
    assert tree(miss.events.dump()) == [
        (action, 3, [(f"{action}_fail", 3, [(f"{strike}_fail", ["*"])]), immune])
    ]


@pytest.mark.parametrize(
    ("cast", "deaths"),
    [
        pytest.param("Mafioso>2 Citizen Doctor>2", [], id="a revived player lives"),
        pytest.param("Mafioso>3 Mafioso>4 Citizen Citizen", [3, 4], id="each mafioso kills"),
        pytest.param("Mafioso>3 Mafioso>3 Citizen Doctor>3", [3], id="a doctor undoes one death"),
        pytest.param("Mafioso>3 Mafioso>3 Citizen Doctor>3 Doctor>3", [], id="two doctors undo two"),
        pytest.param("Mafioso>3 Mafioso>3 Citizen>3 Citizen", [], id="a vest lasts the night"),
        pytest.param("Mafioso>3 Mafioso>3 Citizen Bodyguard>3", [1, 3, 4], id="a guard takes one attack"),
        pytest.param("Mafioso>3 Mafioso>3 Citizen Bodyguard>3 Bodyguard>3", [1, 2, 4, 5], id="two take two"),
        pytest.param("Godfather>2 Citizen>2 Bodyguard>2", [1, 3], id="guard before vest, through immunity"),
        pytest.param("Mafioso>2 Citizen Bodyguard>2 Doctor>1", [3], id="a doctor saves the attacker too"),
        pytest.param("Mafioso>4 Mafioso>3 Citizen Doctor>3", [4], id="a doctor who is shot still treats"),
        pytest.param("Godfather>3 Mafioso>4 Citizen Citizen", [3], id="an order overrides a choice"),
        pytest.param("Godfather Mafioso>4 Citizen Citizen", [4], id="no order, own choice"),
        pytest.param("Godfather>3 Mafioso! Citizen Bodyguard>3", [1, 2, 4], id="the dead are not sent"),
        pytest.param("Godfather>4 Godfather>5 Mafioso Doctor Doctor", [4, 5], id="one order to a mafioso"),
    ],
)
def test_who_dies(cast, deaths):
    game = after(cast)
    assert dead(game) == deaths
    assert len(game.dump_state()["graveyard"]) == len(deaths) - cast.count("!")


def test_any_living_mafioso_may_be_sent():
    sent = {dead(after("Godfather>4 Mafioso Mafioso Citizen Bodyguard>4", seed=n))[0] for n in range(20)}
    assert sent == {2, 3}


@pytest.mark.parametrize(
    ("cast", "finding"),
    [
        ("Detective>2 Mafioso>3 Citizen", "who visited Alias 3"),
        ("Detective>2 Doctor>3 Mafioso", "who visited Alias 3"),
        ("Detective>2 Detective>3 Mafioso", "who visited Alias 3"),
        ("Detective>2 Citizen>2 Mafioso", "who stayed at home"),
        ("Detective>2 Godfather>4 Mafioso Citizen", "who stayed at home"),
    ],
)
def test_the_detective_learns_of_visits(cast, finding):
    game = after(cast)
    group, seconds, events = tree(game.events.dump())[-1]
    assert (group, seconds, events[0]) == ("post-resolve", 0, ("visited_by", ["1"]))
    assert finding in told(game, 1)[0]


def test_a_detective_learns_only_by_surviving():
    assert told(after("Detective>2 Mafioso>1 Citizen"), 1) == ["You were shot by the Mafia."]
    assert "visited Alias 1" in told(after("Detective>2 Mafioso>1 Doctor>1"), 1)[-1]


def test_the_classic_detective_learns_a_side():
    game = after("Detective>3 Detective>4 Godfather Citizen", settings=CLASSIC)
    assert "with the Mafia" in told(game, 1)[0]
    assert "with the Town" in told(game, 2)[0]


@pytest.mark.parametrize(
    ("cast", "victims"),
    [
        ("Mafioso>4 Mafioso>5 Mafioso>5 Citizen Citizen", {5}),
        ("Mafioso>4 Mafioso>5 Mafioso Citizen Citizen", {4, 5}),
        ("Godfather>4 Mafioso>5 Mafioso>5 Citizen Citizen", {4}),
    ],
)
def test_the_classic_mafia_make_one_kill(cast, victims):
    outcomes = {tuple(dead(after(cast, seed=seed, settings=CLASSIC))) for seed in range(20)}
    assert outcomes == {(victim,) for victim in victims}


@pytest.mark.parametrize(
    ("cast", "settings", "winners"),
    [
        ("Mafioso! Doctor Citizen!", {}, [2, 3]),
        ("Mafioso Godfather! Citizen!", {}, [1, 2]),
        ("Mafioso Citizen Doctor!", {}, [2, 3]),
        ("Mafioso Citizen! Doctor", {}, []),
        ("Mafioso Mafioso Citizen", {}, []),
        ("Mafioso! Bodyguard!", {}, []),
        ("Mafioso Citizen Doctor!", CLASSIC, [1]),
        ("Mafioso Citizen Doctor", CLASSIC, []),
        ("Mafioso Citizen Doctor!", CLASSIC | {"parityWin": False}, [2, 3]),
    ],
)
def test_who_has_won(cast, settings, winners):
    assert [actor["number"] for actor in town(cast, settings=settings).check_for_win()] == winners

"""A language is a folder: its lines are used where they are fit, and English stands in for the rest."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator import lines
from narrator.cli import main
from narrator.cli.language import named
from narrator.games import find_game
from narrator.words import Line, Seat, Words

pytestmark = pytest.mark.languages


@pytest.fixture
def polish(tmp_path, monkeypatch):
    """Writes files into a new language's folder, and returns that."""
    monkeypatch.setitem(lines.LANGUAGES, "pl", lines.ENGLISH)  # so that it is taken out again

    def write(**files):
        folder = tmp_path / "pl"
        for name, text in {"language": 'language.locale = "pl"', **files}.items():
            (file := folder / f"{name.replace('__', '/')}.toml").parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8-sig")  # as Notepad once did
        return str(folder)

    return write


@pytest.fixture
def plug_in(tmp_path):
    def words(english, gentle=False, **translations):
        for code, text in translations.items():
            (tmp_path / f"lines.{code}.toml").write_text(text, encoding="utf-8")
        (tmp_path / "lines.toml").write_text(english, encoding="utf-8")
        return Words(tmp_path / "lines.toml", gentle=gentle)

    return words


def written(words, code, line, *names):
    with lines.read_in(lines.LANGUAGES[code]):
        return words.render(line, names)


@pytest.mark.parametrize("name", ["de", "DE", " de-AT", "de_CH.UTF-8", "German_Germany", "deutsch"])
def test_a_language_is_found_by_any_of_its_names(name):
    assert lines.find(name).code == "de"


def test_the_system_chooses_only_for_the_commands_that_people_read(monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    main(["models"])
    assert lines.current().code == "fr"
    main(["simulate", "mafia", "--games", "1"])
    assert lines.current().code == "en"


def test_an_unknown_language_is_refused_with_those_that_there_are(capsys):
    assert main(["simulate", "mafia", "--language", "Klingon"]) == 1
    assert "de, en, es, fr" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("files", "cause"),
    [({"table": "title = "}, "table.toml"), ({"language": 'language.locale = "xx"'}, "needs a section")],
)
def test_a_broken_folder_is_refused_with_the_cause(polish, capsys, files, cause):
    assert main(["simulate", "mafia", "--language", polish(**files)]) == 1
    assert cause in capsys.readouterr().err


def test_a_new_language_plays_with_what_it_has(polish, capsys):
    folder = polish(werewolf__roles='[werewolf]\nsleep = "Wilkołaki, zamknijcie oczy."')
    assert main(["simulate", "werewolf", "--games", "1", "--transcript", "--language", folder]) == 0
    heard = capsys.readouterr().out
    assert "Wilkołaki, zamknijcie oczy." in heard and "open your eyes" in heard


def test_the_command_prints_what_is_missing_as_a_file_to_translate(polish, capsys):
    assert main(["languages", polish(werewolf__roles='[seer]\nname = "Wróżka"')]) == 1
    parts = [tomllib.loads(f"#{part}") for part in capsys.readouterr().out.split("# For a file in")[1:]]
    (seer,) = [part["seer"] for part in parts if "seer" in part]
    assert "card" in seer and "name" not in seer
    assert any("Bakery" in part.get("place", ()) for part in parts)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('sees = "{target} to {rola}."', "there is no gap {rola}"),
        ('sees = "To {identity}."', "the gap {target} is missing"),
        ('sees = "{target to {identity}."', "a brace"),
        ("sees = 3", "a text in quotes"),
        ('seez = "?"', "English has no such line"),
    ],
)
def test_a_wrong_line_is_named_and_never_used(polish, capsys, line, why):
    main(["languages", polish(werewolf__roles=f"[seer]\n{line}")])
    assert why in capsys.readouterr().out
    sees = Line("seer.sees", target="Ada", identity="kind")
    assert written(find_game("werewolf").words(), "pl", sees) == "Ada is kind."


def test_plurals_forms_and_capitals(polish, plug_in):
    named(polish())
    words = plug_in(
        'wolf = "the wolf"\nvotes = "{n} {n:vote|votes} for {role}"',
        pl='wolf = "wilk"\n"wolf@dat" = "wilkowi"\nvotes = "{^role@dat}: {n} {n:głos|głosy|głosów}"',
    )
    told = [written(words, "pl", Line("votes", n=n, role=[Line("wolf"), Seat(0)]), "Ada") for n in (1, 22, 5)]
    assert told == ["Wilkowi i Ada: 1 głos", "Wilkowi i Ada: 22 głosy", "Wilkowi i Ada: 5 głosów"]
    assert written(words, "de", Line("votes", n=1, role=Line("wolf"))) == "1 vote for the wolf"


@pytest.mark.parametrize(
    ("code", "whose", "told"),
    [
        ("fr", Seat(0), "de Jean de Albe"),
        ("fr", Seat(1), "d\u2019Isabel"),
        ("fr", Line("wolf"), "du loup"),
        ("es", Line("wolf"), "del lobo"),
        ("es", [Seat(0), Seat(1)], "de Jean de Albe e Isabel"),
    ],
)
def test_words_join_at_a_gap_and_never_within_a_name(plug_in, code, whose, told):
    of = 'of = "de {whose}"\n'
    words = plug_in(
        'of = "of {whose}"\nwolf = "the wolf"', fr=f'{of}wolf = "le loup"', es=f'{of}wolf = "el lobo"'
    )
    assert written(words, code, Line("of", whose=whose), "Jean de Albe", "Isabel") == told


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"])), st.sampled_from(sorted(lines.LANGUAGES)))
def test_a_name_comes_through_every_language_as_it_was_typed(name, code):
    assert name in written(Words(), code, Line("card.both", first=Seat(0), second=[Seat(0), Seat(0)]), name)


def test_a_gentle_line_that_is_missing_is_said_in_english_rather_than_grimly(plug_in):
    words = plug_in('out = "Dead."\ngentle.out = "Asleep."', gentle=True, de='out = "Tot."')
    assert written(words, "de", Line("out")) == "Asleep."

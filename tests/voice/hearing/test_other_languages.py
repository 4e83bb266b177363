"""German, French and Spanish as typed, and a language that brings only some of its files."""

import shutil
from random import Random
from typing import get_args

import pytest

from narrator import lines
from narrator.cli.roles import role_names
from narrator.lines import ENGLISH, LANGUAGES, Language, read_in
from narrator.refusal import Refusal
from narrator.words import Line, catalogue
from voice.heard import (
    Accusation,
    Command,
    Confirm,
    Correction,
    Count,
    Done,
    Expectation,
    Kind,
    Lost,
    Player,
    Question,
    Tally,
    Unsure,
    Verdict,
)
from voice.hearing.engines import offered, open_recogniser
from voice.hearing.phrases import Phrases
from voice.hearing.pipeline import Pipeline
from voice.models import models_folder, models_of

OTHERS = ["de", "fr", "es"]
NAMES = ["Ben", "Léa", "Paul", "Pablo", "Eva", "Jürgen", "Ana", "Lana"]
BEN, LEA, PAUL, PABLO, EVA, JURGEN, ANA, LANA = PLAYERS = tuple(Player(*seat) for seat in enumerate(NAMES, 1))

OWN_WORDS = {
    "de": (
        "sechs",
        {
            "Erzähler, du bist echt zu laut": [Command("quieter")],
            "Wer von uns lebt eigentlich noch, Erzähler?": [Question("alive")],
            "Erzähler, Eva würde gern Ben anklagen": [Accusation(EVA, BEN)],
            "Frag doch den Erzähler": [],
        },
    ),
    "fr": (
        "six",
        {
            "Narrateur, tu pourrais monter un peu le son ?": [Command("louder")],
            "Narrateur, c'est quoi le pouvoir de l'espion ?": [Question("role", "spy")],
            "Je n'en suis pas sûr du tout": [],
        },
    ),
    "es": (
        "seis",
        {
            "Narrador, danos tres minutos extra": [Command("more_time")],
            "Sí, todo está correcto": [Confirm(yes=True)],
            "Si es correcto, seguimos": [],
            "Narrador, y si eliminamos a Ben": [Lost()],
        },
    ),
}


def load(code, **given):
    with read_in(LANGUAGES[code]):
        return Phrases.load(roles=role_names(), **given)


@pytest.fixture(scope="module")
def phrases():
    return {code: load(code) for code in ("en", *OTHERS)}


@pytest.mark.parametrize(
    ("code", "kind", "said", "meant"),
    [
        (
            "de",
            "tally",
            "Jürgen hat fünf, eine Stimme für Lea. Das war's.",
            [Tally({JURGEN: 5, LEA: 1}), Done()],
        ),
        ("de", "tally", "Ben und Eva je zwo, nein, drei", [Tally({BEN: 3, EVA: 3})]),
        ("de", "tally", "Platz fünf hat keine", [Tally({EVA: 0})]),
        ("de", "count", "dreissig", [Count(30)]),
        ("de", "confirm", "Nein, Ben hat zwölf", [Correction({BEN: 12})]),
        ("de", "confirm", "Das stimmt nicht", [Confirm(yes=False)]),
        ("de", "command", "Erzähler, was macht der Jäger?", [Question("role", "hunter")]),
        ("de", "command", "Erzähler, wir wählen niemanden raus", [Verdict(None)]),
        ("de", "command", "Erzähler, Eva klagt Ben an", [Accusation(EVA, BEN)]),
        ("de", "tally", "Ben ist ein Werwolf", []),
        ("de", "command", "Narrator, pause", []),
        ("fr", "tally", "Léa en a dix-sept et une voix contre Ben", [Tally({LEA: 17, BEN: 1})]),
        ("fr", "tally", "Ana vingt et une, Paul vingt et Lana 2", [Tally({ANA: 21, PAUL: 20, LANA: 2})]),
        ("fr", "count", "Zéro.", [Count(0)]),
        ("fr", "confirm", "Oui, c\u2019est ça\u00a0!", [Confirm(yes=True)]),
        ("fr", "command", "Narrateur, que fait l'espion ?", [Question("role", "spy")]),
        ("fr", "command", "Narrateur, on n'élimine personne", [Verdict(None)]),
        ("fr", "tally", "Paul est un loup", []),
        ("es", "tally", "Veintidós votos para Pablo y Eva tiene uno", [Tally({PABLO: 22, EVA: 1})]),
        ("es", "tally", "Ana y Eva dos cada una", [Tally({ANA: 2, EVA: 2})]),
        ("es", "confirm", "¡Sí!", [Confirm(yes=True)]),
        ("es", "confirm", "No sé", []),
        ("es", "command", "Narrador, no eliminamos a nadie", [Verdict(None)]),
        ("es", "command", "Narrador, no eliminamos a Pablo", []),
        ("fr", "command", "Narrateur, on n'élimine pas Paul", []),
        ("es", "command", "Narrador, ¿qué hace el hombre lobo?", [Question("role", "werewolf")]),
    ],
)
def test_listed_phrases(phrases, code, kind, said, meant):
    heard = phrases[code].parse(said, Expectation(kind, PLAYERS))
    assert [each for each in heard if each != Lost()] == meant


@pytest.mark.parametrize("code", OTHERS)
def test_all_that_english_hears_is_heard_and_the_help_says_how(phrases, code):
    assert phrases[code].keys == phrases["en"].keys
    assert len(phrases[code].vocabulary.numbers) == len(phrases["en"].vocabulary.numbers)

    def meanings(code, key):
        with read_in(LANGUAGES[code]):
            said = catalogue().render(Line(f"voice.say.{key}", wake=phrases[code].wake))
        players = (BEN, Player(2, "Cy"), Player(3, "Anna")) if code == "en" else PLAYERS
        heard = (phrases[code].parse(said, Expectation(kind, players))[:1] for kind in get_args(Kind))
        return {
            each if isinstance(each, Command | Question | Confirm) else type(each)
            for (each,) in filter(None, heard)
        }

    for key in phrases[code].keys:
        assert meanings(code, key) == meanings("en", key), key


@pytest.mark.parametrize("code", OTHERS)
def test_whatever_vosk_is_taught_the_parser_understands(phrases, code):
    rng = Random(0)
    for kind in get_args(Kind):
        grammar = phrases[code].grammar(Expectation(kind, PLAYERS))
        assert all(grammar.meaning(grammar.example(rng)) for _ in range(40))


@pytest.mark.parametrize(("code", "names"), [("de", "Maik Meik"), ("fr", "Hugo Ugo"), ("es", "Helena Elena")])
def test_names_that_sound_alike_in_the_language_are_asked_about(phrases, code, names):
    players = tuple(Player(*seat) for seat in enumerate(names.split(), 1))
    said, asked = f"{players[0].name} 3", Expectation("tally", players)
    assert phrases[code].parse(said, asked) == [Unsure(players)]
    assert phrases["en"].parse(said, asked) == [Tally({players[0]: 3})]


def test_each_language_has_models_of_its_own_and_shares_the_large_ones():
    folders = {
        code: {name: each.folder for name, each in models_of(LANGUAGES[code]).items()} for code in OTHERS
    }
    english = {each.folder for each in models_of(ENGLISH).values()}
    for code, own in folders.items():
        assert english.isdisjoint(own.values())
        assert f"-{code}-" in own["vosk"] and own["piper"].startswith(f"piper-{code}_")
    assert len({(own["whisper"], own["meaning"]) for own in folders.values()}) == 1


@pytest.fixture
def italian(tmp_path):
    (tmp_path / "it" / "hearing").mkdir(parents=True)
    (tmp_path / "it" / lines.SETTINGS).write_text('[language]\nlocale = "it_IT"\n')
    with read_in(language := Language(tmp_path / "it")):
        yield language


def test_a_language_with_no_phrases_is_heard_in_english(italian):
    assert Phrases.load().parse("narrator, pause", Expectation()) == [Command("pause")]
    assert models_of(italian)["whisper"].folder == "whisper-small.en"
    assert "piper" not in models_of(italian)


def test_phrases_alone_bring_the_multilingual_whisper(italian, tmp_path):
    shutil.copytree(LANGUAGES["es"].folder / "hearing", italian.folder / "hearing", dirs_exist_ok=True)
    (italian.folder / "hearing" / "models.toml").unlink()
    assert offered(italian) == ["whisper"] and models_of(italian)["whisper"].folder == "whisper-small"
    with pytest.raises(Refusal, match="Vosk has no model"):
        open_recogniser("vosk", tmp_path, Phrases.load())


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("[eso]", "[eso"), ("{names}", "{nombres}"), ("(?<!c)h", "(?<!c"), ("\nseat =", "\nseats =")],
)
def test_a_fault_in_the_phrases_is_refused_at_the_start(italian, right, wrong):
    text = (LANGUAGES["es"].folder / "hearing" / "phrases.toml").read_text("utf-8")
    (italian.folder / "hearing" / "phrases.toml").write_text(text.replace(right, wrong), "utf-8")
    with pytest.raises(Refusal, match=r"phrases\.toml cannot be used"):
        Phrases.load()


@pytest.mark.speech
@pytest.mark.long
@pytest.mark.parametrize("code", OTHERS)
def test_own_words_and_speech(code, say):
    """One test a language, since each must first learn its examples."""
    spoken, typed = OWN_WORDS[code]
    models_of(LANGUAGES[code])["meaning"].fetch(models_folder())
    phrases = load(code, models=models_folder())
    asked = Expectation("confirm", PLAYERS)
    assert {text: phrases.parse(text, asked) for text in typed} == typed

    pipeline = Pipeline(open_recogniser("whisper", models_folder(), phrases), phrases)
    asked = Expectation("count", PLAYERS)
    assert pipeline.feed(say(spoken, voice=code), asked) + pipeline.flush(asked) == [Count(6)]

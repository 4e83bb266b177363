"""In a made-up language, no English reaches a page or the voice.

The language is a folder like any other: every line, with its letters swapped for Greek ones. Its locale is
Greek, so Babel and Intl join lists in that script too, and any Latin word that is left is in the code.
"""

import json
import re
import string
from concurrent.futures import Future
from pathlib import Path

import pytest
from playwright.sync_api import expect

from narrator import lines
from narrator.cli.languages import english
from narrator.refusal import Refusal
from narrator.table.room import Room
from tests.browser.evening import ENDINGS
from tests.live import HOSTNAME

pytestmark = [pytest.mark.words, pytest.mark.browser]

GREEK = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"
LETTERS = str.maketrans(string.ascii_letters, GREEK + GREEK.upper())
GAP = re.compile(r"(\{[\w.]+[:}])")
"""A gap's name. The forms of a plural, after the colon, are words."""
LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
"""A single letter is a key on the keyboard."""
READER = Path(__file__).with_name("reader.js")


def made_up(text):
    return "".join(part if GAP.fullmatch(part) else part.translate(LETTERS) for part in GAP.split(text))


PACK = json.dumps(
    {made_up(f"Place {letter}"): [made_up("Cook"), made_up("Guard")] for letter in string.ascii_lowercase}
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages") / "el"
    for part, originals in english().items():
        written = {
            key: list(map(made_up, each)) for key, each in originals.items() if key != "language.locale"
        }
        (folder / part).mkdir(exist_ok=True)
        rows = [f"{json.dumps(key)} = {json.dumps(each)}" for key, each in written.items()]
        (folder / part / "lines.toml").write_text("\n".join(rows), encoding="utf-8")
    (folder / "language.toml").write_text('language.locale = "el"', encoding="utf-8")
    return folder


@pytest.fixture(autouse=True)
def language(folder, monkeypatch):
    """The only one, since the list of languages names each in its own words."""
    for code in list(lines.LANGUAGES):
        monkeypatch.delitem(lines.LANGUAGES, code)
    monkeypatch.setitem(lines.LANGUAGES, "el", lines.Language(folder))
    lines.use(lines.LANGUAGES["el"])


class Voice(Room):
    can_speak = True

    def __init__(self):
        self.lines = set()

    def say(self, text, sound=None):
        self.lines.add(text)
        spoken = Future()
        spoken.set_result(True)
        return spoken

    def prepare(self, texts):
        self.lines.update(texts)


class Abroad:
    """A table screen, the host's phone and some bots. Nothing here finds a control by its label."""

    def __init__(self, open_table, game, bots, **options):
        self.voice, self.refusals, self.sheets = Voice(), [], set()
        self.evening = open_table(game, bots=bots, room=self.voice)
        self.do = self.evening.arrange
        for bot in self.evening.live.runner.call(lambda table: table.players):
            self.do("rename", guest=bot.id, name=made_up(bot.name))
        for name, value in options.items():
            self.do("option", name=name, value=value)
        if game == "spyfall":
            self.do("upload", filename=f"{made_up('places')}.json", text=PACK)
        self._listen_to(self.evening.screen)
        self.phone = self.scan("Anna")
        expect(self.phone.me).to_be_visible()
        self.evening.phones.append(self.phone)
        self.anna = self.evening.guest(self.phone.name)
        self.do("host", guest=self.anna)

    def scan(self, name):
        phone = self._listen_to(self.evening.scan())
        phone.name = made_up(name)
        phone.page.locator("input[name=name]").fill(phone.name)
        phone.tap(phone.page.locator("form .primary"))
        return phone

    def refuse(self, command, **details):
        with pytest.raises(Refusal) as refusal:
            self.do(command, **details)
        self.refusals.append(str(refusal.value))

    def play_until(self, reached):
        self.evening.play_until(reached, prefer=list(map(made_up, ENDINGS)))

    def open_every_sheet(self):
        self.play_until(lambda moment: True)
        for device in self.evening.devices:
            self.sheets.update(device.page.evaluate("reader.openEverySheet()"))

    def english(self):
        """The texts with a Latin word in them, other than the table's address and code, and a file's type."""
        texts = {*self.voice.lines, *self.refusals}
        for device in self.evening.devices:
            texts.update(device.page.evaluate("reader.words()"))
        no_words = re.compile(rf"(http://)?{HOSTNAME}[\w:/]*|{self.evening.live.code}|\.json")
        return sorted(text for text in texts if LATIN_WORD.search(no_words.sub("", text)))

    def _listen_to(self, device):
        device.page.add_init_script(f"{{ {READER.read_text(encoding='utf-8')} }}")
        device.page.emulate_media(reduced_motion="reduce")
        device.page.reload()
        return device


GAMES = {"werewolf": {}, "mafia": {"last_words": True}, "resistance": {}, "spyfall": {"minutes": 4}}


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game(open_table, game):
    table = Abroad(open_table, game, bots=4, **GAMES[game])
    table.do("start")
    table.play_until(lambda moment: moment.asked)
    table.phone.page.locator(".hold").dispatch_event("pointerdown")
    expect(table.phone.card).to_be_visible()
    table.phone.page.mouse.up()
    table.play_until(lambda moment: moment.stage == "over")
    table.open_every_sheet()
    assert not (found := table.english()), "\n".join(found)


def test_the_lobby_with_its_sheets_banners_and_refusals(open_table):
    table = Abroad(open_table, "werewolf", bots=1)
    twin = table.scan("Anna")
    expect(twin.complaint).to_be_visible()
    table.refuse("start")
    for name in ["", made_up("Anna") * 25, made_up("An\0na")]:
        table.refuse("rename", guest=table.anna, name=name)
    table.refuse("load_setup", name=made_up("Friday"))
    table.do("save_setup", name=made_up("Friday"))
    table.do("option", name="night", value="quick")
    table.refuse("save_setup", name=made_up("Friday"))
    table.do("line_up", on=True)
    table.open_every_sheet()
    table.do("line_up", on=False)
    table.do("game", name="spyfall")
    table.refuse("upload", filename=made_up("empty"), text="")
    assert table.sheets >= set(map(made_up, ["Players", "Sound", "Wi-Fi and joining", "Share this phone"]))
    assert not (found := table.english()), "\n".join(found)


def test_the_hosts_controls_and_a_count_by_hand(open_table):
    table = Abroad(open_table, "werewolf", bots=7, voting="voice", night="quick", sheriff="start")
    table.do("start")
    table.play_until(lambda moment: moment.tally)
    expect(table.scan("Ben").me).to_be_visible()
    table.open_every_sheet()
    table.refuse("add_vote", choice=0, by=99)
    table.do("add_vote", choice=1, by=2)
    table.do("counted")
    table.play_until(lambda moment: moment.tally == "confirming")
    table.do("confirm", yes=True)
    table.play_until(lambda moment: moment.secret)
    for control in ["time", "more_time", "repeat", "pause", "resume", "undo"]:
        table.do(control)
    table.do("hand_over", guest=table.anna)
    table.refuse("resume")
    table.open_every_sheet()
    assert table.sheets >= set(map(made_up, ["Host", "End the game?", "Join the table"]))
    assert not (found := table.english()), "\n".join(found)


def test_the_sealed_games_lobby_and_refusals(open_table):
    table = Abroad(open_table, "resistance", bots=4, sealed=True)
    table.refuse("start")
    table.open_every_sheet()
    assert not (found := table.english()), "\n".join(found)


def test_english_is_found_wherever_it_is_planted(open_table):
    table = Abroad(open_table, "mafia", bots=0)
    table.voice.say("Spoken")
    table.phone.page.evaluate("""() => {
        const field = Object.assign(document.createElement("input"), { placeholder: "Placeholder" });
        document.body.append(field, "Text");
        document.body.ariaLabel = "Label";
        document.styleSheets[0].insertRule(".unused::after { content: 'Styled' }");
    }""")
    assert table.english() == ['"Styled"', "Label", "Placeholder", "Spoken", "Text"]

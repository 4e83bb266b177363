from contextlib import closing

from playwright.sync_api import expect

from narrator.cli.room import LaptopRoom
from voice.hearing.microphone import Microphone
from voice.hearing.phrases import Phrases
from voice.speaking.speaker import Speaker


def test_the_host_sees_the_download_puts_it_off_and_takes_it_up(open_table, mirror, tmp_path, monkeypatch):
    monkeypatch.setattr(Microphone, "start", lambda _: None)
    mirror.is_flowing.clear()
    speaker = Speaker("off", tmp_path, tmp_path)
    with closing(LaptopRoom(speaker, Phrases.load(), tmp_path / "models", hears=True)) as room:
        room.open_ears(None)
        room.download(True)
        screen = open_table(room=room, bots=20).screen
        footer = screen.page.locator("footer")
        expect(footer).to_contain_text("0 of 24 MB")
        assert screen.overflowing() == []

        screen.press("Not now")
        expect(footer.get_by_role("progressbar")).to_have_count(0)
        screen.press("Sound", "Download now", "Close")
        expect(footer.get_by_role("progressbar")).to_be_visible()

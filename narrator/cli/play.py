"""Open the table: the laptop narrates, and phones join by QR code."""

import argparse
import html
import io
import os
import queue
import random
import re
import signal
import sys
import threading
import webbrowser
from contextlib import ExitStack
from pathlib import Path

import platformdirs
import qrcode
import wakepy
from msgspec.structs import replace

from narrator.cli.files import APP, Asked, add_data_option, add_setup_options, tell
from narrator.cli.roles import role_names
from narrator.cli.room import LaptopRoom
from narrator.cli.sound import add_voice_option
from narrator.games import all_games
from narrator.refusal import Refusal
from narrator.table.protocol.runner import Runner
from narrator.table.seating import network
from narrator.table.seating.guests import MOST_SEATS
from narrator.table.storage.store import Store
from narrator.table.table import Table
from narrator.words import Line
from phone_ui.app import create_app
from phone_ui.server import Server, listen
from voice.hearing.phrases import Phrases
from voice.models import models_folder
from voice.speaking.speaker import Speaker

EVERYWHERE = "0.0.0.0"
RECHECK_ADDRESSES_SECONDS = 2


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help=f"one of: {', '.join(all_games())}")
    parser.add_argument("--bots", type=int, default=0, metavar="N", help="fill N seats with bots")
    parser.add_argument("--port", type=int)
    parser.add_argument("--address", metavar="NAME", help="the laptop's name or address in the QR code")
    parser.add_argument(
        "--bind",
        default=os.environ.get("NARRATOR_BIND", ""),
        metavar="ADDRESS",
        help="listen on this address only (or set NARRATOR_BIND)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the table screen")
    add_setup_options(parser)
    add_data_option(parser)
    parser.add_argument("--models", type=Path, metavar="DIR", help="where speech models are kept")
    parser.add_argument(
        "--no-download",
        action="store_true",
        default=bool(os.environ.get("NARRATOR_NO_DOWNLOAD")),
        help="download no model until the table screen asks (or set NARRATOR_NO_DOWNLOAD)",
    )
    add_voice_option(parser)
    parser.add_argument("--ears", choices=("vosk", "whisper", "off"))
    parser.add_argument(
        "--wake", metavar="WORD", help="the word that starts a command; default: the language's"
    )


def run(arguments: argparse.Namespace) -> int:
    asked = Asked(arguments)
    if not 0 <= arguments.bots <= MOST_SEATS:
        raise Refusal(Line("terminal.bots", most=MOST_SEATS))
    if arguments.address and not re.fullmatch(r"[A-Za-z0-9.-]+", arguments.address):
        raise Refusal(Line("terminal.address"))
    models = models_folder(arguments.models)
    phrases = Phrases.load(arguments.wake, roles=role_names(), models=models)
    # Noted rather than raised: a library that is loading can swallow a KeyboardInterrupt.
    stop: queue.SimpleQueue[int] = queue.SimpleQueue()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda number, _: stop.put(number))

    with ExitStack() as closing:
        listener = closing.enter_context(listen(arguments.bind, arguments.port))
        interface, port = listener.getsockname()
        store = Store(arguments.data.absolute())
        speaker = Speaker(arguments.voice, models, platformdirs.user_cache_path(APP) / "lines")
        room = LaptopRoom(speaker, phrases, models, hears=arguments.ears != "off")
        closing.callback(room.close)
        room.download(not arguments.no_download)
        invitation = network.Invitation(port, _addresses(arguments))
        table = Table(store, all_games(), room, invitation, random.SystemRandom())
        if arguments.language:
            table.tune(replace(table.evening.tuning, language=arguments.language.code))
        table.lay(asked.setup.game.name if asked.setup else None, arguments.bots)
        if arguments.setup:
            table.lobby.import_setup(Path(arguments.setup).name, asked.setup_text)
        if arguments.file:
            table.lobby.use_file(Path(arguments.file).name, asked.file_text)

        runner = Runner(table)
        room.on_spoken, room.on_heard = runner.wake, runner.hear
        server = Server(create_app(runner, [arguments.address] if arguments.address else []), listener)
        closing.callback(server.stop)
        closing.callback(runner.stop)
        runner.start()
        server.start()
        _welcome(table, "127.0.0.1" if interface == EVERYWHERE else interface, not arguments.no_browser)
        if arguments.ears != "off":
            room.open_ears(arguments.ears)
        closing.enter_context(wakepy.keep.presenting(on_fail="pass"))
        while not _has_come(stop, within=RECHECK_ADDRESSES_SECONDS):
            invitation.addresses = _addresses(arguments)  # the laptop may join a hotspot later
        print()
        tell("closed_mid_game" if table.is_playing else "closed")
    return 0


def _has_come(stop: queue.SimpleQueue[int], within: float) -> bool:
    try:
        return bool(stop.get(timeout=within))
    except queue.Empty:
        return False


def _addresses(arguments: argparse.Namespace) -> list[str]:
    given = arguments.address or (arguments.bind if arguments.bind != EVERYWHERE else "")
    return [given] if given else network.addresses()


def _welcome(table: Table, local: str, open_browser: bool) -> None:
    invitation = table.invitation
    url = invitation.url(table.evening.code)
    # The host key goes to the browser alone: the terminal is as public as the screen.
    screen = f"http://{local}:{invitation.port}/table#{table.store.host_key}"
    door = table.store.write_private(
        "table-screen.html", f'<meta http-equiv="refresh" content="0; url={html.escape(screen)}">'
    )
    tell("scan" if _draw_qr_code(url) else "open", url=url)
    tell("screen", file=door.resolve().as_uri())
    if notice := table.notices.current:
        print(table.current.cast().write(notice))
    tell("how_to_close")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[screen], daemon=True).start()


def _draw_qr_code(url: str) -> bool:
    """Not where the output's encoding lacks its blocks: escaped, it would not scan."""
    code, drawn = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(url)
    code.print_ascii(drawn, invert=True)
    try:
        drawn.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    print(drawn.getvalue(), end="")
    return True

"""The `narrator` command. Each subcommand is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence

from narrator import lines
from narrator.cli.language import named
from narrator.refusal import Refusal

COMMANDS = {
    "play": "open the table (the default)",
    "replay": "play game records through the rules",
    "simulate": "let bots play whole games",
    "games": "list, export and delete past games",
    "hear": "run sound files or text through the hearing pipeline",
    "doctor": "check the speaker, microphone, models and network",
    "models": "list and download speech models",
    "languages": "list the languages, and what one of them lacks",
}
IN_THE_SYSTEMS_LANGUAGE = ("play", "doctor", "models")
"""Programs read what the others print, so those speak English unless they are asked."""


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows cannot carry every name
            stream.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    name = words.pop(0) if words and words[0] in COMMANDS else "play"
    # Only the chosen command is imported: `replay` should not wait for the speech libraries.
    command = importlib.import_module(f"{__name__}.{name}")
    parser = argparse.ArgumentParser(
        prog=f"narrator {name}",
        description=command.__doc__,
        epilog="commands:\n" + "\n".join(f"  narrator {each:9} {does}" for each, does in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.configure(parser)
    parser.add_argument(
        "--language", type=named, help=f"{', '.join(lines.LANGUAGES)}, or a folder of your own"
    )
    lines.use(lines.of_the_system() if name in IN_THE_SYSTEMS_LANGUAGE else lines.ENGLISH)
    try:
        arguments = parser.parse_args(words)
        lines.use(arguments.language or lines.current())
        return int(command.run(arguments))
    except Refusal as refusal:
        print(f"narrator: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141

"""Configs for every size: a table takes as many of a preset's tags, from the top, as it has players."""

from functools import cache
from pathlib import Path

from narrator.game import OWN_FILE, Option, Options
from narrator.games.mafia.config import Config, parse, read_config

PRESET = Option("preset", ("classic", "family", "mystery"))


def config_for(options: Options) -> Config:
    """The host's own file comes before the preset."""
    if OWN_FILE in options:
        return parse(options[OWN_FILE], OWN_FILE)
    return _preset(options[PRESET.name])


@cache
def _preset(name: str) -> Config:
    return parse(read_config(Path(__file__).with_name(f"{name}.toml")))

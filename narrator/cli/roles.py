"""The roles that a player may ask about."""

from narrator.games import all_games
from narrator.lines import current, read_in
from voice.language import heard_as


def role_names() -> dict[str, str]:
    """Each role of every installed game: its key, as in records, and its name as it is said."""
    with read_in(heard_as(current())):
        return {
            role: name.lower().replace("-", " ")
            for game in all_games().values()
            for role, name in game.role_titles().items()
        }

"""Past games."""

import random
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from narrator.game import Game
from narrator.refusal import Refusal, unknown
from narrator.table.storage.journal import Damaged, Journal, StorageTrouble
from narrator.table.storage.saved_game import SavedGame
from narrator.table.storage.store import Saved


@dataclass(frozen=True)
class PastGame:
    name: str
    summary: str


class Archive:
    """Tells nothing of a game that is unfinished, and works while a table is open."""

    def __init__(self, folder: Path, games: Mapping[str, type[Game]]) -> None:
        self._folder = folder
        self._paths = {path.stem: path for path in sorted((folder / "games").glob("*.sqlite"))}
        self._games = games

    def list(self) -> list[PastGame]:
        return [PastGame(name, self._summary(name)) for name in self._paths]

    def record(self, name: str) -> Mapping[str, object]:
        saved = self._saved(name)
        if not saved or not saved.stepper.outcome:
            raise Refusal("That game is unfinished, so its secrets stay in it.")
        if reason := saved.game.forbids(saved.game.options, "records"):
            raise Refusal(reason)
        return saved.recorder.record

    def delete(self, name: str) -> None:
        path = self._path(name)
        with closing(Journal(self._folder / "table.sqlite")) as table:
            if Saved.read(table).evening.journal == name:
                raise Refusal("That game is still on the table. Go back to the lobby first.")
        for file in path.parent.glob(f"{path.name}*"):
            file.unlink()

    def _path(self, name: str) -> Path:
        if name not in self._paths:
            raise unknown("saved game", name, self._paths)
        return self._paths[name]

    def _saved(self, name: str) -> SavedGame | None:
        with closing(Journal(self._path(name))) as journal:
            if not any(entry.kind == "end" for entry in journal.entries()[-1:]):
                return None
            try:
                return SavedGame(journal, self._games, random.SystemRandom())
            except StorageTrouble:
                raise
            except Exception:  # an entry of the wrong shape can break the rules anywhere
                raise Damaged(f"{journal.path.name} is damaged.") from None

    def _summary(self, name: str) -> str:
        try:
            saved = self._saved(name)
        except Refusal as refusal:
            return str(refusal)
        if not saved or not saved.stepper.outcome:
            return "unfinished"
        headline = saved.game.words().render(saved.stepper.outcome.headline, saved.dealt.names)
        return f"{saved.game.title()}, {len(saved.dealt.names)} players: {headline}"

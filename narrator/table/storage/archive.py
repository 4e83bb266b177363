"""Past games."""

import random
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from narrator.game import Game
from narrator.refusal import Refusal, unknown
from narrator.table.storage.journal import Damaged, Journal, StorageTrouble, plainly
from narrator.table.storage.saved_game import SavedGame
from narrator.table.storage.store import Saved
from narrator.words import Line, catalogue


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
        saved = self._finished(name)
        if not saved or not saved.stepper.outcome:
            raise Refusal(Line("archive.keeps_its_secrets"))
        if reason := saved.game.forbids(saved.game.options, "records"):
            raise Refusal(reason)
        if saved.dealt.way.real_cards and saved.stepper.outcome.void:
            raise Refusal(Line("archive.cards_unknown"))
        return saved.recorder.record

    def delete(self, name: str) -> None:
        path = self._path(name)
        with closing(Journal(self._folder / "table.sqlite")) as table:
            if Saved.read(table).evening.journal == name:
                raise Refusal(Line("archive.on_the_table"))
        with plainly(path):
            for file in path.parent.glob(f"{path.name}*"):
                file.unlink()

    def _path(self, name: str) -> Path:
        if name not in self._paths:
            raise unknown(Line("kind.saved_game"), name, self._paths)
        return self._paths[name]

    def _finished(self, name: str) -> SavedGame | None:
        with closing(Journal(self._path(name))) as journal:
            if not any(entry.kind == "end" for entry in journal.entries()[-1:]):
                return None
            try:
                return SavedGame(journal, self._games, random.SystemRandom())
            except StorageTrouble:
                raise
            except Exception:  # an entry of the wrong shape can break the rules anywhere
                raise Damaged(journal.path) from None

    def _summary(self, name: str) -> str:
        try:
            saved = self._finished(name)
        except Refusal as refusal:
            return str(refusal)
        if not saved or not saved.stepper.outcome:
            return catalogue().render(Line("archive.unfinished"))
        names, headline = saved.dealt.names, saved.stepper.outcome.headline
        summary = Line("archive.summary", game=saved.game.title(), players=len(names), headline=headline)
        return saved.game.words().render(summary, names)

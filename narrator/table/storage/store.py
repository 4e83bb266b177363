"""The data folder: the host key, the evening so far, and a journal for each game."""

import secrets
import time
from contextlib import closing, suppress
from pathlib import Path

import filelock
import msgspec

from narrator.refusal import Refusal
from narrator.table.seating.evening import Evening
from narrator.table.storage.journal import Damaged, Journal, StorageTrouble, plainly
from narrator.table.storage.saved_game import Dealt
from narrator.words import Line

EVENING_HOURS = 6


class Saved(msgspec.Struct):
    at: float
    evening: Evening

    @classmethod
    def read(cls, table: Journal) -> "Saved":
        try:
            entries = table.entries()
            return msgspec.convert(entries[-1].value, cls) if entries else cls(0, Evening())
        except msgspec.ValidationError:
            raise Damaged(table.path) from None


class Store:
    """Only its owner can read it, and only one table can use it at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.trouble: Line | None = None
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / "games").mkdir(mode=0o700, exist_ok=True)
            self._lock = filelock.FileLock(folder / "lock", mode=0o600, thread_local=False)
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise Refusal(Line("storage.in_use", folder=str(folder))) from None
        except OSError as error:
            raise Refusal(Line("storage.unfit", folder=str(folder), why=str(error.strerror))) from None
        try:
            self.host_key = self._host_key()
            self._table, saved = self._open_table(folder / "table.sqlite")
        except Refusal:
            self._lock.release()
            raise
        self.evening = saved.evening
        self._as_saved = msgspec.json.encode(saved.evening)
        self._is_blank = not saved.at
        self.is_from_another_evening = time.time() - saved.at > EVENING_HOURS * 3600

    def save(self) -> None:
        if (encoded := msgspec.json.encode(self.evening)) != self._as_saved:
            self._table.replace("evening", msgspec.to_builtins(Saved(time.time(), self.evening)))
            self._as_saved = encoded

    def revert(self) -> None:
        self.evening = msgspec.json.decode(self._as_saved, type=Evening)

    def orphaned_game(self) -> str | None:
        """The last game, if it is unfinished and the file that would have named it is lost."""
        if self._is_blank and (path := max(self.folder.glob("games/*.sqlite"), default=None)):
            with suppress(StorageTrouble), closing(Journal(path)) as journal:
                if any(entry.kind not in ("end", "abandon") for entry in journal.entries()[-1:]):
                    return path.stem
        return None

    def new_journal(self, dealt: Dealt) -> Journal:
        journal = self.journal(f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}")
        try:
            journal.append("deal", value=msgspec.to_builtins(dealt))
        except StorageTrouble:
            journal.close()
            raise
        return journal

    def journal(self, name: str) -> Journal:
        return Journal(self.folder / "games" / f"{name}.sqlite")

    def write_private(self, name: str, text: str) -> Path:
        path = self.folder / name
        with plainly(path):
            path.touch(mode=0o600)
            path.write_text(text, encoding="utf-8")
        return path

    def close(self) -> None:
        self._table.close()
        self._lock.release()

    def _host_key(self) -> str:
        """Kept across restarts, so that an open table screen finds its way back."""
        path = self.folder / "host-key"
        with plainly(path):
            key = path.read_text(encoding="ascii", errors="ignore").strip() if path.exists() else ""
        if len(key) < 32:
            self.write_private(path.name, key := secrets.token_urlsafe(32))
        return key

    def _open_table(self, path: Path) -> tuple[Journal, Saved]:
        try:
            return _read_table(path)
        except Damaged:
            with plainly(path):
                kept = path.replace(path.with_name(f"damaged-{secrets.token_hex(2)}.sqlite"))
            self.trouble = Line("notice.seats_damaged", file=kept.name)
            return _read_table(path)


def _read_table(path: Path) -> tuple[Journal, Saved]:
    table = Journal(path)
    try:
        return table, Saved.read(table)
    except Exception:
        table.close()
        raise

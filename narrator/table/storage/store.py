"""The data folder: the host key, the evening so far, and a journal for each game."""

import secrets
import time
from pathlib import Path

import filelock
import msgspec

from narrator.refusal import Refusal
from narrator.table.seating.evening import Evening
from narrator.table.storage.journal import Damaged, Journal, StorageTrouble
from narrator.table.storage.saved_game import Dealt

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
            raise Damaged(f"Could not read {table.path.name}: it is damaged.") from None


class Store:
    """Only its owner can read it, and only one table can use it at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.troubles: list[str] = []
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / "games").mkdir(mode=0o700, exist_ok=True)
            self._lock = filelock.FileLock(folder / "lock", mode=0o600, thread_local=False)
            self._lock.acquire(blocking=False)
            self.host_key = self._host_key()
        except filelock.Timeout:
            raise Refusal(
                f"Another table is open on {folder}. Close it, or give this one its own --data."
            ) from None
        except OSError as error:
            raise Refusal(f"Cannot keep games in {folder}: {error.strerror}. Try another --data.") from None
        try:
            self._table, saved = self._open_table(folder / "table.sqlite")
        except Refusal:
            self._lock.release()
            raise
        self._evening = msgspec.json.encode(saved.evening)
        self.is_from_another_evening = time.time() - saved.at > EVENING_HOURS * 3600

    def evening(self) -> Evening:
        """A fresh copy of the evening as last saved."""
        return msgspec.json.decode(self._evening, type=Evening)

    def save(self, evening: Evening) -> None:
        if (encoded := msgspec.json.encode(evening)) != self._evening:
            self._table.replace("evening", msgspec.to_builtins(Saved(time.time(), evening)))
            self._evening = encoded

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
        path.touch(mode=0o600)
        path.write_text(text, encoding="utf-8")
        return path

    def close(self) -> None:
        self._table.close()
        self._lock.release()

    def _host_key(self) -> str:
        """Kept across restarts, so that an open table screen finds its way back."""
        path = self.folder / "host-key"
        key = path.read_text(encoding="ascii", errors="ignore").strip() if path.exists() else ""
        if len(key) < 32:
            self.write_private(path.name, key := secrets.token_urlsafe(32))
        return key

    def _open_table(self, path: Path) -> tuple[Journal, Saved]:
        try:
            return _read_table(path)
        except Damaged:
            kept = path.replace(path.with_name(f"damaged-{secrets.token_hex(2)}.sqlite"))
            self.troubles.append(
                f"The list of seats could not be read, and is kept as {kept.name}. Join again."
            )
            return _read_table(path)


def _read_table(path: Path) -> tuple[Journal, Saved]:
    table = Journal(path)
    try:
        return table, Saved.read(table)
    except Exception:
        table.close()
        raise

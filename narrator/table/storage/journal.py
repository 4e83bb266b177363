"""An append-only log in SQLite. What is appended is on disk before the call returns."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from narrator.refusal import Refusal

VERSION = 1
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StorageTrouble(Refusal):
    """A file could not be read or written, though it may well be sound."""


class Unusable(StorageTrouble):
    """Trying again will not help."""


class Damaged(Unusable):
    pass


class Entry(NamedTuple):
    kind: str
    key: str
    value: Any


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._plainly("open"):
            if not path.exists():
                path.touch(mode=0o600)
            # Opened by the main thread, then used by the runner's alone.
            self._db = sqlite3.connect(path, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise Unusable(f"{self.path.name} was saved by a newer Table Narrator. Update to open it.")
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        if not version:
            self._db.executescript(f"""
                BEGIN;
                CREATE TABLE entries (n INTEGER PRIMARY KEY, kind TEXT, key TEXT, value TEXT);
                PRAGMA user_version = {VERSION};
                COMMIT;
            """)

    def append(self, kind: str, key: str = "", value: object = None) -> None:
        with self._plainly("save"), self._db:
            self._db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?)", (kind, key, json.dumps(value)))

    def replace(self, kind: str, value: object) -> None:
        """Keep only this entry of its kind."""
        with self._plainly("save"), self._db:
            self._db.execute("DELETE FROM entries WHERE kind = ?", (kind,))
            self._db.execute("INSERT INTO entries VALUES (NULL, ?, '', ?)", (kind, json.dumps(value)))

    def entries(self) -> list[Entry]:
        with self._plainly("read"):
            rows = self._db.execute("SELECT kind, key, value FROM entries ORDER BY n").fetchall()
            return [Entry(kind, key, json.loads(value)) for kind, key, value in rows]

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _plainly(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            why = f"Could not {doing} {self.path.name}: {error}."
            if getattr(error, "sqlite_errorcode", None) in DAMAGE:
                raise Damaged(why) from None
            raise StorageTrouble(f"{why} Nothing is lost. Make room on the disk, and try again.") from None
        except (ValueError, TypeError):  # their text could quote a secret
            raise Damaged(f"Could not {doing} {self.path.name}: it is damaged.") from None

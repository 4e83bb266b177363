"""An append-only log in SQLite. What is appended is on disk before the call returns."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from narrator.refusal import Refusal
from narrator.words import Line

VERSION = 2
"""All that 2 adds to 1 has a default, so an older file is read as it is, and marked when it is written to."""
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
FORBIDDEN = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)
BUSY_SECONDS = 1


class StorageTrouble(Refusal):
    """A file could not be read or written, though it may well be sound."""

    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self.line = line


class Unusable(StorageTrouble):
    """Trying again will not help."""


class Damaged(Unusable):
    def __init__(self, path: Path) -> None:
        super().__init__(Line("storage.damaged", file=path.name))


@contextmanager
def plainly(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong with a file into words that say how to mend it."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in DAMAGE:
            raise Damaged(path) from None
        cause = "storage.busy" if code == sqlite3.SQLITE_BUSY else "storage.disk"
        if code in FORBIDDEN or isinstance(error, PermissionError):
            cause = "storage.forbidden"
        why = getattr(error, "strerror", None) or str(error)
        raise StorageTrouble(Line(cause, file=path.name, folder=path.parent.name, why=why)) from None
    except (ValueError, TypeError):  # their text could quote a secret
        raise Damaged(path) from None


class Entry(NamedTuple):
    kind: str
    key: str
    value: Any


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        with plainly(self.path):
            if not path.exists():
                path.touch(mode=0o600)
            # Opened by the main thread, then used by the runner's alone.
            self._db = sqlite3.connect(path, timeout=BUSY_SECONDS, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        self._is_older = 0 < version < VERSION
        if version > VERSION:
            raise Unusable(Line("storage.newer", file=self.path.name))
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        if not version:
            self._db.executescript(f"""
                BEGIN;
                CREATE TABLE entries (n INTEGER PRIMARY KEY, kind TEXT, key TEXT, value TEXT);
                PRAGMA user_version = {VERSION};
                COMMIT;
            """)

    def append(self, kind: str, key: str = "", value: object = None) -> None:
        with self._writing():
            self._db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?)", (kind, key, json.dumps(value)))

    def replace(self, kind: str, value: object) -> None:
        """Keep only this entry of its kind."""
        with self._writing():
            self._db.execute("DELETE FROM entries WHERE kind = ?", (kind,))
            self._db.execute("INSERT INTO entries VALUES (NULL, ?, '', ?)", (kind, json.dumps(value)))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with plainly(self.path), self._db:
            yield
            if self._is_older:  # in the same transaction, so that no older release misreads what is new
                self._db.execute(f"PRAGMA user_version = {VERSION}")
        self._is_older = False

    def entries(self) -> list[Entry]:
        with plainly(self.path):
            rows = self._db.execute("SELECT kind, key, value FROM entries ORDER BY n").fetchall()
            return [Entry(kind, key, json.loads(value)) for kind, key, value in rows]

    def close(self) -> None:
        self._db.close()

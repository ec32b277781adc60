"""The catalogue's SQLite file. One checksum covers all of it, and a file that fails it is started anew."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from paperdigest.catalogue import schema
from paperdigest.errors import DigestError
from paperdigest.store.stamps import program_stamp

_BYTES_AT_ONCE = 2**20
# The checksum finds what a kill or a power cut tore. Outside a transaction, each question would lock the file anew.
_ON_CONNECTING = "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY; PRAGMA cache_size = -4000; BEGIN;"


class Database:
    """With no file it is held in memory. Whoever gives it a file holds `lock_folder` on the file's folder."""

    def __init__(self, file: Path | None) -> None:
        self.file = file
        self.step = 0  # that inserted rows belong to
        self._connections: dict[int, sqlite3.Connection] = {}
        if file and not _is_whole(file):
            delete(file)
        if not self.rows("SELECT name FROM sqlite_master"):
            with self._explaining_errors():
                for statement in schema.STATEMENTS:
                    self._connection.execute(statement)

    def rows(self, query: str, *values: object) -> list[Any]:
        """A list among the values is given as JSON, for `json_each`."""
        bound = [json.dumps(value) if isinstance(value, list) else value for value in values]
        return self._connection.execute(query, bound).fetchall()

    def column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self.rows(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        """None if there is no row."""
        return next(iter(self.column(query, *values)), None)

    def insert(self, table: str, rows: Iterable[Mapping[str, object]]) -> None:
        if listed := list(rows):
            names = list(listed[0])
            statement = f"INSERT INTO {table} (step, {', '.join(names)}) VALUES (?, {', '.join('?' for _ in names)})"
            self._connection.executemany(statement, [(self.step, *row.values()) for row in listed])

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All changes are made inside this, and are kept only if it ends well. Then the tables can only be read."""
        with self._explaining_errors():
            yield
            self._connection.commit()
            self._connection.executescript("PRAGMA query_only = ON; BEGIN;")
        if self.file:
            _checksum_file(self.file).write_text(_checksum(self.file), encoding="ascii")

    def close(self) -> None:
        self._connection.close()

    @property
    def _connection(self) -> sqlite3.Connection:
        """Each process has its own, since one must not be used across a fork."""
        process = os.getpid()
        if process not in self._connections:
            with self._explaining_errors():
                self._connections[process] = sqlite3.connect(self.file or ":memory:", isolation_level=None)
                self._connections[process].executescript(_ON_CONNECTING)
        return self._connections[process]

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")):
                raise
            cure = "Check that the disk has room, and that you may write there."
            raise DigestError(f"the cache cannot be written ({error})", cure, self.file) from None


def delete(file: Path) -> None:
    file.unlink(missing_ok=True)
    _checksum_file(file).unlink(missing_ok=True)


def _is_whole(file: Path) -> bool:
    with suppress(OSError, ValueError):
        return _checksum_file(file).read_text(encoding="ascii") == _checksum(file)
    return False


def _checksum_file(file: Path) -> Path:
    return file.with_suffix(".checksum")


def _checksum(file: Path) -> str:
    """It covers the program too, so that another version's tables count as damaged."""
    checksum = zlib.crc32(program_stamp().encode())
    with file.open("rb", buffering=0) as opened:
        while data := opened.read(_BYTES_AT_ONCE):
            checksum = zlib.crc32(data, checksum)
    return str(checksum)

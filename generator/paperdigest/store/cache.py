"""Results of pure functions, kept between builds under a hash of their inputs. It is safe to delete or damage."""

import pickle
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from paperdigest.store.stamps import program_stamp

Argument = TypeVar("Argument")
Result = TypeVar("Result")


class Cache:
    """With no folder it keeps nothing. Whoever gives it a folder holds `lock_folder` on it."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.file = folder / "results.sqlite" if folder else None
        self.used: set[str] = set()

    def through(
        self, jobs: Mapping[str, Argument], compute: Callable[[list[Argument]], Iterable[Result]]
    ) -> dict[str, Result]:
        """The result for each key of `jobs`. `compute` gets those that are not stored."""
        results = self.load(jobs)
        if missing := [key for key in jobs if key not in results]:
            computed = dict(zip(missing, compute([jobs[key] for key in missing]), strict=True))
            self.store(computed)
            results |= computed
        return {key: results[key] for key in jobs}

    def load(self, keys: Collection[str]) -> dict[str, Any]:
        """Those that are stored and whole."""
        results: dict[str, Any] = {}
        self.used.update(keys)
        with self._database() as database:
            for key in keys:
                row = database.execute("SELECT data, checksum FROM results WHERE key = ?", (key,)).fetchone()
                if row and isinstance(row[0], bytes) and row[1] == _checksum(key, row[0]):
                    results[key] = pickle.loads(row[0])
        return results

    def store(self, results: Mapping[str, object]) -> None:
        self.used.update(results)
        pickled = ((key, pickle.dumps(result)) for key, result in results.items() if self.file)
        with self._database() as database:
            rows = ((key, data, _checksum(key, data)) for key, data in pickled)
            database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)

    def drop_unused(self) -> None:
        with self._database() as database:
            unused = [row for row in database.execute("SELECT key FROM results") if row[0] not in self.used]
            database.executemany("DELETE FROM results WHERE key = ?", unused)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """A database that is damaged or full is deleted, and the work goes on without it."""
        try:
            database = _connect(self.file)
        except sqlite3.Error:
            self._delete()
            database = _connect(None)
        try:
            with closing(database), database:
                yield database
        except sqlite3.Error:
            self._delete()

    def _delete(self) -> None:
        for file in self.file.parent.glob(f"{self.file.name}*") if self.file else ():
            with suppress(OSError):
                file.unlink()


def _connect(file: Path | None) -> sqlite3.Connection:
    database = sqlite3.connect(file or ":memory:")
    database.execute("PRAGMA synchronous = OFF")  # the checksums find what a power cut tore
    database.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, data BLOB, checksum INTEGER)")
    return database


def _checksum(key: str, data: bytes) -> int:
    """It covers the program too, so that another version's results count as damaged."""
    return zlib.crc32(data, zlib.crc32((key + program_stamp()).encode()))

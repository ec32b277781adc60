"""A folder that a build replaces whole or not at all.

Its ledger lists each file that a build wrote, with the key of its inputs and a checksum. So the next build knows
what it may reuse, and that everything else in the folder is someone else's and must stay.
"""

import ctypes
import json
import os
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from paperdigest import workers
from paperdigest.errors import DigestError

LEDGER = ".paperdigest.json"

Rows = dict[str, tuple[str, int, int]]  # path → key, size, checksum


class Output:
    def __init__(self, folder: Path, may_reuse: bool) -> None:
        self.may_reuse = may_reuse
        self.folder = folder.resolve()
        self.work = self.folder.with_name(f".{self.folder.name}.paperdigest")
        # A new name each time, since a killed build's indexer may still be writing to its own.
        self.staging = self.work / uuid.uuid4().hex
        self._made_folders: set[str] = set()
        if not self.folder.exists() and (self.work / "old").is_dir():  # killed between the two renames of `publish`
            (self.work / "old").rename(self.folder)

    @cached_property
    def _ledger(self) -> dict[str, Any]:
        try:
            ledger = json.loads((self.folder / LEDGER).read_bytes())
            return {
                "files": {path: (key, size, crc) for path, (key, size, crc) in ledger["files"].items()},
                "about": ledger["about"],
            }
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return {"files": {}, "about": None}

    @property
    def written(self) -> Rows:
        rows: Rows = self._ledger["files"]
        return rows

    @property
    def about(self) -> Any:
        """What the last build passed to `finish`."""
        return self._ledger["about"]

    def is_intact(self, path: str) -> bool:
        try:
            return self.may_reuse and _measure(f"{self.folder}/{path}") == self.written[path][1:]
        except OSError:
            return False

    def begin(self) -> None:
        self.discard()
        self.staging.mkdir(parents=True)
        self.written  # noqa: B018 - read once, before any worker is forked

    def reuse(self, path: str, key: str) -> Rows:
        """The file's row if the last build's copy still serves, and else none."""
        if path not in self.written or self.written[path][0] != key or not self.is_intact(path):
            return {}
        self._carry_over(path)
        return {path: self.written[path]}

    def write(self, path: str, key: str, text: str) -> Rows:
        data = text.encode()
        with open(self._place_for(path), "wb") as file:  # noqa: PTH123 - Path objects cost seconds at this scale
            file.write(data)
        return {path: (key, len(data), zlib.crc32(data))}

    def enter(self, path: str, key: str) -> Rows:
        """The row of a file that another program put in the staging folder."""
        return {path: (key, *_measure(f"{self.staging}/{path}"))}

    def finish(self, rows: Rows, about: object) -> int:
        """Write the ledger, and bring along the files that are not ours. Returns the size of ours."""
        for path in _walk(self.staging):
            if path not in rows and not path.endswith("/"):
                rows |= self.enter(path, "")
        has_lost_ledger = not self.written and (self.folder / LEDGER).exists()
        for path in _walk(self.folder) if self.folder.exists() else ():
            if path in self.written or path == LEDGER:
                continue
            if path not in rows:
                self._carry_over(path)
            elif not has_lost_ledger and _measure(f"{self.folder}/{path}") != rows[path][1:]:
                cure = "Move it away, or build somewhere else with --site-dir."
                raise DigestError(
                    "this file is in the way, and no build of Paper Digest wrote it", cure, self.folder / path
                )
        ledger = json.dumps({"about": about, "files": rows}, sort_keys=True, separators=(",", ":"))
        (self.staging / LEDGER).write_text(ledger, encoding="utf-8")
        return size_of(rows)

    def publish(self) -> None:
        if not self.folder.exists():
            self.staging.rename(self.folder)
            return
        shutil.copymode(self.folder, self.staging)
        if not _exchange(self.staging, self.folder):
            self.folder.rename(self.work / "old")
            self.staging.rename(self.folder)

    def discard(self) -> None:
        if self.folder.exists() or not (self.work / "old").exists():
            # Deleting the last site's pages is a third of a daily build, so all cores do it.
            workers.spread(_remove, _below(str(self.work), depth=3), batch=500)
            shutil.rmtree(self.work, ignore_errors=True)

    def _place_for(self, path: str) -> str:
        folder = path.rpartition("/")[0]
        if folder not in self._made_folders:
            os.makedirs(f"{self.staging}/{folder}", exist_ok=True)  # noqa: PTH103
            self._made_folders.add(folder)
        return f"{self.staging}/{path}"

    def _carry_over(self, path: str) -> None:
        source, target = f"{self.folder}/{path}", self._place_for(path)
        if not path.endswith("/"):
            try:
                os.link(source, target, follow_symlinks=False)
            except (OSError, NotImplementedError):  # a file system without hard links
                shutil.copy2(source, target, follow_symlinks=False)


def size_of(rows: Rows) -> int:
    return sum(size for _, size, _ in rows.values())


def _below(folder: str, depth: int) -> list[str]:
    """What lies so many levels down, never through a link."""
    try:
        with os.scandir(folder) as scan:
            entries = [entry.path for entry in scan if depth == 1 or entry.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    return entries if depth == 1 else [path for each in entries for path in _below(each, depth - 1)]


def _remove(path: str) -> None:
    try:
        os.unlink(path)  # noqa: PTH108
    except OSError:
        shutil.rmtree(path, ignore_errors=True)


def _measure(file: str) -> tuple[int, int]:
    with open(file, "rb", buffering=0) as opened:  # noqa: PTH123
        data = opened.readall()
    return len(data), zlib.crc32(data)


def _walk(root: Path, prefix: str = "") -> Iterator[str]:
    """Files and links, and empty folders with a slash at the end."""
    with os.scandir(f"{root}/{prefix}") as scan:
        entries = list(scan)
    if not entries and prefix:
        yield prefix
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(root, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name


def _exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one step, where the system can: Linux and macOS."""
    with suppress(OSError, TypeError):
        system, swap, here = ctypes.CDLL(None), 2, -100
        if hasattr(system, "renameat2"):
            return bool(system.renameat2(here, bytes(one), here, bytes(other), swap) == 0)
        if hasattr(system, "renamex_np"):
            return bool(system.renamex_np(bytes(one), bytes(other), swap) == 0)
    return False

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

from paperdigest.errors import DigestError

LEDGER = ".paperdigest.json"

Row = tuple[str, int, int]  # key, size, checksum


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.work = self.folder.with_name(f".{self.folder.name}.paperdigest")
        # A new name each time, since a killed build's indexer may still be writing to its own.
        self.staging = self.work / uuid.uuid4().hex
        self.rows: dict[str, Row] = {}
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
    def written(self) -> dict[str, Row]:
        rows: dict[str, Row] = self._ledger["files"]
        return rows

    @property
    def about(self) -> Any:
        """What the last build passed to `finish`."""
        return self._ledger["about"]

    def is_intact(self, path: str) -> bool:
        try:
            return _measure(f"{self.folder}/{path}") == self.written[path][1:]
        except OSError:
            return False

    def begin(self) -> None:
        self.discard()
        self.staging.mkdir(parents=True)

    def reuse(self, path: str, key: str) -> bool:
        if path not in self.written or self.written[path][0] != key or not self.is_intact(path):
            return False
        self._carry_over(path)
        self.rows[path] = self.written[path]
        return True

    def write(self, path: str, key: str, text: str) -> None:
        data = text.encode()
        with open(self._place_for(path), "wb") as file:  # noqa: PTH123 - Path objects cost seconds at this scale
            file.write(data)
        self.rows[path] = (key, len(data), zlib.crc32(data))

    def finish(self, keys: dict[str, str], about: object = None) -> None:
        """List what others wrote to the staging folder, under `keys`, and bring along the files that are not ours."""
        for path in _walk(self.staging):
            if path not in self.rows and not path.endswith("/"):
                self.rows[path] = (keys.get(path, ""), *_measure(f"{self.staging}/{path}"))
        has_lost_ledger = not self.written and (self.folder / LEDGER).exists()
        for path in _walk(self.folder) if self.folder.exists() else ():
            if path in self.written or path == LEDGER:
                continue
            if path not in self.rows:
                self._carry_over(path)
            elif not has_lost_ledger and _measure(f"{self.folder}/{path}") != self.rows[path][1:]:
                cure = "Move it away, or build somewhere else with --site-dir."
                raise DigestError(
                    "this file is in the way, and no build of Paper Digest wrote it", cure, self.folder / path
                )
        ledger = json.dumps({"about": about, "files": self.rows}, sort_keys=True, separators=(",", ":"))
        (self.staging / LEDGER).write_text(ledger, encoding="utf-8")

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

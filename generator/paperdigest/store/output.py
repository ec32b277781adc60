"""The folders that a build writes. New files wait in a staging folder, so that a failure changes nothing."""

import ctypes
import os
import shutil
import uuid
import zlib
from contextlib import suppress
from pathlib import Path

from paperdigest import workers
from paperdigest.errors import DigestError, naming
from paperdigest.store import manifest, saving
from paperdigest.store.manifest import Rows


class Output:
    """A folder that is swapped for a new one in one step, or, where it has too many files for that, patched.

    Methods that run in workers return their rows, for `rows`.
    """

    def __init__(self, folder: Path, patched_from: float, may_reuse: bool = True) -> None:
        self.may_reuse = may_reuse
        self.folder = folder.resolve()
        self.work = self.folder.with_name(f".{self.folder.name}.paperdigest")
        # A new name each time, since a killed build's indexer may still be writing to its own.
        self.staging = self.work / uuid.uuid4().hex
        self.rows: Rows = {}
        self.was_warned_of = False
        self._made_folders: set[str] = set()
        if not self.folder.exists() and (self.work / "old").is_dir():  # killed between the two renames of `publish`
            (self.work / "old").rename(self.folder)
        self.last = manifest.read(self.folder)
        self.is_patched = len(self.last.files) >= patched_from

    def is_intact(self, path: str) -> bool:
        try:
            return self.may_reuse and _measure(f"{self.folder}/{path}") == self.last.files[path][1:]
        except OSError:
            return False

    def begin(self) -> None:
        self.discard()
        self.staging.mkdir(parents=True)

    def reuse(self, path: str, key: str) -> Rows:
        """The file's row if the last build's copy still serves, and else none."""
        if path not in self.last.files or self.last.files[path][0] != key or not self.is_intact(path):
            return {}
        self._keep(path)
        return {path: self.last.files[path]}

    def write(self, path: str, key: str, data: bytes) -> Rows:
        with naming(f"{self.folder}/{path}"), open(self._place_for(path), "wb") as file:  # noqa: PTH123 - Path is slow
            file.write(data)
        return {path: (key, len(data), zlib.crc32(data))}

    def link(self, path: str, source: str) -> None:
        target = self._place_for(path)
        if not path.endswith("/"):
            try:
                os.link(source, target, follow_symlinks=False)
            except (OSError, NotImplementedError):  # a file system without hard links
                shutil.copy2(source, target, follow_symlinks=False)

    def share(self, path: str, other: "Output") -> Rows:
        """The same file as in the other folder, which is published."""
        if not (self.is_patched and self.last.files.get(path) == other.rows[path] and self.is_intact(path)):
            self.link(path, f"{other.folder}/{path}")
        return {path: other.rows[path]}

    def enter(self, path: str, key: str) -> Rows:
        """The row of a file that another program put in the staging folder."""
        return {path: (key, *_measure(f"{self.staging}/{path}"))}

    def publish(self, about: object) -> None:
        staged, outdated = self._settle()
        if self.is_patched:
            self._patch(staged, outdated, about)
        else:
            self._swap(about)

    def discard(self) -> None:
        if self.folder.exists() or not (self.work / "old").exists():
            workers.spread(_remove, _below(str(self.work), depth=3), batch=500)
            shutil.rmtree(self.work, ignore_errors=True)

    def _patch(self, staged: list[str], outdated: list[str], about: object) -> None:
        """Both manifests are written before a file moves, so that a full disk still changes nothing."""
        with naming(self.folder / manifest.NAME):
            (self.staging / manifest.NAME).write_bytes(manifest.serialised(self.rows, about))
        # So that the next build knows every file as ours even if this one is killed.
        saving.replace(self.folder / manifest.NAME, manifest.serialised(self.last.files | self.rows, None))
        for path in outdated:
            (self.folder / path).unlink()
            with suppress(OSError):
                os.removedirs((self.folder / path).parent)
        for folder in {path.rpartition("/")[0] for path in staged}:
            (self.folder / folder).mkdir(parents=True, exist_ok=True)
        for path in [*staged, manifest.NAME]:
            os.replace(f"{self.staging}/{path}", f"{self.folder}/{path}")  # noqa: PTH105

    def _swap(self, about: object) -> None:
        with naming(self.folder / manifest.NAME):
            (self.staging / manifest.NAME).write_bytes(manifest.serialised(self.rows, about))
        if not self.folder.exists():
            self.staging.rename(self.folder)
            return
        shutil.copymode(self.folder, self.staging)
        if not _exchange(self.staging, self.folder):
            self.folder.rename(self.work / "old")
            self.staging.rename(self.folder)

    def _settle(self) -> tuple[list[str], list[str]]:
        """Enter what others staged, and keep the files that are not ours. Returns the staged and the outdated."""
        staged = [path for path in manifest.walk(self.staging) if not path.endswith("/")]
        for path in staged:
            if path not in self.rows:
                self.rows |= self.enter(path, "")
        outdated = []
        for path in manifest.walk(self.folder) if self.folder.exists() else ():
            if path in self.last.files:
                outdated += [] if path in self.rows else [path]
            elif path not in self.rows:
                if path != manifest.NAME:
                    self._keep(path)
            elif not self.last.was_lost and _measure(f"{self.folder}/{path}") != self.rows[path][1:]:
                problem = "this file is in the way, and no build of Paper Digest wrote it"
                raise DigestError(problem, "Move it away, or delete it.", self.folder / path)
        return staged, outdated

    def _keep(self, path: str) -> None:
        if not self.is_patched:
            self.link(path, f"{self.folder}/{path}")

    def _place_for(self, path: str) -> str:
        folder = path.rpartition("/")[0]
        if folder not in self._made_folders:
            os.makedirs(f"{self.staging}/{folder}", exist_ok=True)  # noqa: PTH103
            self._made_folders.add(folder)
        return f"{self.staging}/{path}"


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


def _exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one step, where the system can: Linux and macOS."""
    with suppress(OSError, TypeError):
        system, swap, here = ctypes.CDLL(None), 2, -100
        if hasattr(system, "renameat2"):
            return bool(system.renameat2(here, bytes(one), here, bytes(other), swap) == 0)
        if hasattr(system, "renamex_np"):
            return bool(system.renamex_np(bytes(one), bytes(other), swap) == 0)
    return False

"""The folders that a build writes. New files wait in a staging folder, so that a failure changes nothing."""

import os
import shutil
import uuid
import zlib
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from paperdigest.errors import DigestError, naming
from paperdigest.runtime import workers
from paperdigest.store import manifest, saving
from paperdigest.store.manifest import FileRow, Rows

FILES_A_CHECK = 2000


class Output:
    """A folder that is patched: each changed file moves in whole, and the outdated go last.

    Methods that run in workers return their rows, for `rows`. Paths are strings, since `Path` is slow at this scale.
    """

    def __init__(self, folder: Path, may_reuse: bool = True) -> None:
        self.may_reuse = may_reuse
        self.folder = folder.resolve()
        self.work = self.folder.with_name(f".{self.folder.name}.paperdigest")
        # A new name each time, since a killed build's workers may still be writing to their own.
        self.staging = self.work / uuid.uuid4().hex
        self.rows: Rows = {}
        self.was_warned_of = False
        self._made_folders: set[str] = set()

    @cached_property
    def last(self) -> manifest.Manifest:
        return manifest.read(self.folder)

    @cached_property
    def damaged(self) -> set[str]:
        """The last build's files that are gone or changed. Each is read, since file times do not outlive a CI cache."""
        paths = list(self.last.files)
        if not self.may_reuse:
            return set(paths)
        are_whole = workers.spread(self._is_whole, paths, batch=FILES_A_CHECK, can_be_pickled=False)
        return {path for path, is_whole in zip(paths, are_whole, strict=True) if not is_whole}

    @cached_property
    def whole_sets(self) -> dict[str, list[str]]:
        """The last build's paths by their key, but for the keys that a damaged file has."""
        sets = defaultdict(list)
        for path, row in self.last.files.items():
            sets[row.key].append(path)
        for path in self.damaged:
            sets.pop(self.last.files[path].key, None)
        return dict(sets)

    def begin(self) -> None:
        self.discard()
        self.staging.mkdir(parents=True)
        _ = self.damaged  # once, before the workers start

    def reuse(self, path: str, key: str) -> Rows:
        """The file's row if the last build's copy still serves, and else none."""
        last = self.last.files.get(path)
        return {path: last} if last and last.key == key and path not in self.damaged else {}

    def write(self, path: str, key: str, data: bytes) -> Rows:
        row = FileRow(key, len(data), zlib.crc32(data))
        if not self._has(path, row):
            with naming(f"{self.folder}/{path}"), open(self._place_for(path), "wb") as file:
                file.write(data)
        return {path: row}

    def link(self, path: str, source: str) -> None:
        target = self._place_for(path)
        if not path.endswith("/"):
            try:
                os.link(source, target, follow_symlinks=False)
            except (OSError, NotImplementedError):  # a file system without hard links
                shutil.copy2(source, target, follow_symlinks=False)

    def share(self, path: str, other: "Output") -> Rows:
        """The same file as in the other folder, which is published."""
        if not self._has(path, other.rows[path]):
            self.link(path, f"{other.folder}/{path}")
        return {path: other.rows[path]}

    def enter(self, path: str, key: str) -> Rows:
        """The row of a file that another program put in the staging folder."""
        return {path: FileRow(key, *_measure(f"{self.staging}/{path}"))}

    def publish(self, about: object) -> None:
        """Both manifests are written before a file moves, so that a full disk still changes nothing."""
        staged = self._staged()
        outdated = [path for path in self.last.files if path not in self.rows]
        finished = self.work / manifest.NAME
        with naming(self.folder / manifest.NAME):
            finished.write_bytes(manifest.serialised(self.rows, about))
        if self.folder.exists():
            # So that the next build knows every file as ours, if this one is killed.
            unsettled = dict.fromkeys(staged, manifest.UNKNOWN) | self.last.files
            saving.replace(self.folder / manifest.NAME, manifest.serialised(unsettled, None))
        _move_into(str(self.staging), str(self.folder))
        for path in outdated:
            with suppress(FileNotFoundError, NotADirectoryError):
                (self.folder / path).unlink()
            with suppress(OSError):
                os.removedirs((self.folder / path).parent)
        finished.replace(self.folder / manifest.NAME)

    def discard(self) -> None:
        shutil.rmtree(self.work, ignore_errors=True)

    def _has(self, path: str, row: FileRow) -> bool:
        last = self.last.files.get(path, manifest.UNKNOWN)
        return last.measures == row.measures and path not in self.damaged

    def _is_whole(self, path: str) -> bool:
        try:
            return _measure(f"{self.folder}/{path}") == self.last.files[path].measures
        except OSError:
            return False

    def _staged(self) -> list[str]:
        """Also enters what others staged, and refuses to replace a file that is not ours."""
        staged = [path for path in manifest.walk(self.staging) if not path.endswith("/")]
        for path in staged:
            if path not in self.rows:
                self.rows |= self.enter(path, "")
            file = f"{self.folder}/{path}"
            is_foreign = path not in self.last.files and not self.last.was_lost and os.path.lexists(file)
            if is_foreign and _measure(file) != self.rows[path].measures:
                problem = "this file is in the way, and no build of Paper Digest wrote it"
                raise DigestError(problem, "Move it away, or delete it.", file)
        return staged

    def _place_for(self, path: str) -> str:
        folder = path.rpartition("/")[0]
        if folder not in self._made_folders:
            os.makedirs(f"{self.staging}/{folder}", exist_ok=True)
            self._made_folders.add(folder)
        return f"{self.staging}/{path}"


def size_of(rows: Rows) -> int:
    return sum(row.size for row in rows.values())


def _move_into(source: str, target: str) -> None:
    """A new folder moves in one step. Lists come after papers, and the home page last, so that links lead somewhere."""
    if not (os.path.isdir(source) and os.path.isdir(target)):
        os.replace(source, target)
        return
    for name in sorted(os.listdir(source), key=lambda name: (name != "papers", "." in name, name)):
        _move_into(f"{source}/{name}", f"{target}/{name}")


def _measure(file: str) -> tuple[int, int]:
    with open(file, "rb", buffering=0) as opened:
        data = opened.readall()
    return len(data), zlib.crc32(data)

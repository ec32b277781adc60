"""The folders that a build writes. New files wait in a staging folder, so that a failure changes nothing."""

import os
import shutil
import uuid
import zlib
from contextlib import suppress
from pathlib import Path

from paperdigest.errors import DigestError, naming
from paperdigest.store import manifest, saving
from paperdigest.store.manifest import Rows
from paperdigest.store.stamps import stamp


class Output:
    """A folder that is patched: each changed file moves in whole, and the outdated go last.

    Methods that run in workers return their rows, for `rows`. Paths are strings, since `Path` is slow at this scale.
    """

    def __init__(self, folder: Path, cache: Path, may_reuse: bool = True) -> None:
        self.may_reuse = may_reuse
        self.folder = folder.resolve()
        self.work = self.folder.with_name(f".{self.folder.name}.paperdigest")
        # A new name each time, since a killed build's indexer may still be writing to its own.
        self.staging = self.work / uuid.uuid4().hex
        self.rows: Rows = {}
        self.was_warned_of = False
        self.last = manifest.read(self.folder)
        self._made_folders: set[str] = set()
        self._seal = cache / f"published-{stamp(str(self.folder))}"
        self._checked_at = self._time_of_last_check()

    def is_intact(self, path: str) -> bool:
        """A file that the system has not seen change since the last build need not be read."""
        file, (_, size, checksum) = f"{self.folder}/{path}", self.last.files[path]
        try:
            status = os.stat(file)
            if not self.may_reuse or status.st_size != size:
                return False
            return status.st_ctime_ns <= self._checked_at or _measure(file) == (size, checksum)
        except OSError:
            return False

    def begin(self) -> None:
        self.discard()
        self.staging.mkdir(parents=True)

    def reuse(self, path: str, key: str) -> Rows:
        """The file's row if the last build's copy still serves, and else none."""
        if path not in self.last.files or self.last.files[path][0] != key or not self.is_intact(path):
            return {}
        return {path: self.last.files[path]}

    def write(self, path: str, key: str, data: bytes) -> Rows:
        row = key, len(data), zlib.crc32(data)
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
        return {path: (key, *_measure(f"{self.staging}/{path}"))}

    def publish(self, about: object) -> None:
        """Both manifests are written before a file moves, so that a full disk still changes nothing."""
        staged = self._staged()
        outdated = [path for path in self.last.files if path not in self.rows]
        finished = self.work / manifest.NAME
        with naming(self.folder / manifest.NAME):
            finished.write_bytes(manifest.serialised(self.rows, about))
        if self.folder.exists():
            # So that the next build knows every file as ours, and trusts none that may have moved, if this is killed.
            unsettled = self.last.files | dict.fromkeys(staged, ("", -1, 0))
            saving.replace(self.folder / manifest.NAME, manifest.serialised(unsettled, None))
        _move_into(str(self.staging), str(self.folder))
        for path in outdated:
            with suppress(FileNotFoundError, NotADirectoryError):
                (self.folder / path).unlink()
            with suppress(OSError):
                os.removedirs((self.folder / path).parent)
        finished.replace(self.folder / manifest.NAME)
        self.seal()

    def seal(self) -> None:
        """Note that every file is known to be whole as of now."""
        (self.folder / manifest.NAME).touch()
        self._seal.write_text(self._identity(), encoding="utf-8")

    def discard(self) -> None:
        shutil.rmtree(self.work, ignore_errors=True)

    def _has(self, path: str, row: tuple[str, int, int]) -> bool:
        (_, *wanted), (_, *present) = row, self.last.files.get(path, ("",))
        return wanted == present and self.is_intact(path)

    def _staged(self) -> list[str]:
        """Also enters what others staged, and refuses to replace a file that is not ours."""
        staged = [path for path in manifest.walk(self.staging) if not path.endswith("/")]
        for path in staged:
            if path not in self.rows:
                self.rows |= self.enter(path, "")
            file = f"{self.folder}/{path}"
            is_foreign = path not in self.last.files and not self.last.was_lost and os.path.lexists(file)
            if is_foreign and _measure(file) != self.rows[path][1:]:
                problem = "this file is in the way, and no build of Paper Digest wrote it"
                raise DigestError(problem, "Move it away, or delete it.", file)
        return staged

    def _identity(self) -> str:
        status = (self.folder / manifest.NAME).stat()
        return f"{status.st_ino} {status.st_ctime_ns}"

    def _time_of_last_check(self) -> int:
        """None for a folder that was copied or restored since, whose times say nothing, or where they are of birth."""
        with suppress(OSError, ValueError):
            if os.name == "posix" and self._seal.read_text(encoding="utf-8") == self._identity():
                return (self.folder / manifest.NAME).stat().st_ctime_ns
        return 0

    def _place_for(self, path: str) -> str:
        folder = path.rpartition("/")[0]
        if folder not in self._made_folders:
            os.makedirs(f"{self.staging}/{folder}", exist_ok=True)
            self._made_folders.add(folder)
        return f"{self.staging}/{path}"


def size_of(rows: Rows) -> int:
    return sum(size for _, size, _ in rows.values())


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

"""The list of what a build wrote to a folder, with each file's checksum and the key of its inputs.

So the next build knows what it may reuse, and that everything else in the folder is someone else's and must stay.
"""

import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from paperdigest.runtime.progress import say

NAME, VERSION = ".paperdigest.json", 2


class FileRow(NamedTuple):
    key: str
    size: int
    checksum: int

    @property
    def measures(self) -> tuple[int, int]:
        return self.size, self.checksum


Rows = dict[str, FileRow]  # by path
UNKNOWN = FileRow("", -1, 0)  # of a file that is ours, but not to be trusted

_IN_EVERY_BUILD = ("data/digest.json", "reading-list.md")
_SHAPES = re.compile(
    r"(papers|issues|dumps|tags|topics|weeks|queries)/.*(index\.html|feed\.xml|papers\.json|\.md)"
    r"|(pagefind|data/search|assets/digest|\.theme)/.*|data/(digest\.json|(words|newer)[-/]\w+\.txt)|sitemap-\d+\.xml"
)


class Manifest(NamedTuple):
    files: Rows
    about: Any = None  # what the build said of itself
    was_lost: bool = False


def read(folder: Path) -> Manifest:
    """Where it is lost, ours are told by their paths, or a hidden paper's page would stay for good."""
    try:
        data = (folder / NAME).read_bytes()
        stored = json.loads(data)
        is_version_1 = stored.keys() == {"about", "files"}  # which had no checksum of its own
        if is_version_1 or stored["crc"] == zlib.crc32(data.rpartition(b',"crc":')[0]):
            return Manifest({path: FileRow(*row) for path, row in stored["files"].items()}, stored["about"])
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    if not any((folder / path).exists() for path in (NAME, *_IN_EVERY_BUILD)):
        return Manifest({})
    say(f"note: {folder / NAME} is missing or damaged, so every page of the digest there is made again.")
    return Manifest({path: UNKNOWN for path in walk(folder) if _SHAPES.fullmatch(path)}, was_lost=True)


def read_about(folder: Path) -> Any:
    """Only what stands before the list of files, and unchecked: enough to see that a folder is outdated."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        return json.loads((folder / NAME).read_bytes().partition(b',"files":{')[0] + b"}")["about"]
    return None


def serialised(rows: Rows, about: object) -> bytes:
    body = json.dumps({"about": about, "files": rows, "version": VERSION}, sort_keys=True, separators=(",", ":"))[:-1]
    return f'{body},"crc":{zlib.crc32(body.encode())}}}'.encode()


def walk(root: Path, prefix: str = "") -> Iterator[str]:
    """Files and links, and empty folders with a slash at the end."""
    with os.scandir(f"{root}/{prefix}") as scan:
        entries = list(scan)
    if not entries and prefix:
        yield prefix
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from walk(root, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name

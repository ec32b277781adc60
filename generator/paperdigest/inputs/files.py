"""Find the dumps in some files and folders."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from paperdigest.errors import DigestError
from paperdigest.readers import limits

_STRAY = re.compile(
    r"[.#].*|~\$.*|.*(~|\.(tmp|bak|swp|part|crdownload|orig))|thumbs\.db|desktop\.ini|__macosx|icon\r|.*:zone\.identifier"
    r"|(readme|licen[cs]e|changelog)(\.\w+){0,2}",
    re.IGNORECASE,
)


def find(given: Sequence[Path]) -> dict[str, Path]:
    """The files by name. Where two share a name, their folders tell them apart."""
    paths = list({path.resolve(): path for each in given for path in _files(each)}.values())
    names = {path: path.name for path in paths}
    for depth in range(2, 50):
        uses = Counter(names.values())
        names = {p: name if uses[name] == 1 else "/".join(p.resolve().parts[-depth:]) for p, name in names.items()}
        if len(uses) == len(names):
            break
    printable = {os.fsencode(name).decode(errors="replace"): path for path, name in names.items()}
    return dict(sorted(printable.items()))


def read(path: Path, lower_limit: int = 0) -> bytes:
    if lower_limit and path.stat().st_size > lower_limit:
        raise DigestError(f"the file is over the limit of {lower_limit // 1000} KB", "Shorten it.", path)
    if path.stat().st_size > limits.MAX_FILE_BYTES:
        raise limits.too_large("the file", path)
    return path.read_bytes()


def _files(path: Path) -> Iterator[Path]:
    if path.is_dir():
        for child in sorted(path.iterdir()):
            if not _STRAY.fullmatch(child.name) and not (child.is_symlink() and child.is_dir()):
                yield from _files(child)
    elif path.is_file():
        yield path
    else:
        raise DigestError("there is no such file or folder", "Check its name, and the folder that you are in.", path)

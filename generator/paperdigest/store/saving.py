"""Write files under `content/`, whole or not at all. The caller holds the project's lock."""

import itertools
import os
from pathlib import Path

from paperdigest.errors import naming


def save(folder: Path, name: str, data: bytes) -> Path:
    """Never over another file."""
    stem, dot, suffixes = name.partition(".")
    names = (name if number == 1 else f"{stem}-{number}{dot}{suffixes}" for number in itertools.count(1))
    target = next(folder / each for each in names if not os.path.lexists(folder / each))
    replace(target, data)
    return target


def replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    unfinished = target.with_name(".unfinished.tmp")
    try:
        with naming(target), unfinished.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def merge_by_lines(folder: Path, pattern: str) -> None:
    """Tell git that two branches' additions to these files belong side by side."""
    file, rule = folder / ".gitattributes", f"{pattern} merge=union\n".encode()
    present = file.read_bytes() if file.exists() else b""
    if rule.strip() not in present:
        replace(file, present + b"\n" * (not present.endswith(b"\n") and bool(present)) + rule)


def append(file: Path, lines: bytes) -> None:
    merge_by_lines(file.parent.parent, f"{file.parent.name}/*{file.suffix}")
    replace(file, (file.read_bytes().rstrip(b"\n") + b"\n" if file.exists() else b"") + lines)

"""Put a new dump in place."""

import itertools
import os
from pathlib import Path


def save(folder: Path, name: str, data: bytes) -> Path:
    """Whole or not at all, and never over another file. The caller holds the project's lock."""
    folder.mkdir(parents=True, exist_ok=True)
    stem, dot, suffixes = name.partition(".")
    names = (name if number == 1 else f"{stem}-{number}{dot}{suffixes}" for number in itertools.count(1))
    target = next(folder / each for each in names if not os.path.lexists(folder / each))
    unfinished = folder / ".unfinished.tmp"
    try:
        with unfinished.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        return unfinished.rename(target)
    finally:
        unfinished.unlink(missing_ok=True)

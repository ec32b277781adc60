"""Hashes that stand for values, folders and the program itself."""

import dataclasses
import datetime
import hashlib
import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

from paperdigest.store import resources


def _as_data(value: Any) -> object:
    if dataclasses.is_dataclass(value):
        return [getattr(value, name) for name in value.__dataclass_fields__]
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, datetime.date):
        return value.isoformat()
    raise TypeError(f"a {type(value).__name__} cannot be stamped")


_encode = json.JSONEncoder(default=_as_data, check_circular=False).encode


def stamp(*inputs: object) -> str:
    """A hash of bytes, JSON's types, dates and dataclasses."""
    digest = hashlib.sha256()
    for each in inputs:
        data = each if isinstance(each, bytes) else _encode(each).encode()
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()[:20]


def folder_stamp(folder: Path, pattern: str = "*") -> str:
    files = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return stamp(*(part for path in files for part in (path.relative_to(folder).as_posix(), path.read_bytes())))


@cache
def program_stamp() -> str:
    own = [folder_stamp(resources.PACKAGE, pattern) for pattern in ("*.py", "*.npz", "*.gz", "subjects.yml")]
    return stamp(own, sys.version_info[:2], _installed_libraries())


def _installed_libraries() -> list[str]:
    """All of them, since a library may use another that nobody declares, as Beautiful Soup does lxml.

    The name of an installed wheel's folder holds its version, so only the older kind of record is opened.
    """
    found = {record.name for folder in sys.path for record in Path(folder).glob("*.dist-info")}
    found |= {folder_stamp(record, "PKG-INFO") for folder in sys.path for record in Path(folder).glob("*.egg-info")}
    return sorted(found)

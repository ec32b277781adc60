"""RIS, as Zotero, EndNote, Embase and Scopus export it."""

import re
from collections.abc import Iterator

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import fields

_TAG = re.compile(r"[ \t]*([A-Z][A-Z0-9]|(?i:ty|ti|au|ab|er|kw|py|do|ur|t[12]|n2|a1))\s{1,3}[-–—](?:\s(.*)|$)")
_START = re.compile(r"^[ \t]*TY[^\S\n]{1,3}[-–—]\s?[A-Z]+\s*$", re.MULTILINE | re.IGNORECASE)
_FIELDS = {
    "title": "TI T1",
    "abstract": "AB N2",
    "authors": "AU A1",
    "keywords": "KW",
    "doi": "DO",
    "date": "DA Y1",
    "year": "PY",
    "venue": "T2 JF JO JA BT",
    "url": "UR L2",
    "pdf": "L1",
}


def recognises(text: str) -> bool:
    return bool(_START.search(text[:5000]))


def read(text: str) -> Iterator[Record | Notice]:
    if not _START.search(text):
        raise DigestError(
            "no RIS record starts here with `TY  - `", "Export it again, or name it .txt if it is prose.", line=1
        )
    tags: dict[str, list[str]] = {}
    start, tag = 0, ""
    for number, line in enumerate([*text.split("\n"), "ER  -"], start=1):
        match = _TAG.match(line)
        if match and (tag := match[1].upper()) in ("TY", "ER"):
            if start:
                yield _record(tags, start)
            tags, start = {}, number if tag == "TY" else 0
        elif match and not start:
            raise DigestError("a RIS field stands outside a record", "Put `TY  - JOUR` above the record.", line=number)
        elif start and line.strip():  # EndNote goes on without a tag: more of the text, or the next keyword
            tags.setdefault(tag, []).append(match[2] or "" if match else line)


def _record(tags: dict[str, list[str]], line: int) -> Record | Notice:
    found: dict[str, object] = {}
    for field, names in _FIELDS.items():
        lines = next((tags[name] for name in names.split() if any(tags.get(name, []))), [])
        found[field] = " ".join(lines) if field in ("title", "abstract") else lines
    return fields.record(found, line)

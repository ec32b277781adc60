"""RIS, as Zotero, EndNote, Embase, Ovid, EBSCO and Scopus export it."""

import re
from collections.abc import Iterator

from paperdigest.errors import DigestError
from paperdigest.model import DERIVED_TITLE_NOTE, MORE_AUTHORS_NOTE, Notice, Record
from paperdigest.readers import fields, former, tagged

_TAG = re.compile(r"[ \t]*([A-Z][A-Z0-9]|(?i:ty|ti|au|ab|er|kw|py|do|ur|t[12]|n2|a1))\s{1,3}[-–—](?:\s(.*)|$)")
_START = re.compile(r"^[ \t]*TY[^\S\n]{1,3}[-–—]\s?[A-Z][A-Z ]*$", re.MULTILINE | re.IGNORECASE)
_FIELDS = {
    "title": "TI T1",
    "abstract": "AB N2",
    "authors": "AU A1",
    "keywords": "KW",
    "doi": "DO",
    "date": "DA Y1",
    "year": "PY",
    "venue": "T2 JF JO JA BT C3 J2 J1",
    "publication name": "SO",
    "type": "TY",
    "volume": "VL",
    "issue": "IS",
    "start page": "SP",
    "end page": "EP",
    "url": "UR L2",
    "pdf": "L1",
}
_MAY_HOLD_DOI = ("L3", "DI", "M3", "L2", "LK")


def recognises(text: str) -> bool:
    starts_with_tag = _TAG.match(text[:100].lstrip())
    return bool(_START.search(text[: 100_000 if starts_with_tag else 5000]))


def read(text: str) -> Iterator[Record | Notice]:
    if not _START.search(text):
        raise DigestError(
            "no RIS record starts here with `TY  - `", "Export it again, or name it .txt if it is prose.", line=1
        )
    tags: tagged.Tags = {}
    start, tag, strays, after_gap = 0, "", [], False
    for number, line in enumerate([*text.split("\n"), "ER  -"], start=1):
        if match := _TAG.match(line):
            tag = match[1].upper()
            # Some programs write other fields before the type, and some write fields after the end.
            has_text = bool(tags.keys() & {"TI", "T1", "AB", "N2"})
            if tag == "ER" or (tag == "TY" and ("TY" in tags or (after_gap and not has_text))):
                if tags.keys() & {"TY", "AB", "N2"}:
                    yield _with_former_ids(tags, start)
                elif tags:
                    strays.append(start)
                tags = {}
        if line.strip() and tag != "ER" and (match or tags):
            start = start if tags else number
            # EndNote goes on without a tag: more of the text, or the next keyword.
            tags.setdefault(tag, []).append(match[2] or "" if match else line)
        after_gap = not match
    if strays:
        yield Notice(f"fields outside any record were passed over, in {len(strays)} places", strays[0], kind="note")


def _with_former_ids(tags: tagged.Tags, line: int) -> Record | Notice:
    """A release took the fields before the type and those after it for two records."""
    found, listed = _record(tags, line), list(tags.items())
    place = list(tags).index("TY") if "TY" in tags else 0
    if place and isinstance(found, Record):
        return former.with_ids_of(found, [_record(dict(half), line) for half in (listed[:place], listed[place:])])
    return found


def _record(tags: tagged.Tags, line: int) -> Record | Notice:
    found = tagged.named(tags, _FIELDS)
    found["other links"] = [value for tag in _MAY_HOLD_DOI for value in tags.get(tag, [])]
    notes = [note.strip() for note in tags.get("N1", [])]
    found |= {"title_is_derived": DERIVED_TITLE_NOTE in notes, "has_more_authors": MORE_AUTHORS_NOTE in notes}
    return fields.record(found, line)

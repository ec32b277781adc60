"""Web of Science's plain text, from any of its databases. Its tab-delimited files are tables with the same tags."""

import re
from collections.abc import Iterator

from paperdigest.model import Notice, Record
from paperdigest.readers import dates, fields, names, tagged

_TAG = re.compile(r"(?!FN |VR |E[RF]\s*$)([A-Z][A-Z0-9])(?:[^\S\n]|$)")
_ENDS = re.compile(r"^(?:E[RF][^\S\n]*|(?:FN|VR) .*)$", re.MULTILINE)
_START = re.compile(r"^(?:PT\s[A-Z]|FN .*\n\s*VR [\d.]+)\s*\n[A-Z][A-Z0-9]\s(?!\s*-)", re.MULTILINE)


def recognises(text: str) -> bool:
    return bool(_START.search(text[:2000]))


def read(text: str) -> Iterator[Record | Notice]:
    for tags, line in tagged.records(_ENDS.sub("", text), _TAG, once="PT", goes_on="\n"):
        found: dict[str, object] = {tag: lines[0] for tag, lines in tags.items() if tag not in ("ID", "AU", "AF")}
        people, groups = tagged.first(tags, "AF AU"), tagged.first(tags, "CA GP")
        found["authors"] = [*people.split("\n"), *map(names.from_parts, groups.split("\n"))]
        found["date"] = dates.in_year(tagged.first(tags, "PD"), tagged.first(tags, "PY"))
        found["pages"] = tagged.first(tags, "PS")
        found["keywords plus"] = tagged.first(tags, "ID")
        yield fields.record(found, line)

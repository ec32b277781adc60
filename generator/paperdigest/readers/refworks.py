"""RefWorks' tagged format, which CNKI, Wanfang and many publishers also write."""

import re
from collections.abc import Iterator

from paperdigest.model import UNSPACED, Notice, Record
from paperdigest.readers import dates, fields, tagged, values

# Only its own tags, since a wrapped abstract is not indented and may go on with any two capitals.
_TAG = re.compile(
    r"(RT|SR|ID|A[1-6]|T[1-3]|JF|JO|YR|FD|VO|vo|IS|SP|OP|K1|AB|NO|ED|PB|PP|U\d\d?|UL|SN|AV|AD|AN|LA|CL|SF|OT|LK|DO|CN|DB"
    r"|DS|IP|RD|ST|SL|LL|CR|WT|WV|WP|OL|PMID|PMCID|ER)(?:[^\S\n]+|$)"
)
_START = re.compile(r"^RT[^\S\n]+\w.{0,60}\n\s*(?=\S)", re.MULTILINE)
_FIELDS = {
    "title": "T1",
    "abstract": "AB",
    "year": "YR",
    "venue": "JF JO T2",
    "type": "RT",
    "volume": "VO",
    "issue": "IS",
    "start page": "SP",
    "end page": "OP",
    "doi": "DO",
    "url": "UL LK",
}


def recognises(text: str) -> bool:
    start = _START.search(text[:5000])
    return bool(start and _TAG.match(text, start.end()))


def read(text: str) -> Iterator[Record | Notice]:
    for tags, line in tagged.records(text, _TAG, once="RT T1"):
        found = tagged.named(tags, _FIELDS)
        found["authors"] = [name for each in tags.get("A1", []) for name in _authors_in(each)]
        found["keywords"] = [keyword for each in tags.get("K1", []) for keyword in re.split("[;；]", each)]
        found["date"] = dates.in_year(tagged.first(tags, "FD"), tagged.first(tags, "YR"))
        yield fields.record(found, line)


def _authors_in(line: str) -> list[str]:
    """RefWorks gives each a line, and CNKI puts all on one."""
    return values.split_authors(line) if UNSPACED.search(line) else line.split(";")

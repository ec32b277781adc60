"""MEDLINE, which is PubMed's own format and `.nbib`, also as ERIC writes it."""

import re
from collections.abc import Iterator

from paperdigest.model import Notice, Record
from paperdigest.readers import fields, names, tagged, values

_TAG = re.compile(r"([A-Z]{2,4})[^\S\n]{0,3}[-–—](?:[^\S\n]|$)", re.MULTILINE)
_FIELDS = {
    "title": "TI BTI",
    "abstract": "AB OAB",
    "keywords": "OT MH",
    "date": "DP",
    "journal": "JT TA",
    "volume": "VI",
    "issue": "IP",
    "pages": "PG",
}


def recognises(text: str) -> bool:
    tags = {match[1] for line in text[:5000].split("\n") if (match := _TAG.match(line))}
    return "TY" not in tags and len(tags) > 2 and bool(tags & {"PMID", "OWN", "DP", "FAU"})


def read(text: str) -> Iterator[Record | Notice]:
    for tags, line in tagged.records(text, _TAG, once="PMID OWN TI"):
        found = tagged.named(tags, _FIELDS)
        found["authors"] = [*(tags.get("FAU") or tags.get("AU", [])), *map(names.from_parts, tags.get("CN", []))]
        ids = [
            each.removesuffix("[doi]") for tag in ("AID", "LID") for each in tags.get(tag, []) if "[pii]" not in each
        ]
        found["doi"] = next(filter(None, map(values.doi, ids)), "")
        found["url"] = values.pubmed_address(tags.get("PMID", [""])[0])
        yield fields.record(found, line)

"""EndNote's tagged format (`.enw`), which Google Scholar and many publishers also write."""

import re
from collections.abc import Iterator

from paperdigest.model import Notice, Record
from paperdigest.readers import fields, tagged, values

_TAG = re.compile(r"%(\S)(?:\s|$)")
_FIELDS = {
    "title": "T",
    "abstract": "X",
    "authors": "A",
    "date": "8",
    "year": "D",
    "venue": "J B",
    "type": "0",
    "volume": "V",
    "issue": "N",
    "pages": "P",
    "doi": "R",
    "url": "U",
}


def recognises(text: str) -> bool:
    tags = {match[1] for line in text[:5000].split("\n") if (match := _TAG.match(line))}
    return len(tags & set("0TAXD")) >= 2 and text.lstrip().startswith("%")


def read(text: str) -> Iterator[Record | Notice]:
    for tags, line in tagged.records(text, _TAG, once="0 T X", goes_on="\n"):
        keywords = [word for each in tags.get("K", []) for row in each.split("\n") for word in values.split_list(row)]
        yield fields.record(tagged.named(tags, _FIELDS) | {"keywords": keywords}, line)

"""EndNote's XML, which Zotero and Mendeley also write."""

import re
from collections.abc import Iterator

from paperdigest.model import Notice, Record
from paperdigest.readers import fields
from paperdigest.readers.xml_records import elements, root_of, texts_at

_PATHS = {
    "title": "titles/title",
    "abstract": "abstract",
    "authors": "contributors/authors/author",
    "keywords": "keywords/keyword",
    "date": "dates/pub-dates/date",
    "year": "dates/year",
    "venue": "titles/secondary-title periodical/full-title",
    "volume": "volume",
    "issue": "number issue",
    "pages": "pages",
    "doi": "electronic-resource-num",
    "url": "urls/related-urls/url urls/web-urls/url",
}


def recognises(text: str) -> bool:
    return root_of(text) in ("xml", "records") and bool(re.search(r"<records\b", text[:5000]))


def read(text: str) -> Iterator[Record | Notice]:
    for record, line in elements(text, "record"):
        found: dict[str, object] = {field: texts_at(record, *paths.split()) for field, paths in _PATHS.items()}
        yield fields.record(found | {"type": [kind.get("name") for kind in record.iterfind("ref-type")]}, line)

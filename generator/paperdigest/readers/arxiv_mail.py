"""arXiv's daily mail, as text."""

import datetime
import re
from collections.abc import Iterator

from paperdigest.model import Notice, Record
from paperdigest.readers import dates, fields
from paperdigest.readers.lines import Lines

_ENTRY = re.compile(r"^\\\\\s*^arXiv:(\S+)", re.MULTILINE | re.IGNORECASE)
_DIVIDER = re.compile(r"^\\\\(?: *\(.*)?[ \t]*$|^-{20,}\s*$|^%%.*$", re.MULTILINE)
_HEADER = re.compile(r"^([A-Za-z-]+): *(.*(?:\n+[ \t]+\S.*)*)", re.MULTILINE)


def recognises(text: str) -> bool:
    return bool(_ENTRY.search(text))


def read(text: str) -> Iterator[Record | Notice | datetime.date]:
    period = re.search(r"received from .* to +\w+ +(\d\d?) (\w{3}) (\d\d)\b", text)
    if period and (stated := dates.day(f"{period[1]} {period[2]} 20{period[3]}")):
        yield stated
    lines, entries = Lines(text), list(_ENTRY.finditer(text))
    for entry, end in zip(entries, [*(each.start() for each in entries[1:]), len(text)], strict=False):
        head, *rest = _DIVIDER.split(text[entry.end() : end])
        has_abstract = rest and not re.search(r"^\\\\ *\(", text[entry.end() + len(head) : end][:10])
        headers: dict[str, object] = dict(_HEADER.findall(head))
        headers["date"] = re.sub(r" *\(.*", "", str(headers.get("Date", "")))
        headers.pop("Date", None)
        headers |= {"arxiv": entry[1], "abstract": rest[0] if has_abstract else ""}
        item = fields.record(headers, lines.at(entry.start(1)), has_markup=False)
        if isinstance(item, Notice) and "replaced with revised version" in head:
            item = Notice("a replacement notice, with no abstract", item.line, item.excerpt)
        yield item

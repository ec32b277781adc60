"""Bytes in; records and notices out. A format is one module with `recognises` and `read`, and a line in FORMATS."""

import datetime
from collections.abc import Callable, Iterator
from typing import NamedTuple

from paperdigest.decoding import decode
from paperdigest.errors import DigestError
from paperdigest.model import Dump, Notice, Record
from paperdigest.readers import arxiv_mail, bibtex, container, feed, json_records, limits, ris, table, text


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    recognises: Callable[[str], bool]
    read: Callable[[str], Iterator[Record | Notice | datetime.date]]


FORMATS = (
    Format("feed", (".xml", ".atom", ".rss"), feed.recognises, feed.read),
    Format("JSON", (".json", ".jsonl", ".ndjson"), json_records.recognises, json_records.read),
    Format("arXiv mail", (), arxiv_mail.recognises, arxiv_mail.read),
    Format("RIS", (".ris",), ris.recognises, ris.read),
    Format("BibTeX", (".bib", ".bibtex"), bibtex.recognises, bibtex.read),
    Format("table", (".csv", ".tsv"), table.recognises, table.read),
)
TEXT = Format("text", (), bool, text.read)


def read_dump(name: str, data: bytes) -> Dump:
    """The dump's date is the one that its format states, if any."""
    try:
        content = decode(container.unpack(name, data))
        container.refuse_unsupported_text(content)
        form = _format_of(name, content)
        items = [limits.checked(item) for item in form.read(content)] if content.strip() else []
    except DigestError as error:
        raise error.in_file(name) from None
    records = tuple(item for item in items if isinstance(item, Record))
    notices = [item for item in items if isinstance(item, Notice)]
    if not records:
        notices.append(Notice("the dump holds no abstract. Add some, or take the file out.", kind="warning"))
    stated = next((item for item in items if isinstance(item, datetime.date)), None)
    return Dump(name, form.name, records, tuple(notices), stated, "the file's contents" if stated else "")


def _format_of(name: str, content: str) -> Format:
    """Content decides. Failing that the name does, so that a broken file gets its own format's message."""
    name = name.lower().removesuffix(".gz")
    by_name = (form for form in FORMATS if name.endswith(form.suffixes))
    return next((form for form in FORMATS if form.recognises(content)), None) or next(by_name, TEXT)

"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import fields, limits

_ENTRY = re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(][^\n{}=]{0,200},\s*[\w-]+\s*=", re.MULTILINE)
_BRACES = re.compile(r"(?<!\\)[{}]")


def recognises(text: str) -> bool:
    """Prose that quotes one BibTeX entry stays prose."""
    first = _ENTRY.search(text[:50_000])
    return bool(
        first and not any(len(line) > 300 and line[0] not in "%@" for line in text[: first.start()].split("\n"))
    )


def read(text: str) -> Iterator[Record | Notice]:
    from bibtexparser import entrypoint, model

    limits.check_depth(text, ((brace, 1 if brace[0] == "{" else -1) for brace in _BRACES.finditer(text)))
    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
    for block in entrypoint.parse_string(text).blocks:
        line = (block.start_line or 0) + 1
        entry: Any = getattr(block, "ignore_error_block", None) or block  # a repeated key or field does no harm
        if isinstance(entry, model.Entry):
            yield _record(entry, line, is_raw=entry is not block)
        elif isinstance(entry, model.ParsingFailedBlock):
            cure = "Check its braces, quotes and commas."
            raise DigestError("this BibTeX entry cannot be read", cure, line=line)


def _record(entry: Any, line: int, is_raw: bool) -> Record | Notice:
    found = {field.key.lower(): " ".join(str(field.value).split()) for field in entry.fields}
    if is_raw:
        found = {name: re.sub(r'^[{"](.*)[}"]$', r"\1", value) for name, value in found.items()}
    if entry.entry_type.lower() == "proceedings" and not found.get("abstract"):
        return Notice("a proceedings volume, not a paper", line, found.get("booktitle", found.get("title", ""))[:120])
    people = re.split(r" and (?![^{}]*\})", found.get("author", ""), flags=re.IGNORECASE)
    month = found.get("month", "")
    return fields.record(
        found
        | {
            "title": _unprotected(found.get("title", "")),
            "author": [_unprotected(name) for name in people if name != "others"],
            "year": "-".join([found.get("year", ""), month]) if month.isdigit() else f"{month} {found.get('year', '')}",
        },
        line,
    )


def _unprotected(text: str) -> str:
    """Without the braces that keep BibTeX from changing a word's case."""
    pieces = re.split(r"(\$[^$]*\$|\\[A-Za-z]+\{[^{}]*\}|\\\W\{\w\}|\{\\[^{}]*\}|\\[{}])", text)
    if any("\\" in piece and "{" in piece and re.search(r"\\[A-Za-z]+\{", piece) for piece in pieces[::2]):
        return text
    return "".join(piece if number % 2 else re.sub(r"[{}]", "", piece) for number, piece in enumerate(pieces))

"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from paperdigest.errors import DigestError
from paperdigest.model import BRACE_NAMES, Notice, Record
from paperdigest.readers import dates, fields, limits, names

_ENTRY = re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(][^\n{}=]{0,200},\s*[\w-]+\s*=", re.MULTILINE)
_BRACES = re.compile(r"(?<!\\)[{}]")
_BRACE_NAMES = {name: brace for brace, name in BRACE_NAMES.items()}
_SPELLED_BRACE = re.compile("|".join(map(re.escape, _BRACE_NAMES)))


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
    as_written, found = found, {name: value if name == "author" else _unwrapped(value) for name, value in found.items()}
    return fields.record(
        found
        | {
            "abstract": _SPELLED_BRACE.sub(lambda name: _BRACE_NAMES[name[0]], found.get("abstract", "")),
            "title": _unprotected(found.get("title", "")),
            "author": names.from_bibtex(found.get("author", "")),
            "type": entry.entry_type,
            "year": dates.in_year(found.get("month", ""), found.get("year", "")),
        },
        line,
        as_format_1=as_written,
    )


def _unwrapped(value: str) -> str:
    """Without the second pair of braces that Web of Science puts around a value, nor those around its signs."""
    value = re.sub(r"\{([\[\]*]|''|``)\}", r"\1", value)
    depths = list(accumulate(1 if brace == "{" else -1 for brace in _BRACES.findall(value)))
    is_wrapped = value.startswith("{") and not value.startswith("{\\") and value.endswith("}") and depths.count(0) == 1
    return value[1:-1] if is_wrapped and depths[-1] == 0 else value


def _unprotected(text: str) -> str:
    """Without the braces that keep BibTeX from changing a word's case."""
    pieces = re.split(r"(\$[^$]*\$|\\[A-Za-z]+\{[^{}]*\}|\\\W\{\w\}|\{\\[^{}]*\}|\\[{}])", text)
    if any("\\" in piece and "{" in piece and re.search(r"\\[A-Za-z]+\{", piece) for piece in pieces[::2]):
        return text
    return "".join(piece if number % 2 else re.sub(r"[{}]", "", piece) for number, piece in enumerate(pieces))

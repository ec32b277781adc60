"""CSV and TSV, with any usual separator and any rows above the header."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Literal

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import fields, limits

Row = tuple[int, list[str]]  # its line, and its cells

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_LINES = 30


def recognises(text: str) -> bool:
    header = _find_header(text)
    return bool(header and len(set(map(fields.field_named, header[2])) - {""}) > 1)


def read(text: str) -> Iterator[Record | Notice]:
    header = _find_header(text)
    if not header:
        cure = "Name the column of abstracts `Abstract`, or export again with abstracts included."
        raise DigestError("no header row with a column of abstracts was found", cure, line=1)
    index, separator, names = header
    *above, _, body = [*text.split("\n", index + 1), ""][: index + 2]
    for number, line in enumerate(above, start=1):
        if line.strip(_SEPARATORS + ' "') and not line.lower().startswith("sep="):
            yield Notice("a row above the header", number, line.strip(_SEPARATORS + ' "')[:120])
    for number, cells in _rows(body, separator, index + 1):
        if len(names) == 1:
            cells = [separator.join(cells)]
        if any(map(str.strip, cells[len(names) :])):
            cure = f"Put quotes around each cell that holds {separator!r}."
            raise DigestError(f"this row has {len(cells)} cells, but the header has {len(names)}", cure, line=number)
        if [cell.strip() for cell in cells] == names:
            yield Notice("the header again", number)
        elif any(map(str.strip, cells)):
            # A spreadsheet-safe export puts an apostrophe before what could be taken for a formula.
            cells = [re.sub(r"^'(?='*[=+@-])", "", cell) for cell in cells]
            yield fields.record(dict(reversed(list(zip(names, cells, strict=False)))), number)


def _rows(body: str, separator: str, lines_before: int, quoting: Literal[0, 3] = csv.QUOTE_MINIMAL) -> list[Row]:
    csv.field_size_limit(limits.MAX_RECORD_CHARACTERS)
    trimmed = re.sub(r'" +$', '"', body, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(trimmed), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)
    rows, number = [], lines_before + 1
    try:
        for cells in reader:
            rows.append((number, cells))
            number = lines_before + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise limits.too_long("a cell", limits.MAX_RECORD_CHARACTERS, number) from None
        if separator == "\t" and quoting != csv.QUOTE_NONE:  # many such exports quote nothing, even a leading quote
            return _rows(body, separator, lines_before, csv.QUOTE_NONE)
        cure = 'Close it, and write "" for a quote inside a cell.'
        raise DigestError("a quote in this row is not closed", cure, line=number) from None
    return rows


def _find_header(text: str) -> tuple[int, str, list[str]] | None:
    """The index of the header's line, its separator and its names: the line that names the most known columns."""
    found = []
    for index, line in enumerate(text[:50_000].split("\n")[:_HEADER_SEARCH_LINES]):
        for separator in _SEPARATORS:
            names = [name.strip() for name in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
            known = set(map(fields.field_named, names)) - {""}
            if "abstract" in known and max(map(len, names)) < 80 and not line.lstrip().startswith("|"):
                found.append((len(known), -index, len(names), -_SEPARATORS.index(separator), names))
    if not found:
        return None
    _, index, _, rank, names = max(found)
    return -index, _SEPARATORS[-rank], names

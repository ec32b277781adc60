"""CSV and TSV, with any usual separator and any rows above the header."""

import csv
import io
import re
from collections.abc import Iterator

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import fields, limits

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_LINES = 30


def recognises(text: str) -> bool:
    header = _find_header(text)
    return bool(header and sum(bool(fields.field_named(name)) for name in header[2]) > 1)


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


def _rows(body: str, separator: str, lines_before: int) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(limits.MAX_RECORD_CHARACTERS)
    # Tab-separated exports often quote nothing, and then a quote is an ordinary character.
    is_unquoted = separator == "\t" and re.search(r'(?:^|\t)"[^"\t\n]*"[^"\t\n]', body, re.MULTILINE)
    quoting = csv.QUOTE_NONE if is_unquoted else csv.QUOTE_MINIMAL
    trimmed = re.sub(r'" +$', '"', body, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(trimmed), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)
    number = lines_before + 1
    try:
        for cells in reader:
            yield number, cells
            number = lines_before + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise limits.too_long("a cell", limits.MAX_RECORD_CHARACTERS, number) from None
        raise DigestError(
            "a quote in this row is not closed", 'Close it, and write "" for a quote inside a cell.', line=number
        ) from None


def _find_header(text: str) -> tuple[int, str, list[str]] | None:
    """The index of the header's line, its separator and its names: the line that names the most known columns."""
    found = []
    for index, line in enumerate(text[:50_000].split("\n")[:_HEADER_SEARCH_LINES]):
        for separator in _SEPARATORS:
            names = [name.strip() for name in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
            known = [field for field in map(fields.field_named, names) if field]
            if "abstract" in known and max(map(len, names)) < 80 and not line.lstrip().startswith("|"):
                found.append((len(known), len(names), -index, -_SEPARATORS.index(separator), names))
    if not found:
        return None
    _, _, index, rank, names = max(found)
    return -index, _SEPARATORS[-rank], names

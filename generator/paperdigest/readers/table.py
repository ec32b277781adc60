"""CSV and TSV, with any usual separator and any rows above the header."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Literal

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import fields, limits
from paperdigest.readers.unused_columns import UnusedColumns

Row = tuple[int, list[str]]  # its line, and its cells

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_LINES = 30
_WHOLE_ABSTRACT = re.compile(r"(?:\S+ ){7}.*(?:[.!?)\]。]|©.{0,200})|\[No abstract available\]", re.DOTALL)


def recognises(text: str) -> bool:
    header = _find_header(text)
    return bool(header and _known_columns(header[2]) > 1)


def read(text: str) -> Iterator[Record | Notice]:
    index, separator, names = _find_header(text) or (0, ",", [])
    *above, _, body = [*text.split("\n", index + 1), ""][: index + 2]
    lines = [(number, [line.strip(_SEPARATORS + ' "')]) for number, line in enumerate(above, start=1)]
    # Web of Science quotes nothing, and an abstract may start with a quote that it closes further on.
    quoting: Literal[0, 3] = csv.QUOTE_NONE if names[:1] == ["PT"] and separator == "\t" else csv.QUOTE_MINIMAL
    rows = _rows(body, separator, index + 1, quoting) if names else []
    if len(names) == 1:
        rows = [(number, [separator.join(cells)]) for number, cells in rows]
    yield from records([*(row for row in lines if not row[1][0].lower().startswith("sep=")), (index + 1, names), *rows])


def header_among(rows: list[Row]) -> int | None:
    """The place of the row that names the most known columns."""
    counts = [_known_columns(cells) for _, cells in rows[:_HEADER_SEARCH_LINES]]
    return counts.index(max(counts)) if any(counts) else None


def records(rows: list[Row], may_have_split_cells: bool = True) -> Iterator[Record | Notice]:
    unused = UnusedColumns()
    return unused.before(_records(rows, may_have_split_cells, unused))


def _records(rows: list[Row], may_have_split_cells: bool, unused: UnusedColumns) -> Iterator[Record | Notice]:
    place = header_among(rows)
    if place is None:
        cure = "Name the column of abstracts `Abstract`, or export again with abstracts included."
        raise DigestError("no header row with a column of abstracts was found", cure, line=1)
    names = [name.strip() for name in rows[place][1]]
    filled = [(number, cells) for number, cells in rows[place + 1 :] if any(map(str.strip, cells))]
    for number, cells in rows[:place]:
        if any(cells):
            yield Notice("a row above the header", number, " ".join(cells).strip()[:120])
    unreadable = []
    for number, cells in filled:
        if [cell.strip() for cell in cells] == names:
            yield Notice("the header again", number)
            continue
        # A spreadsheet-safe export puts an apostrophe before what could be taken for a formula.
        named = list(zip(names, (re.sub(r"^'(?='*[=+@-])", "", cell) for cell in cells), strict=False))
        if may_have_split_cells and any(map(str.strip, cells[len(names) :])):
            problem = f"this row has {len(cells)} cells, but the header has {len(names)}"
            if not (named := _before_the_shift(named)):
                unreadable.append(
                    DigestError(problem, "Put quotes around each cell that holds the separator.", line=number)
                )
                yield Notice(problem, number, cells[0][:120])
                continue
            yield Notice(f"{problem}, so the cells after its abstract were left out", number, kind="note")
        yield unused.record(dict(reversed(named)), number)
    if len(unreadable) * 2 > len(filled):
        raise unreadable[0]
    if unreadable:
        yield Notice(
            f"{unreadable[0].problem}, and was set aside. {unreadable[0].cure}", unreadable[0].line, kind="caution"
        )


def _before_the_shift(named: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """With a whole abstract in its own column, the extra cell came after it. A DOI or a link vouches for itself."""
    kinds = [fields.field_named(name) for name, _ in named]
    last = kinds.index("abstract")
    is_whole = _WHOLE_ABSTRACT.fullmatch(named[last][1].strip())
    return [pair for place, pair in enumerate(named) if is_whole and (place <= last or kinds[place] in ("doi", "url"))]


def _known_columns(names: list[str]) -> int:
    """0 for a row that is no header."""
    known = set(map(fields.field_named, names)) - {""} if max(map(len, names), default=0) < 80 else set()
    return len(known) if "abstract" in known else 0


def _rows(body: str, separator: str, lines_before: int, quoting: Literal[0, 3]) -> list[Row]:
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
            if (known := _known_columns(names)) and not line.lstrip().startswith("|"):
                found.append((known, -index, len(names), -_SEPARATORS.index(separator), names))
    if not found:
        return None
    _, index, _, rank, names = max(found)
    return -index, _SEPARATORS[-rank], names

"""Excel's `.xlsx`. Every sheet that has a column of abstracts is read as a table."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from paperdigest.errors import DigestError
from paperdigest.model import Notice, Record
from paperdigest.readers import limits, table

MAX_UNPACKED_BYTES, MAX_OTHER_PART_BYTES = 100_000_000, 5_000_000
MAX_TAGS, MAX_PARTS, MAX_ROWS, MAX_COLUMNS = 6_000_000, 1000, 200_000, 200

MAX_EMPTY_CELLS, MAX_RANGE = 200_000, 5_000_000  # that the file spells out, and that its rows span
_CELLS = re.compile(r"xl/(worksheets/[^/]*|sharedStrings\.xml)", re.IGNORECASE)
_CURE = "Save its sheet of papers as CSV."


def recognises(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook.xml" in data


def read(data: bytes) -> Iterator[Record | Notice]:
    try:
        _check_limits(data)
        sheets = _sheets(data)
    except DigestError:
        raise
    except Exception as error:  # openpyxl passes on the errors of zipfile, zlib and its XML parser, and has its own
        raise DigestError(f"this Excel workbook is damaged ({str(error)[:100]})", _CURE) from None
    with_papers = {name: rows for name, rows in sheets.items() if table.header_among(rows) is not None}
    for name, rows in sheets.items():
        if name in with_papers or not with_papers:
            yield from table.records(rows, may_have_split_cells=False)
        elif rows:
            yield Notice(f"the sheet '{name}' has no column of abstracts, and was passed over", kind="note")


def _check_limits(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
        if len(parts) > MAX_PARTS:
            raise _over(f"{MAX_PARTS:,} parts")
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _over(f"{MAX_UNPACKED_BYTES // 10**6} MB once unpacked")
        if sum(part.file_size for part in parts if not _CELLS.fullmatch(part.filename)) > MAX_OTHER_PART_BYTES:
            raise _over(f"{MAX_OTHER_PART_BYTES // 10**6} MB of styles and the like")
        tags = empty = 0
        for part in parts:
            with archive.open(part) as opened:  # `read` without a size would trust neither the header nor us
                content = opened.read(part.file_size)
            empty += content.count(b"<c") - content.count(b"</c>")
            if empty > MAX_EMPTY_CELLS:
                raise _over(f"{MAX_EMPTY_CELLS:,} formatted empty cells")
            tags += content.count(b"<")
            if tags > MAX_TAGS:
                raise _over(f"{MAX_TAGS:,} XML tags")
            limits.check_xml(content.decode("latin-1"))


def _sheets(data: bytes) -> dict[str, list[table.Row]]:
    import openpyxl  # slow to import

    with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it would not save again
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets: dict[str, list[table.Row]] = {}
        characters = rows_seen = spanned = 0
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # many programs state them wrongly
            rows = sheets.setdefault(sheet.title, [])
            for number, row in enumerate(sheet.iter_rows(values_only=True), start=1):
                spanned += len(row)
                if spanned > MAX_RANGE:
                    raise _over(f"{MAX_RANGE:,} cells in the range of its rows")
                cells = list(map(_text, row[:MAX_COLUMNS])) if any(row) else []
                characters, rows_seen = characters + sum(map(len, cells)), rows_seen + 1
                if (
                    any(row[MAX_COLUMNS:])
                    or characters > MAX_UNPACKED_BYTES
                    or (rows_seen > MAX_ROWS and (any(cells) or number > 2**20))
                ):
                    raise _over(f"{MAX_ROWS:,} rows, {MAX_COLUMNS} columns or {MAX_UNPACKED_BYTES // 10**6} MB of text")
                if any(cells):
                    rows.append((number, cells))
    return sheets


def _text(value: Any) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float) and re.fullmatch(r"\d\d?(0[1-9]|1[0-2])\.\d{1,5}", str(value)):
        return f"{value:010.5f}" if value > 1500 else f"{value:09.4f}"  # an arXiv id, whose zeros a number loses
    return "" if value is None else str(value).replace("_x000D_", " ")


def _over(limit: str) -> DigestError:
    return DigestError(f"this workbook is over the limit of {limit}", _CURE)

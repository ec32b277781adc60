"""The papers in a Markdown table, one to a row."""

from collections.abc import Iterator

from paperdigest.model import Notice
from paperdigest.readers import fields, markdown_paper
from paperdigest.readers.markdown_blocks import TEXT, Cell, Line, Table
from paperdigest.readers.markdown_inline import Text
from paperdigest.readers.markdown_labels import PART, TRANSLATION, UNKNOWN, Label, field_named
from paperdigest.readers.markdown_paper import PossiblePaper


def entries(table: Table) -> Iterator[PossiblePaper | Notice]:
    columns = list(map(_column, table.names))
    title_at = next((columns.index(field) for field in ("title", "url") if field in columns), None)
    if table.rows and title_at is None and not {"abstract", TRANSLATION} & set(columns):
        yield Notice("a table that has no column of titles or abstracts", table.line, " | ".join(table.names)[:120])
        return
    for number, cells in table.rows:
        by_place = dict(enumerate(cells))
        title = [] if title_at is None else by_place.pop(title_at, [])
        head, *lines = title or [Line(number, Text(), Label("", "", Text()))]
        lines += [line for place, cell in by_place.items() for line in _labelled(cell, columns[place])]
        if head.text.spans or lines:
            yield markdown_paper.entry(head._replace(depth=0), lines)


def _column(name: str) -> str:
    exported = fields.field_named(name)
    return field_named(name) or (exported if exported in ("title", "abstract", "authors", "venue") else "")


def _labelled(cell: Cell, field: str) -> Cell:
    """The column's name is the label of a cell's first line. Being deeper, the cell ends where the next one starts."""
    lines = [line._replace(rank=TEXT, depth=int(bool(field))) for line in cell if line.label.rest.spans]
    if field and lines and lines[0].label.field in ("", PART, UNKNOWN):
        lines[0] = lines[0]._replace(label=Label(field, "", lines[0].text))
    return lines

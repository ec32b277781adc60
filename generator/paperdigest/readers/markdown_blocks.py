"""A Markdown document as lines, each with its rank in the outline, and as tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token
from markdown_it.utils import EnvType

from paperdigest.errors import DigestError
from paperdigest.readers import labels, limits, markdown_inline
from paperdigest.readers.markdown_inline import Row, Span, Text
from paperdigest.readers.markdown_labels import UNKNOWN, Label, field_named, label_of
from paperdigest.readers.text_pieces import size

MAX_TITLE_WORDS = 60
# The ranks after the six of headings. An item's grows with its depth.
BOLD, SUMMARY, CALLOUT, ITEM, TEXT, RULE = 7, 8, 9, 10, 998, 999

_PARSER = markdown_inline.Parser("commonmark", {"html": False, "maxNesting": limits.MAX_DEPTH + 1})
_PARSER.enable("table").disable(["inline", "code"])
_COMMENT = re.compile(r"^[ \t]*(?:<!--.*?(?:-->|(?P<open>\Z))|%%.*?(?:%%|(?P<also_open>\Z)))", re.MULTILINE | re.DOTALL)
_CALLOUT = re.compile(r"(?:\[!|!!! |\?\?\?\+? )(?P<kind>\w+)\]?[-+]? ?\"?(?P<title>[^\"]*)\"?")
_BUTTON = re.compile(r"(?i)\W*(?:click|show|expand|read) ")


class Line(NamedTuple):
    number: int
    text: Text
    label: Label
    rank: int = TEXT
    depth: int = 0  # of the lists, quotations and `<details>` around it

    @property
    def is_heading(self) -> bool:
        return self.rank < BOLD or self.rank in (SUMMARY, CALLOUT)


Cell = list[Line]


class Table(NamedTuple):
    line: int
    names: list[str]
    rows: list[tuple[int, list[Cell]]]  # each with its line


@dataclass
class Document:
    lines: list[Line] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)


@lru_cache(maxsize=1)  # a file is parsed to recognise it, and then read
def parse(text: str) -> Document:
    return _Reader(_COMMENT.sub(_blanked, markdown_inline.tidied(text))).read()


def _blanked(comment: re.Match[str]) -> str:
    return comment[0] if comment.lastgroup else "\n" * comment[0].count("\n")


class _Reader:
    def __init__(self, text: str) -> None:
        self.source = text.split("\n")
        for number, line in enumerate(self.source, start=1):
            if len(line) > limits.MAX_RECORD_CHARACTERS:
                raise limits.too_long("a line", limits.MAX_RECORD_CHARACTERS, number)
        self.environment: EnvType = {}
        self.tokens = _PARSER.parse(text, self.environment)
        self.document, self.items, self.depth = Document(), 0, 0

    def read(self) -> Document:
        number = 1
        for place, token in enumerate(self.tokens):
            number = token.map[0] + 1 if token.map else number
            if token.level >= limits.MAX_DEPTH:  # the parser would drop the rest without a word
                problem = f"lists or quotations are nested over the limit of {limits.MAX_DEPTH // 2} levels"
                raise DigestError(problem, "Flatten them.", line=number)
            self.take(token, place, number)
        return self.document

    def take(self, token: Token, place: int, number: int) -> None:
        lines, tables = self.document.lines, self.document.tables
        if token.tag in ("li", "blockquote"):
            self.depth += token.nesting
            self.items += token.nesting if token.tag == "li" else 0
        elif token.type == "hr":
            lines.append(_rule(number))
        elif token.type == "table_open":
            tables.append(Table(number, [], []))
        elif token.type == "table_close" and _is_list_of_fields(tables[-1]):
            table = tables[-1]
            for row in [self.cells(table.line, table.names), *(cells for _, cells in table.rows)]:
                lines += _labelled_by_first_cell(row)
            table.rows.clear()
        elif token.type == "tr_open" and tables[-1].names:
            tables[-1].rows.append((number, self.cells(number, tables[-1].names)))
        elif token.type == "fence" and lines and lines[-1].label.field == "abstract" and not lines[-1].label.rest.prose:
            lines += self.lines(token.content, number + 1, TEXT)
        elif token.type == "inline" and self.tokens[place - 1].tag == "th":
            tables[-1].names.append(" ".join(line.text.words for line in self.lines(token.content, number, TEXT)))
        elif token.type == "inline" and self.tokens[place - 1].tag != "td":
            holder = self.tokens[place - 1]
            rank = ITEM + self.items if self.tokens[place - 2].type == "list_item_open" else TEXT
            is_underlined = holder.markup in ("-", "=")
            if holder.type == "heading_open" and (not is_underlined or _may_be_title(token.content)):
                lines += self.lines(token.content.replace("\n", " "), number, int(holder.tag[1]))
            else:
                lines += self.lines(token.content, number, rank)
                if is_underlined:  # a rule, with no blank line above it
                    lines.append(_rule(number))

    def cells(self, number: int, names: list[str]) -> list[Cell]:
        """The parser drops what a row has too many, but those come from the bars of an abstract's maths."""
        cells = escapedSplit(self.source[number - 1].lstrip("> \t").rstrip().removeprefix("|"))
        if len(cells) > 1 and not cells[-1]:
            cells.pop()
        columns, surplus = list(map(field_named, names)), len(cells) - len(names)
        if surplus > 0 and "abstract" in columns:
            start = columns.index("abstract")
            cells[start : start + surplus + 1] = ["|".join(cells[start : start + surplus + 1])]
        depth = self.depth
        found = [list(self.lines(cell.strip(), number, TEXT)) for cell in cells[: len(names)]]
        self.depth = depth
        return found

    def lines(self, source: str, number: int, rank: int) -> Iterator[Line]:
        """A block's lines, with those of a wrapped paragraph joined."""
        groups: list[list[Line]] = []
        for row in markdown_inline.rows(source, self.environment):
            self.depth += {"details": 1, "/details": -1}.get(row.tag, 0)
            if row.tag == "hr":
                groups.append([_rule(number + row.offset)])
            line = self.line(row, number + row.offset, TEXT if groups else rank, is_first=not groups)
            if line and groups and _goes_on(groups[-1][0], groups[-1][-1], line):
                groups[-1].append(line)
            elif line:
                groups.append([line])
        return map(_joined, groups)

    def line(self, row: Row, number: int, rank: int, is_first: bool) -> Line | None:
        text, prose = row.text, row.text.prose
        if not prose and not text.addresses:
            return None
        if callout := _CALLOUT.fullmatch(prose):
            name = callout["title"] if field_named(callout["title"]) else callout["kind"]
            return Line(number, text, label_of(markdown_inline.plain(name), is_heading=True), CALLOUT, self.depth)
        if row.tag == "summary":
            rank = SUMMARY
        elif row.tag[1:].isdigit():
            rank = int(row.tag[1:])
        elif rank == TEXT and is_first and _opens_like_title(text):
            rank = BOLD
        label = label_of(text, is_heading=rank < BOLD or rank == SUMMARY)
        if rank == SUMMARY and not label.field and (size(prose) < 3 or _BUTTON.match(prose)):
            return None
        return Line(number, text, label, rank, self.depth)


def _is_list_of_fields(table: Table) -> bool:
    """One paper's, with a name and a value in each row."""
    named = sum(bool(first and first[0].label.field) for _, (first, *_) in table.rows)
    return len(table.names) == 2 and 2 * named > len(table.rows)


def _labelled_by_first_cell(row: list[Cell]) -> list[Line]:
    if len(row) < 2 or not all(row):
        return []
    name, value = row
    label = Label(name[0].label.field or UNKNOWN, name[0].text.words, value[0].text)
    return [line._replace(rank=TEXT) for line in (value[0]._replace(label=label), *value[1:])]


def _rule(number: int) -> Line:
    return Line(number, Text(), Label("", "", Text()), RULE)


def _may_be_title(source: str) -> bool:
    return size(source) <= MAX_TITLE_WORDS and source.count("\n") < 2 and not source.endswith(".")


def _opens_like_title(text: Text) -> bool:
    first = next(span for span in text.spans if span.prose.strip() or span.href)
    return first.is_bold or (bool(first.href) and size(first.words) > 2)


def _goes_on(first: Line, before: Line, line: Line) -> bool:
    prose = line.text.prose
    if line.label.field or line.is_heading or first.is_heading or first.rank == RULE:
        return False
    if prose.startswith(("http", "\\url", "\\href")):  # a long address leaves the line above it short
        is_wrapped = before is not first and not before.text.prose.endswith((".", "?", "!"))
        return is_wrapped and first.label.field in ("", "abstract")
    if prose[:1].islower() and not prose.startswith(("arXiv", "by ")):
        return True
    may_wrap = first.rank == TEXT or bool(first.label.field) or before is not first
    is_prose = first.label.field in ("", "abstract", "short", UNKNOWN) and len(before.text.prose) > 55
    return may_wrap and is_prose and prose[:1] not in "[" and not labels.people(before.label.rest.words)


def _joined(group: list[Line]) -> Line:
    first, *others = group
    more: list[Span] = []
    for line in others:
        more += [Span(" ", " ", "\n" if line.text.prose.startswith("http") else " "), *line.text.spans]
    label = first.label._replace(rest=Text(first.label.rest.spans + more))
    return first._replace(text=Text(first.text.spans + more), label=label)

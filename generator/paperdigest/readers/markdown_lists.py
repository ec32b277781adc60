"""Markdown that lists papers: under headings, as list items, in `<details>` blocks or as the rows of a table."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt

from paperdigest.model import Notice, Record
from paperdigest.readers import fields, labels
from paperdigest.readers.text import MAX_JOINED_WORDS, is_list_heading
from paperdigest.readers.text_pieces import size

# Signs of more structure than a title above a paragraph, which plain text reads well.
_STRUCTURE = re.compile(
    r"^[ \t]*(?:<details|\|? ?:?-{3,}:? ?\||(?:#{1,6}|[-*+]|\d+\.) .{0,20}(?:\*\*|\[.{1,600}\]\()"
    r"|[-*+] .*\n[ \t]+[-*+] "
    r"|#{1,6} .*\n+(?:[*_]|[-*+] |#{2,6} )|\*{0,2}\[.{1,600}\]\()",
    re.MULTILINE,
)
_TAGS = re.compile(
    r"</?(?:details|summary|p|div|br|hr|span|font|img|center|small|ul|ol|li|blockquote|h\d)\b[^<>]{0,2000}>"
)
_ONE_LINE = re.compile(r"((?:\*\*.{1,600}?\*\*|\[.{1,600}?\))(?:\s*[\[(]\S{1,300}[\])])*)\s*[-–—:.]?\s+(.{100,})")
# What may open a paper, after the six levels of heading. An item's level grows with its depth.
_BOLD, _SUMMARY, _ITEM, _CELL, _TEXT = 7, 8, 10, 98, 99


class _Line(NamedTuple):
    number: int
    text: str
    level: int = _TEXT


def recognises(text: str) -> bool:
    return bool(_STRUCTURE.search(_with_plain_spaces(text[:200_000])) and _items(text))


def read(text: str) -> Iterator[Record | Notice]:
    yield from _items(text)


@lru_cache(maxsize=1)
def _items(text: str) -> list[Record | Notice]:
    """Empty unless the unit that repeats holds most of the prose."""
    lines, tables = _parsed(_with_plain_spaces(text))
    readings = [_at_level(lines, level) for level in sorted({line.level for line in lines} - {_TEXT}, reverse=True)]
    found = max(readings, key=_papers, default=list(_strays(lines)))
    found += [item for table in tables for item in _rows(table)]
    strays = sum(isinstance(item, Notice) and item.reason == "text outside the list of papers" for item in found)
    is_list = _papers(found) and strays <= max(_papers(found) // 2, 2 if _papers(found) > 1 else 0)
    return sorted(found, key=lambda item: item.line or 0) if is_list else []


def _with_plain_spaces(text: str) -> str:
    """Text that was copied from a page is often indented with no-break spaces."""
    return text.replace("\N{NO-BREAK SPACE}", " ")


def _papers(items: list[Record | Notice]) -> int:
    return sum(isinstance(item, Record) for item in items)


def _parsed(text: str) -> tuple[list[_Line], list[list[list[_Line]]]]:
    """Blocks only, so that an abstract's TeX stays as it is. Also each table as rows of cells."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "code", "reference"])
    lines: list[_Line] = []
    tables: list[list[list[_Line]]] = []
    tokens, depth, number = parser.parse(text), 0, 1
    for place, token in enumerate(tokens):
        number = token.map[0] + 1 if token.map else number
        if token.type in ("list_item_open", "list_item_close"):
            depth += token.nesting
        elif token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open":
            tables[-1].append([])
        elif token.type == "inline" and tokens[place - 1].tag in ("th", "td"):
            tables[-1][-1].append(_Line(number, " ".join(each.text for each in _lines(token.content, number, _CELL))))
        elif token.type == "inline":
            holder = tokens[place - 1]
            level = _ITEM + depth if tokens[place - 2].type == "list_item_open" else _TEXT
            if holder.type == "heading_open" and size(token.content) <= 60:
                level = int(holder.tag[1])
            lines += _lines(token.content, number, level)
    return lines, tables


def _lines(content: str, number: int, level: int) -> Iterator[_Line]:
    """A block's lines, without its HTML, and with those of a wrapped paragraph joined."""
    if "<" in content:
        content = re.sub(r"<a\s[^<>]{0,500}?href=[\"']([^\"'<>]+)[^<>]*>([^<>]{0,600})</a>", r"[\2](\1)", content)
        content = re.sub(r"</?(?:b|strong)>", "**", re.sub(r"</?(?:i|em)>|<!--[^<>]*-->|</?a\b[^<>]*>", "", content))
        content = re.sub(r"(</summary>|</p>|<br ?/?>)(?!\n)", "\\1\r", content)
        content = html.unescape(content) if _TAGS.search(content) else content
    groups: list[tuple[int, int, list[str]]] = []
    for offset, row in enumerate(content.split("\n")):
        for source in row.split("\r"):
            text = _TAGS.sub("", source).strip()
            is_bold = re.match(r"\*\*|\[.{15,600}\]\(", text) and not groups
            own = _SUMMARY if "<summary" in source else _TEXT if groups else level
            field = labels.labelled(text).field
            if own == _SUMMARY and (size(text) < 3 or re.match(r"(?i)\W*(?:click|show|expand|read) ", text)):
                text = text if field and level != _CELL else ""  # such as "More"
            if field not in ("", "title"):
                own = _TEXT
            elif is_bold and own == _TEXT:
                own = _BOLD
            is_mid_sentence = text[:1].islower() and not field and not text.startswith(("http", "arXiv", "by "))
            if groups and (is_mid_sentence or (groups[-1][1] == _TEXT == own and _goes_on(groups[-1][2][-1], text))):
                groups[-1][2].append(text)
            elif text:
                groups.append((number + offset, own, [text]))
    yield from (_Line(start, " ".join(texts), own) for start, own, texts in groups)


def _goes_on(before: str, text: str) -> bool:
    field, rest = labels.labelled(before)
    is_prose = field in ("", "abstract", "short") and len(before) > 55 and not labels.people(rest)
    return bool(text) and is_prose and not labels.labelled(text).field and not text.startswith(("[", "http"))


def _at_level(lines: list[_Line], level: int) -> list[Record | Notice]:
    """The reading in which each line of this level opens a paper."""
    units: list[list[_Line]] = [[]]
    for line in lines:
        if line.level <= level:
            units.append([])
        units[-1].append(line)
    found: list[Record | Notice] = []
    for unit in filter(None, units):
        item = _paper(unit) if unit[0].level == level else None
        found += [item] if item else _strays(unit)
    return found


def _paper(unit: list[_Line]) -> Record | Notice | None:
    title, *rest = (line.text for line in unit)
    if both := _ONE_LINE.fullmatch(title):
        title, rest = (both[1], [both[2], *rest]) if size(labels.bare(both[2])) > 25 else (title, rest)
    named = labels.fields_of(title, rest)
    name, abstract = str(named["title"]), str(named["abstract"])
    runs = [field for field, _ in groupby(labels.labelled(line).field for line in rest)]
    holds_several = runs.count("abstract") > 1 or runs.count("title") > 1
    is_section = is_list_heading(name) or (size(name) < 3 and not (named.get("url") or named.get("authors")))
    if is_section or size(name) > 60 or size(abstract) > MAX_JOINED_WORDS or holds_several:
        return None
    return fields.record(named, unit[0].number, has_markup=False) if abstract or named.get("url") else None


def _strays(lines: list[_Line]) -> Iterator[Notice]:
    for line in lines:
        if size(labels.bare(line.text)) >= 2 * labels.MIN_PROSE_WORDS:
            yield Notice("text outside the list of papers", line.number, line.text[:120])
        elif line.level < _BOLD:
            yield Notice("a heading, not a paper", line.number, labels.bare(line.text)[:120])


def _rows(table: list[list[_Line]]) -> Iterator[Record | Notice]:
    header, *rows = table
    names = [labels.bare(cell.text) for cell in header]
    columns = [labels.labelled(name).field or fields.field_named(name) for name in names]
    title_at = next((columns.index(field) for field in ("title", "url") if field in columns), None)
    for row in rows:
        if title_at is None and "abstract" not in columns:
            yield Notice("a row of a table that has no column of titles or abstracts", row[0].number, row[0].text[:120])
            continue
        cells = [
            f"{name}: {cell.text}" if labels.labelled(name).field else cell.text
            for place, (name, cell) in enumerate(zip(names, row, strict=False))
            if place != title_at and cell.text
        ]
        title = "" if title_at is None else row[title_at].text
        yield fields.record(labels.fields_of(title, cells), row[0].number, has_markup=False)

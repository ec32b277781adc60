"""Markdown that lists papers: under headings, as items, in `<details>` blocks or table rows, or one to a note."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from statistics import median

from paperdigest.model import Notice, Record
from paperdigest.readers import front_matter, labels, markdown_blocks, markdown_paper, markdown_tables
from paperdigest.readers import text as plain_text
from paperdigest.readers.markdown_blocks import BOLD, CALLOUT, ITEM, MAX_TITLE_WORDS, SUMMARY, TEXT, Document, Line
from paperdigest.readers.markdown_inline import Text, tidied
from paperdigest.readers.markdown_labels import NOTES, TRANSLATION, UNKNOWN, Label
from paperdigest.readers.markdown_paper import BEYOND, SECTION, PossiblePaper, addresses_reader, is_latin, is_personal
from paperdigest.readers.markdown_titles import MIN_TITLE_WORDS
from paperdigest.readers.text_pieces import size

_OPENING = 200_000  # characters in which a file shows that it is Markdown
_MAY_BE_MARKDOWN = re.compile(r"^[ \t]*(?:[#<|\[*>=]|[-+:][-\s|]|\d+[.)]\s)", re.MULTILINE)
_FENCE_OR_TABLE_RULE = re.compile(r"^[ \t]*+(?:```|~~~|\|? ?:?-++:? ?\|)", re.MULTILINE)
_MIN_STRAY_WORDS = 2 * labels.MIN_PROSE_WORDS

Unit = list[Line]
Reading = list[tuple[Unit, PossiblePaper | None]]


def recognises(text: str) -> bool:
    if front_matter.notes(text):
        return True
    opening = tidied(text[:_OPENING])
    return bool(_MAY_BE_MARKDOWN.search(opening) and _has_structure(markdown_blocks.parse(opening)) and _listed(text))


def is_unmistakable(text: str) -> bool:
    """So that neither the BibTeX that it quotes nor the bars of its table decide its format."""
    return bool(front_matter.notes(text) or _FENCE_OR_TABLE_RULE.search(text[:_OPENING])) and recognises(text)


def read(text: str) -> Iterator[Record | Notice]:
    if not (notes := front_matter.notes(text)):
        yield from _listed(text) or plain_text.read(text)
    for note in notes:
        for item in (*(_items(note.body, note.stated) or plain_text.read(note.body)), *note.notices):
            yield replace(item, line=item.line + note.offset) if item.line else item


def _has_structure(document: Document) -> bool:
    """More than a title above a paragraph, which plain text reads well."""
    has_headings = any(line.rank < BOLD for line in document.lines)
    if has_headings and addresses_reader(document.lines[-1].text.words):
        return True
    for line in document.lines:
        has_link = any(span.href for span in line.text.spans)
        is_marked = has_link or any(span.is_bold for span in line.text.spans[:3])
        if line.rank in (SUMMARY, CALLOUT) or (line.rank < TEXT and (has_link if line.rank == BOLD else is_marked)):
            return True
        if has_link and not labels.is_prose(line.text.words):
            return True
        is_section = line.rank == BOLD or (line.rank < TEXT and not line.label.rest.prose)  # an outline's too
        if (has_headings or is_section) and line.label.field in (NOTES, TRANSLATION):
            return True
    for above, line in pairwise(document.lines):
        if above.rank < BOLD and (
            line.rank < TEXT or line.text.prose.startswith(("*", "_")) or "**" in line.text.prose[:9]
        ):
            return True
        if ITEM < above.rank < line.rank < TEXT:
            return True
    return bool(document.tables)


@lru_cache(maxsize=1)
def _listed(text: str) -> list[Record | Notice]:
    return _items(text, None)


def _items(text: str, stated: dict[str, object] | None) -> list[Record | Notice]:
    """`stated` is the front matter. Empty where much of the prose is outside the papers, as in plain text."""
    document = markdown_blocks.parse(text)
    lines = _with_repeated_labels(document.lines)
    rows = [row for table in document.tables for row in markdown_tables.entries(table)]
    listed = [row for row in rows if isinstance(row, PossiblePaper)]
    readings = [_at_rank(lines, rank) for rank in _ranks(lines)] + [[(lines, None)]]
    titles = [line for line in lines if line.label.field == "title"]
    has_properties = titles == lines[:1] and bool(titles) and "::" in titles[0].text.prose  # an outliner's front matter
    if stated is not None or has_properties:
        readings.insert(0, _as_one_note(lines, stated or {}, has_rows=sum(row.is_labelled for row in listed) > 1))
    reading = _without_asides(_with_other_ranks(max(readings, key=_worth)), listed)
    entries = [entry for _, entry in reading if entry] + listed
    outside = [line for unit, entry in reading if not entry for line in unit]
    if not (_holds_the_prose(entries, outside) if stated is None else entries):
        return []
    found = [*map(markdown_paper.record, entries), *_left_out(entries), *_strays(outside)]
    found += [row for row in rows if isinstance(row, Notice)]
    return sorted(found, key=lambda item: item.line or 0)


def _with_repeated_labels(lines: list[Line]) -> list[Line]:
    """`**Novelty:** 5` could open a paper, were it not under each of them."""
    uses = Counter(line.label.name for line in lines if line.label.field == UNKNOWN)
    return [line._replace(rank=TEXT) if uses[line.label.name] > max(1, len(lines) // 100) else line for line in lines]


def _may_open(line: Line) -> bool:
    return line.label.field in ("", "title", UNKNOWN) and line.rank < TEXT and line.rank != CALLOUT


def _ranks(lines: list[Line]) -> list[int]:
    """The deepest first, which wins a tie."""
    return sorted({line.rank for line in lines if _may_open(line)}, reverse=True)


def _at_rank(lines: list[Line], rank: int) -> Reading:
    """The reading in which each line of this rank opens a paper."""
    units: list[Unit] = [[]]
    under_notes: set[int] = set()
    heading = ""
    for line in lines:
        heading = line.label.field if line.rank < BOLD else heading
        if _ends_unit(line, units[-1], rank):
            units.append([])
        if heading == NOTES:
            under_notes.add(line.number)
        units[-1].append(line)
    reading: Reading = []
    for head, *rest in filter(None, units):
        entry = markdown_paper.entry(head, rest) if head.rank == rank and _may_open(head) else None
        if entry:
            entry.is_under_notes = head.number in under_notes
        reading.append(([head, *rest], entry if entry and entry.title and _is_paper(entry) else None))
    return reading


def _ends_unit(line: Line, unit: Unit, rank: int) -> bool:
    if line.rank < min(rank, BOLD):
        return rank > BOLD or line.label.field not in ("abstract", "authors")
    is_inside = bool(unit) and line.rank < rank and 0 < unit[0].depth <= line.depth
    return _may_open(line) and line.rank <= rank and not is_inside


def _as_one_note(lines: list[Line], stated: dict[str, object], has_rows: bool) -> Reading:
    """Its first heading is its title, or says that again."""
    first = next((line for line in lines if line.rank < BOLD or labels.is_prose(line.text.words)), None)
    is_title = first and first.rank < BOLD and not first.label.field
    if first and is_title and (first.rank == 1 or stated.get("title", first.text.words) == first.text.words):
        head, rest = first._replace(number=1), [line for line in lines if line is not first]
    else:
        head, rest = Line(1, Text(), Label("", "", Text()), rank=0), lines
    entry = markdown_paper.entry(head, rest, stated)
    if not entry.is_labelled and size(entry.abstract) > plain_text.MAX_JOINED_WORDS and entry.is_sure:
        entry.named["abstract"] = ""  # a review of the paper
    is_paper = "abstract" in stated or (_is_paper(entry) and not has_rows)
    return [(lines, entry if is_paper else None)]


def _is_paper(entry: PossiblePaper) -> bool:
    if entry.holds_several or size(entry.title) > MAX_TITLE_WORDS:
        return False
    if entry.title and plain_text.is_list_heading(entry.title):
        return False
    if entry.is_under_notes and not (entry.is_sure and entry.abstract):
        return False
    if entry.is_labelled:
        return True
    is_short = size(entry.title) < MIN_TITLE_WORDS
    if size(entry.abstract) > plain_text.MAX_JOINED_WORDS or (is_short and not entry.has_details):
        return False
    return bool(entry.abstract) or (entry.has_details and not is_short)


def _worth(reading: Reading) -> tuple[int, ...]:
    """A list of titles alone counts for more than its preamble, and for less than two papers."""
    found = [entry for _, entry in reading if entry]
    entries = [entry for entry in found if not entry.is_under_notes]
    papers = [entry for entry in entries if entry.abstract]
    return (
        sum(paper.is_sure for paper in papers) + sum(paper.is_labelled for paper in papers),
        len(papers) if len(papers) > 1 else 0,
        len(entries) > 2,
        len(papers),
        -sum(paper.has_sibling_abstract for paper in papers),
        sum(entry.has_details for entry in found),
        sum(is_latin(paper.title) for paper in papers),
    )


def _with_other_ranks(reading: Reading) -> Reading:
    """Parts of one list may be set differently. There, only what is surely a paper counts."""
    found: Reading = []
    for unit, entry in reading:
        others = [] if entry else [_only_sure(_at_rank(unit, rank)) for rank in _ranks(unit) if rank > 1]
        found += max([[(unit, entry)], *others], key=_worth)
    return found


def _only_sure(reading: Reading) -> Reading:
    return [(unit, entry if entry and entry.is_sure and entry.abstract else None) for unit, entry in reading]


def _without_asides(reading: Reading, rows: list[PossiblePaper]) -> Reading:
    """A preamble or a closing word may have a paper's rank, but it lacks the links and labels of the others."""
    entries = [entry for _, entry in reading if entry] + rows
    detailed = [entry for entry in entries if entry.has_details]
    has_usual_form = bool(detailed) and (bool(rows) or 3 * len(detailed) >= len(entries))
    usual_size = median(size(entry.abstract) for entry in detailed) if detailed else 0
    all_are_labelled = all(entry.is_labelled for entry in detailed)
    lines = [entry.line for entry in detailed or entries]
    first, last = min(lines, default=0), max(lines, default=0)

    def is_aside(entry: PossiblePaper) -> bool:
        if entry.has_details or len(entries) == 1 or first < entry.line < last:
            return False
        is_unlike = all_are_labelled or not usual_size or size(entry.abstract) < 0.6 * usual_size
        return addresses_reader(entry.abstract) or (has_usual_form and is_unlike)

    return [(unit, None if entry and is_aside(entry) else entry) for unit, entry in reading]


def _holds_the_prose(entries: list[PossiblePaper], outside: list[Line]) -> bool:
    sizes = [size(entry.abstract) for entry in entries if entry.abstract]
    least = max(_MIN_STRAY_WORDS, 0.6 * median(sizes)) if sizes else plain_text.FULL_WORDS
    lost = [line for entry in entries for line in entry.left_out.get(BEYOND, [])]
    lost += [line for entry in entries if not entry.is_sure for line in entry.left_out.get(SECTION, [])[1:]]
    strays = sum(size(line.text.words) >= least and not addresses_reader(line.text.words) for line in outside + lost)
    is_list = len(sizes) > 1 or any(entry.is_labelled for entry in entries)
    return (bool(sizes) or len(entries) > 2) and strays <= max(len(sizes) // 2, 2 if is_list else 0)


def _left_out(entries: list[PossiblePaper]) -> Iterator[Notice]:
    """Never quoted, since a receipt is published and notes are private."""
    for entry in entries:
        if beyond := entry.left_out.get(BEYOND):
            yield Notice("text after the end of a paper", beyond[0].number)
    beside = [
        line.number for entry in entries for place, held in entry.left_out.items() if place != BEYOND for line in held
    ]
    if beside:
        count = f"{len(beside)} {'paragraph' if len(beside) == 1 else 'paragraphs'}"
        yield Notice(
            f"notes, translations or other text beside an abstract are left out ({count})", min(beside), kind="note"
        )


def _strays(lines: list[Line]) -> Iterator[Notice]:
    is_private = False
    for line in lines:
        words = line.text.words
        is_private = line.label.field == NOTES if line.rank < BOLD else is_private
        if size(words) >= _MIN_STRAY_WORDS:
            excerpt = "" if is_private or is_personal(words) else words[:120]
            yield Notice("text outside the list of papers", line.number, excerpt)
        elif line.rank < BOLD:
            yield Notice("a heading, not a paper", line.number, words[:120])

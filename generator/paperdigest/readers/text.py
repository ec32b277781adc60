"""Plain text, and Markdown with no more than headings, as people paste them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from paperdigest.model import Notice, Record
from paperdigest.readers import fields, text_links, values
from paperdigest.readers.identity import own_id, text_id
from paperdigest.readers.labels import by_kind
from paperdigest.readers.text_pieces import ANNOUNCED, Piece, pieces, size

MIN_WORDS, FULL_WORDS, MAX_JOINED_WORDS = 8, 100, 500

_LIST_WORDS = (
    r"daily|weekly|today'?s?|new|latest|recent|trending|accepted|selected|my|our|papers?|abstracts?|reading|list|listing|"
    r"digest|dump|arxiv|hugging|face|submissions?|conference|export(?:ed)?|notes|for|of|from|the|to|read|on|week|\w+day|"
    r"jan\w*|feb\w*|mar(?:ch)?|apr\w*|may|june?|july?|aug(?:ust)?|sep\w*|oct\w*|nov\w*|dec(?:ember)?|cs\.\w+|\d+(?:st|nd|rd|th)?"
)
_IS_LIST_HEADING = re.compile(rf"(?:\W*\b(?:{_LIST_WORDS})\b)*+\W*", re.IGNORECASE)
_CONTINUES = re.compile(
    r"\W*(?:(?:materials and )?methods?|results?|findings|conclusions?|discussion|interpretation|significance)\W{0,2}:"
    r"|(?:however|furthermore|moreover|finally|to this end|to (?:address|overcome) (?:this|these)[\w ]{0,20}),"
    r"|(?:our |the )?(?:source )?codes?(?: and \w+)?(?: is | are | will |:)|project page",
    re.IGNORECASE,
)
_NAME = r"(?:[A-ZÀ-Þ][\w.'’-]* ){1,3}[A-ZÀ-Þ][\w'’-]+"
_AUTHORS = re.compile(rf"(?:[Bb]y )?({_NAME}(?:(?:,|;|,? and) {_NAME})+)(?: et al)?")


@dataclass
class _Section:
    """The pieces that one mark, title or set of labels holds together."""

    line: int
    marked_by: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    paragraphs: list[Piece] = field(default_factory=list)
    has_guessed_title: bool = False
    title: Piece | None = None


def read(text: str, as_released: bool = False) -> Iterator[Record | Notice]:
    """`as_released` finds fewer titles, as the first releases did, whose addresses came from that reading."""
    found, notices = text_links.attach(pieces(text, as_released))
    items = [*_sections(found), *notices]
    sections = [item for item in items if isinstance(item, _Section) and item.paragraphs]
    guesses = Counter[str]()
    for item in items:
        if isinstance(item, Notice):
            yield item
        else:
            yield from _papers(item, is_alone=len(sections) == 1, guesses=guesses)
    for guess, count in guesses.items():
        yield Notice(f"{guess} ({count} {'time' if count == 1 else 'times'})", kind="note")


def is_list_heading(text: str) -> bool:
    return bool(_IS_LIST_HEADING.fullmatch(text))


def _sections(found: list[Piece]) -> Iterator[_Section | Notice]:
    section = _Section(1, "rules" if any(piece.kind == "rule" for piece in found) else "")
    for piece in found:
        name = fields.field_named(piece.label).replace("year", "published") or piece.label
        if piece.kind in ("rule", "number"):
            yield section
            section = _Section(piece.line + 1 if piece.kind == "rule" else piece.line, piece.kind + "s")
        elif piece.kind == "title" and is_list_heading(piece.text):
            yield section
            yield Notice("a heading, not a paper", piece.line, piece.text[:120])
            section = _Section(piece.line + 1)
        elif piece.kind == "title" and (extra := _under_title(piece, section)):
            section.labels |= extra
        elif piece.kind == "paragraph" or (
            piece.kind == "title" and section.paragraphs and _CONTINUES.match(piece.text)
        ):
            section.paragraphs.append(piece)
        else:
            name = name or "title"
            is_trailing = name not in ("title", "abstract", ANNOUNCED) and (piece.attached or name != "authors")
            if name in section.labels or (section.paragraphs and not is_trailing):
                yield section
                section = _Section(piece.line)
            if not section.labels and not section.paragraphs:
                section.line = piece.line
            section.labels[name] = piece.text
            section.has_guessed_title |= piece.kind == "title"
            section.title = piece if piece.kind == "title" else section.title
            section.marked_by = section.marked_by or ("titles" if piece.kind == "title" else "labels")
            if name == "abstract" and piece.text:
                section.paragraphs.append(piece)
    yield section


def _under_title(piece: Piece, section: _Section) -> dict[str, str]:
    """A short line that belongs to the paper above it: its authors."""
    text = piece.text.strip("*_")
    people = _AUTHORS.fullmatch(text) if section.labels.keys() == {"title"} and not section.paragraphs else None
    return {"authors": people[1]} if people else {}


def _papers(section: _Section, is_alone: bool, guesses: Counter[str]) -> Iterator[Record | Notice]:
    labels = {name: value for name, value in section.labels.items() if name != "abstract"}
    groups = _grouped(section, is_alone)
    is_heading = section.has_guessed_title and labels.keys() == {"title"} and "abstract" not in section.labels
    if is_heading and (not groups or (len(groups) > 1 and not groups[0][0].attached) or len(groups) > 2):
        yield Notice("a heading, or a title with no abstract", section.line, labels.pop("title")[:120])
    elif labels and not groups:
        yield Notice("no abstract", section.line, next(iter(labels.values()))[:120])
    if link := re.fullmatch(r"\[(.+)\]\((https?://\S+)\)", labels.get("title", "")):
        labels |= {"title": link[1], "url": link[2]}
    for group in groups:
        text, line = " ".join(piece.text for piece in group), section.line if labels else group[0].line
        if size(text) < MIN_WORDS and "abstract" not in section.labels:
            yield Notice("too short to be an abstract", line, values.tidy(f"{labels.get('title', '')} {text}")[:120])
        else:
            yield _record(labels, group, section.title if "title" in labels else None, line)
            guesses.update(_guesses(section, group, bool(labels)))
        labels = {}


def _record(labels: dict[str, str], group: list[Piece], title: Piece | None, line: int) -> Record | Notice:
    text = " ".join(piece.text for piece in group)
    links = [link for piece in group for link in piece.links_above + piece.links_below]
    stated = f"{labels[ANNOUNCED]} {text}" if ANNOUNCED in labels else text
    record = fields.record({**by_kind(links), **labels, "abstract": stated}, line, has_markup=False)
    if isinstance(record, Notice):
        return record
    had_no_id = bool(links) or ANNOUNCED in labels  # in the first releases
    former = [text_id(record.abstract)] if had_no_id and own_id(record) != text_id(record.abstract) else []
    is_guess = bool(title and not title.is_marked and labels.keys() == {"title"})
    return replace(record, title_is_guess=is_guess, former_ids=tuple(dict.fromkeys((*record.former_ids, *former))))


def _grouped(section: _Section, is_alone: bool) -> list[list[Piece]]:
    """The section's paragraphs, a list for each paper."""
    fits_one = sum(size(piece.text) for piece in section.paragraphs) <= MAX_JOINED_WORDS
    is_marked = "abstract" in section.labels or bool(section.marked_by and not is_alone)
    is_titled = "title" in section.labels and size(section.labels["title"]) > 3
    blocks = sum(not piece.attached for piece in section.paragraphs[1:]) + 1
    groups: list[list[Piece]] = []
    for piece in section.paragraphs:
        so_far = sum(size(each.text) for each in groups[-1]) if groups else 0
        if not groups or so_far > MAX_JOINED_WORDS or piece.links_above or groups[-1][-1].links_below:
            joins = False
        elif _CONTINUES.match(piece.text):
            joins = True
        elif (is_marked or is_titled) and fits_one:
            joins = min(so_far, size(piece.text)) < FULL_WORDS or _cohere(groups[-1], piece)
        else:  # where blank lines part the papers, a bare line break may not
            is_part = min(so_far, size(piece.text)) < FULL_WORDS / 2 or _cohere(groups[-1], piece)
            joins = piece.attached and blocks > 1 and is_part
        if joins:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return groups


def _cohere(earlier: list[Piece], later: Piece) -> bool:
    before, after = (
        set(re.findall(r"\w{6,}", text.lower())) for text in (" ".join(p.text for p in earlier), later.text)
    )
    return len(before & after) >= 0.16 * min(len(before), len(after))


def _guesses(section: _Section, group: list[Piece], has_labels: bool) -> Iterator[str]:
    if len(group) > 1:
        yield "several paragraphs were read as one abstract"
    if section.has_guessed_title and has_labels:
        yield "the line above an abstract was read as its title"
    if section.marked_by in ("rules", "numbers"):
        marks = "rules such as ---" if section.marked_by == "rules" else "list numbers or bullets"
        yield f"papers were split at {marks}"
    elif group[0].attached and not has_labels and group[0].kind == "paragraph":
        yield "a line was read as a whole abstract"

"""One paper from its lines of Markdown: which are its fields, which its abstract, and which are neither."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import groupby

from paperdigest.model import Notice, Record
from paperdigest.readers import fields, labels, markdown_titles, values
from paperdigest.readers.identity import own_id, text_id
from paperdigest.readers.markdown_blocks import BOLD, CALLOUT, RULE, Line
from paperdigest.readers.markdown_labels import DETAILS, NOTES, PART, TRANSLATION, UNKNOWN, Label, label_of
from paperdigest.readers.text_pieces import size

# Where prose stands, besides under a label: under the title, under an unknown heading, or past the paper's end.
MAIN, SECTION, BEYOND = "", "section", "beyond"
_PROSE_FIELDS = ("abstract", "short", TRANSLATION, NOTES)
_NO_FIELDS = (MAIN, SECTION, BEYOND, *_PROSE_FIELDS)
_PLACES = {"": SECTION, PART: SECTION, UNKNOWN: SECTION, DETAILS: MAIN}
_LIST_FIELDS = ("authors", "keywords")
_PERSONAL_WORD = re.compile(r"\b(?:[Mm]y|me|[Yy]our?|Thanks(?! to))\b(?!-)")
_FIRST_PERSON = re.compile(r"(?:^|[.,!?] |\b(?:that|and|but) )I(?:['’]| [a-z])")  # and not `type I error`


@dataclass
class PossiblePaper:
    """What may be a paper."""

    line: int
    named: dict[str, object]
    is_labelled: bool  # its abstract is
    is_sure: bool  # a label, an id or a link in its title's line says that it is a paper
    has_sibling_abstract: bool  # under a heading as high as its own, so that both may be sections of one note
    holds_several: bool
    left_out: dict[str, list[Line]]  # by where they stand
    typed: list[str]
    is_under_notes: bool = False

    @property
    def title(self) -> str:
        return str(self.named.get("title", ""))

    @property
    def abstract(self) -> str:
        return str(self.named.get("abstract", ""))

    @property
    def has_details(self) -> bool:
        return self.is_sure or any(map(self.named.get, ("url", "pdf", "doi", "arxiv", "authors")))


def is_personal(text: str) -> bool:
    """As notes are. Most abstracts say `we`."""
    return bool(_PERSONAL_WORD.search(text) or _FIRST_PERSON.search(text))


def addresses_reader(text: str) -> bool:
    """As a closing word does, and not even a sole author's abstract."""
    return len(_PERSONAL_WORD.findall(text)) > 1


def is_latin(text: str) -> bool:
    letters = [sign for sign in text[:400] if sign.isalpha()]
    return 3 * sum(sign > "\u036f" for sign in letters) <= len(letters)


def entry(head: Line, lines: list[Line], stated: dict[str, object] | None = None) -> PossiblePaper:
    """`stated` are the fields of the front matter."""
    stated = stated or {}
    title, rest = markdown_titles.split_from_abstract(head.label.rest if head.label.field == "title" else head.text)
    if rest:
        lines = [head._replace(text=rest, label=label_of(rest)), *lines]
    sorter = _Sorter(head)
    for line in lines:
        sorter.take(line)
    place, abstract = _abstract_among(sorter.prose)
    named = labels.with_addresses(sorter.found, title.addresses + sorter.addresses)
    named["title"] = named.get("title") or markdown_titles.title_in(title)
    named["abstract"] = " ".join(_prose_of(line) for line in abstract) or stated.get("short", "")
    is_labelled = place == "abstract" or "abstract" in stated
    is_identified = any(span.href.startswith("http") and span.words for span in title.spans)  # a badge has no words
    is_identified |= any(values.arxiv_id(each, may_be_bare=False) or values.doi(each) for each in title.addresses)
    is_identified |= any(map((sorter.found | stated).get, ("arxiv", "doi", "pdf"))) or bool(
        stated.keys() & {"url", "venue"}
    )
    kept = set() if "abstract" in stated else set(map(id, abstract))
    return PossiblePaper(
        head.number,
        named | stated,
        is_labelled,
        is_sure=is_labelled or is_identified or sorter.has_labelled_authors,
        has_sibling_abstract=any(line.label.field == "abstract" and line.rank <= head.rank for line in lines),
        holds_several=_holds_several(lines),
        left_out={where: [line for line in held if id(line) not in kept] for where, held in sorter.prose.items()},
        typed=[row for line in lines for row in line.text.typed.split("\n")],
    )


def record(found: PossiblePaper) -> Record | Notice:
    made = fields.record(found.named, found.line, has_markup=False)
    return replace(made, former_ids=_former_ids(made, found.typed)) if isinstance(made, Record) else made


def _former_ids(record: Record, typed: list[str]) -> tuple[str, ...]:
    """A release missed many ids, took notes into the abstract, and cut a DOI at its first bracket."""
    ids = [*record.former_ids, text_id(record.abstract)]
    if with_notes := str(labels.fields_of("", typed)["abstract"]):
        ids.append(text_id(with_notes))
    if cut := values.doi(record.doi.partition("(")[0]):
        ids.append(own_id(Record("", doi=cut)))
    return tuple(each for each in dict.fromkeys(ids) if each != own_id(record))


class _Sorter:
    """A heading or label holds until the next one, a rule, or the end of the list or quotation that it stands in."""

    def __init__(self, head: Line) -> None:
        self.found: dict[str, str] = {}
        self.addresses: list[str] = []
        self.prose: dict[str, list[Line]] = defaultdict(list)
        self.has_labelled_authors = False
        self.head, self.opener = head, head
        self.place = "title" if head.label.field == "title" and not head.label.rest.prose else MAIN

    def take(self, line: Line) -> None:
        if line.rank == RULE:
            self.place = BEYOND if self.has_prose() else MAIN
            return
        if self.has_left(line):
            self.place = BEYOND if line.depth < self.head.depth else MAIN
        field = line.label.field
        if self.place == NOTES and self.is_under_opener(line) and field != "abstract":
            self.prose[NOTES].append(line)
        elif field in (PART, UNKNOWN) and self.continues_abstract(line):
            self.prose[self.place].append(line._replace(label=Label(PART, line.label.name, line.text)))
        elif line.is_heading and not field and not self.has_prose() and not _is_latin(line):
            return  # the title in translation
        elif field or line.is_heading or self.is_bold_heading(line):
            self.open(line)
        else:
            self.add(line)

    def has_prose(self) -> bool:
        return bool(self.prose[MAIN] or self.prose["abstract"])

    def has_left(self, line: Line) -> bool:
        if self.place == MAIN:
            return bool(self.prose[MAIN]) and line.depth < min(self.head.depth, self.prose[MAIN][0].depth)
        held = self.prose[self.place]
        if self.opener.rank == CALLOUT:
            return line.depth < self.opener.depth
        return bool(held) and line.depth < min(self.opener.depth, held[-1].depth)

    def is_under_opener(self, line: Line) -> bool:
        if not self.opener.is_heading:
            return not line.label.field and not line.is_heading
        return not line.is_heading or (line.rank > self.opener.rank and line.rank != CALLOUT)

    def is_bold_heading(self, line: Line) -> bool:
        is_all_bold = all(span.is_bold and not span.href for span in line.text.spans if span.words.strip())
        return line.rank == BOLD and is_all_bold and self.has_prose() and not labels.is_prose(line.text.words)

    def continues_abstract(self, line: Line) -> bool:
        """A structured abstract has labels of its own."""
        if self.place not in (MAIN, "abstract"):
            return False
        held = self.prose[self.place]
        if line.label.field == PART:
            if not held or not line.is_heading or (held[0].is_heading and held[0].rank == line.rank):
                return True
            return self.place == "abstract" and line.rank > self.opener.rank
        is_structured = held[0].label.field == PART if held else self.place == "abstract"
        return is_structured and labels.is_prose(line.label.rest.words)

    def open(self, line: Line) -> None:
        field, rest = line.label.field, line.label.rest
        is_alone = not field or not (rest.prose or rest.addresses)
        self.has_labelled_authors |= field == "authors"
        self.place, self.opener = _PLACES.get(field, field), line
        if not is_alone:
            self.add(line)
            if field not in ("abstract", TRANSLATION):
                self.place = BEYOND if line.depth < self.head.depth and self.has_prose() else MAIN

    def add(self, line: Line) -> None:
        text = line.label.rest
        words = text.words
        is_prose = labels.is_prose(words)
        is_value = line.label.field or (self.place in ("title", "other") and self.place not in self.found)
        if self.place not in _NO_FIELDS and is_prose and not is_value and not labels.people(words):
            self.place = MAIN
        if self.place in _PROSE_FIELDS and (is_prose or line.label.field or self.is_within_abstract(line)):
            self.prose[self.place].append(line)
        elif self.place not in _NO_FIELDS:
            self.add_field(line)
        elif self.place == MAIN and "authors" not in self.found and not self.has_prose() and _people(words):
            self.found["authors"] = "; ".join(_people(words))
        elif is_prose:
            self.prose[self.place].append(line)
        elif self.place != BEYOND and (self.place != SECTION or not self.opener.is_heading or not self.has_prose()):
            self.addresses += text.addresses

    def is_within_abstract(self, line: Line) -> bool:
        return self.place == "abstract" and line.text.prose.startswith(("$$", "\\[", "\\begin"))

    def add_field(self, line: Line) -> None:
        field, text = self.place, line.label.rest
        if field in labels.ADDRESS_FIELDS or (field in ("arxiv", "doi") and text.addresses):
            value = next(iter(text.addresses), "")
        else:
            value = markdown_titles.title_in(text) if field == "title" else text.words.replace("et.al", "et al")
        if field in _LIST_FIELDS and self.found.get(field) and self.is_next_in_list(line):
            self.found[field] += f"; {value}"
        else:
            self.found[field] = self.found.get(field) or value
        # A comment may cite another paper.
        self.addresses += [each for each in text.addresses if field not in ("other", "authors") or "//git" in each]

    def is_next_in_list(self, line: Line) -> bool:
        return line.depth > self.opener.depth or (self.place == "authors" and line is self.opener)


def _people(line: str) -> list[str]:
    return labels.people(line, may_be_odd=0.2)


def _holds_several(lines: list[Line]) -> bool:
    runs = [field for field, _ in groupby(line.label.field for line in lines)]
    return runs.count("abstract") > 1 or runs.count("title") > 1


def _abstract_among(prose: dict[str, list[Line]]) -> tuple[str, list[Line]]:
    """The likeliest place that has enough. Of two languages it takes the one in Latin letters."""
    places = ["abstract", MAIN, TRANSLATION, "short", SECTION]
    found = {place: lines for place in places if (lines := _abstract_in(place, prose[place]))}
    if MAIN in found:
        is_translated = TRANSLATION in found and not _is_latin(found[MAIN][0])
        is_remark = "short" in found and _is_latin(found["short"][0]) and _size(found["short"]) > _size(found[MAIN])
        if is_translated or is_remark:
            del found[MAIN]
        if is_remark:
            found.pop(TRANSLATION, None)
    return next(iter(found.items()), (MAIN, []))


def _abstract_in(place: str, lines: list[Line]) -> list[Line]:
    latin = [line for line in lines if _is_latin(line)]
    if _size(latin) >= labels.MIN_PROSE_WORDS:
        lines = latin
    if lines and not is_personal(lines[0].text.words):
        lines = [line for line in lines if not is_personal(line.text.words)]
    is_guess = place in (MAIN, SECTION)
    return [] if is_guess and _size(lines) < labels.MIN_PROSE_WORDS else lines


def _is_latin(line: Line) -> bool:
    return is_latin(line.label.rest.words)


def _size(lines: list[Line]) -> int:
    return sum(size(line.label.rest.words) for line in lines)


def _prose_of(line: Line) -> str:
    text = line.label.rest
    return f"{text.prose}:" if line.label.field == PART and line.is_heading else text.prose

"""Find the papers in each part of each message."""

import datetime
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from email.errors import HeaderParseError
from email.header import decode_header, make_header

from paperdigest.errors import DigestError
from paperdigest.markup import vocabulary
from paperdigest.model import Notice, Record
from paperdigest.readers import container, contents, limits, scholar_alert, text, workbook
from paperdigest.readers.formats import TEXT, Item, format_of
from paperdigest.readers.identity import own_id
from paperdigest.readers.mail import bodies, earlier, html_text, links, mime, screening, wording
from paperdigest.readers.mail.mime import Part
from paperdigest.readers.mail.screening import Remark, Screen
from paperdigest.store.decoding import decode

# Formats in which nothing but the layout says where a paper ends.
_COPIED_PAGES = ("arXiv's pages", "text from a PDF")
_FREE_TEXT = (TEXT.name, "Markdown", *_COPIED_PAGES)
_MAX_ATTACHED_DEPTH = 3  # of mails that are attached as plain files


@dataclass
class Findings:
    records: list[Record] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)  # of the ordinary readers, which may quote private text
    day: datetime.date | None = None

    def add(self, other: "Findings") -> None:
        self.records += other.records
        self.remarks += other.remarks
        self.notices += other.notices
        self.day = self.day or other.day

    def count_left_out(self) -> int:
        return sum(not each.is_kept for each in self.remarks) + sum(each.kind == "aside" for each in self.notices)


def read(data: bytes) -> Findings:
    """It states a date if all of its messages have the same one."""
    found = _in_mailbox(data, depth=0)
    if found.records:
        with suppress(DigestError):
            found.records = earlier.with_ids_of(_as_read_first(data), found.records)
    return found


def read_alert(html: str) -> Findings:
    """A Google Scholar alert that was saved as a page."""
    return _in_fields(contents.read("", html)[1], frozenset())


def _in_mailbox(data: bytes, depth: int) -> Findings:
    found, days = Findings(), set()
    for mail in mime.mails(data):
        own = _in_part(mail.root, frozenset(), depth)
        own.records = earlier.with_ids_of(_as_read_earlier(mail.root), own.records) if own.records else []
        days.add(own.day or mail.day)
        found.add(own)
    found.day = days.pop() if len(days) == 1 else None
    return found


def _in_part(part: Part, names: frozenset[str], depth: int) -> Findings:
    names |= _names_in(part)
    if not part.is_multipart():
        try:
            return _in_leaf(part, names, depth)
        except DigestError as error:  # the other parts may hold papers
            return Findings(remarks=[Remark(f"{error.problem}. {error.cure}".rstrip("."), _name_of(part))])
    children = [_in_part(child, names, depth) for child in part.children()]
    if part.get_content_subtype() == "alternative":
        return max(children, key=_worth, default=Findings())
    found = Findings()
    for child in children:
        found.add(child)
    return found


def _worth(found: Findings) -> tuple[int, int]:
    """Of one of the versions of a text. The plainest comes first, and wins a tie."""
    known = sum(1 for each in found.records for fact in (each.title, each.authors, each.arxiv_id or each.doi) if fact)
    return len(found.records), known


def _in_leaf(part: Part, names: frozenset[str], depth: int) -> Findings:
    data, name = part.data(), part.get_filename("")
    if part.get_content_maintype() in ("image", "audio", "video"):
        return Findings(remarks=[Remark("it is not text", _name_of(part))])
    if name and depth < _MAX_ATTACHED_DEPTH and mime.recognises(data):
        return _in_mailbox(data, depth + 1)
    if workbook.recognises(data):
        return _in_fields(contents.checked(workbook.read(data)), names)
    container.refuse_unsupported(name, data)
    content = part.text()
    if scholar_alert.recognises(content):
        return _in_fields(contents.read("", content)[1], names)
    is_html = part.get_content_type() == "text/html"
    if name and not is_html and format_of(name, content).name not in _FREE_TEXT:
        return _in_fields(contents.read(name, content)[1], names)
    if len(content) > limits.MAX_MAIL_TEXT_CHARACTERS:
        problem = f"its text is over the limit of {limits.MAX_MAIL_TEXT_CHARACTERS:,} characters"
        raise DigestError(problem, "Save its papers as a text file, and add that.")
    if is_html:
        return _in_body(bodies.lines_of(html_text.as_text(content)), names)
    if part.says("format", "flowed"):
        return _in_body(bodies.flowed_lines(content, deletes_space=part.says("delsp", "yes")), names)
    return _in_body(bodies.lines_of(content), names)


def _in_body(lines: list[bodies.Line], names: frozenset[str]) -> Findings:
    found = Findings()
    for section in bodies.sections(lines):
        if section.kind == "text":
            found.add(_in_text(section.text, names))
        elif section.kind == "signature":
            is_unsure = wording.signs_in(section.text).is_abstract
            found.remarks.append(Remark("it is a signature, under a line `-- `", section.text[3:], is_unsure))
        else:
            found.remarks.append(Remark("it is the head of a quoted message", section.text))
    return found


def _in_text(content: str, names: frozenset[str]) -> Findings:
    screen, form = Screen(names), format_of("", content).name
    if form not in _FREE_TEXT:
        found = _in_fields(contents.read("", screen.without_closing(content))[1], names)
    else:
        passages = screen.passages(content, is_copied_page=form in _COPIED_PAGES)
        found = _screened([item for each in passages for item in contents.read("", each)[1]], screen.from_passage)
    found.remarks += screen.remarks
    return found


def _in_fields(items: list[Item], names: frozenset[str]) -> Findings:
    screen = Screen(names)
    found = _screened(items, screen.from_fields)
    found.remarks += screen.remarks
    return found


def _screened(items: list[Item], screen: Callable[[Record], Record | None]) -> Findings:
    found = Findings()
    for item in items:
        if isinstance(item, Notice):
            found.notices.append(item)
        elif isinstance(item, datetime.date):
            found.day = found.day or item
        elif (kept := screen(item)) and (record := screening.published(kept)):
            found.records.append(earlier.with_ids(record, [own_id(item)]))
    return found


def _as_read_first(data: bytes) -> Iterator[Record]:
    """The first release knew no mail, and read the file as it stands. It refused one with a large attachment."""
    content = decode(data)
    if any(len(block) > limits.MAX_ABSTRACT_CHARACTERS and " " not in block for block in content.split("\n\n")):
        return
    yield from (item for item in text.read(content, as_released=True) if isinstance(item, Record))
    with suppress(DigestError):
        if (form := format_of("", content)).name not in _FREE_TEXT:
            yield from (item for item in form.read(content) if isinstance(item, Record))


def _as_read_earlier(root: Part) -> Iterator[Record]:
    for part in root.family:
        if (
            part.get_content_type() in ("text/plain", "text/html")
            and len(part.data()) <= limits.MAX_MAIL_TEXT_CHARACTERS
        ):
            with suppress(DigestError):
                body = earlier.body(part.text(), is_html=part.get_content_subtype() == "html")
                yield from (each for each in contents.read("", body)[1] if isinstance(each, Record))


def _names_in(part: Part) -> frozenset[str]:
    """Without the dictionary's words, since a sender is often a journal or a list."""
    people = " ".join(str(each) for header in ("from", "to", "cc") for each in part.get_all(header, []))
    people = people[: limits.MAX_MAIL_HEADER_CHARACTERS]
    with suppress(HeaderParseError, LookupError, ValueError):
        people = str(make_header(decode_header(people)))
    words = (word.strip("\"',;<>()") for word in links.MAILBOX.sub("", people).split())
    return frozenset(word for word in words if len(word) > 2 and word.istitle() and not _is_in_dictionary(word))


def _is_in_dictionary(word: str) -> bool:
    return vocabulary.is_common(word.lower()) or vocabulary.is_common(word.lower().removesuffix("s"))


def _name_of(part: Part) -> str:
    return part.get_filename("") or part.get_content_type()

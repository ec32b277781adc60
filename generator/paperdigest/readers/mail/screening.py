"""Keep of a mail only what reads as an abstract or belongs to a paper's record."""

import re
from dataclasses import replace
from itertools import dropwhile, takewhile
from typing import NamedTuple

from paperdigest.model import Record
from paperdigest.readers import fields, labels
from paperdigest.readers.mail import links, wording
from paperdigest.readers.mail.blocks import MAX_HEAD_BLOCKS, Block, blocks_of, ends_sentence
from paperdigest.readers.mail.passages import Passages
from paperdigest.readers.mail.wording import Signs
from paperdigest.readers.text_pieces import size

MAX_PERSONAL_SHARE = 0.35  # of a paragraph's words; past it the rest is a letter's too
# The share of a title's words in its abstract: at least, to vouch for a weak text, and to need no second look.
MIN_TITLE_SHARE, MIN_VOUCHING_SHARE, SURE_TITLE_SHARE = 0.25, 0.4, 0.6
MIN_SCREENED_SHARE = 0.8  # and not all, since readers mend broken words
_OF_AN_EXPORT = re.compile(
    r"^(?:[A-Z][A-Z0-9]{1,4} *[-:]|%\w |E[RF]\b|[A-Z]{2} [A-Z0-9])|[\\{}\t]|</|\",", re.MULTILINE
)
_RULE = "---"
_LINK_AFTER_TITLE = re.compile(
    r"(?P<mark>#+ |[-*•] |\d+[.)] )?(?P<title>[^<>\[\]]{10,400}?)\s*[<(](?P<link>http\S+)[>)]"
)


class Remark(NamedTuple):
    """For the terminal alone, since `text` may be private."""

    reason: str
    text: str = ""
    is_unsure: bool = False
    is_kept: bool = False


class Screen:
    """For one message. `names` are the words of its sender's and receivers' names."""

    def __init__(self, names: frozenset[str]) -> None:
        self.names = names
        self.remarks: list[Remark] = []
        self._abstract_words: set[str] = set()

    def passages(self, text: str, is_copied_page: bool) -> list[str]:
        """Free text without a letter's own words, in passages that are each read alone."""
        blocks = blocks_of(links.with_public_links(text))
        abstracts = self._abstracts(blocks)
        self._abstract_words = wording.telling_words(" ".join(abstracts.values()))
        passages = Passages()
        for place, block in enumerate(blocks):
            following = _next_abstract(abstracts, place)
            if place in abstracts:
                passages.add_abstract(replace(block, text=abstracts[place]))
            elif passages.has_left_out_owner_of(block):
                self._leave_out(block.text)
            elif self._is_letters_own(block):
                self._leave_out(block.text)
                passages.leave_out(block, following)
            elif is_copied_page and (following or block.is_attached or block.label):  # its reader knows its lines
                passages.add_line(block)
            elif line := _as_record_line(block, following, passages.is_in_head):
                passages.add_line(replace(block, text=line))
            else:
                self._leave_out(block.text)
                passages.leave_out(block, following)
        return passages.texts()

    def from_passage(self, record: Record) -> Record | None:
        """A reader may have made an abstract of lines that were let through as a record's fields."""
        words = wording.telling_words(record.abstract)
        if len(words & self._abstract_words) < MIN_SCREENED_SHARE * len(words):
            self._leave_out(record.abstract)
            return None
        return self._with_doubts_told(record)

    def from_fields(self, record: Record) -> Record | None:
        """A format's `description` or `text` may hold anything, so only a citation's fields vouch for it."""
        abstract = links.with_public_links(record.abstract)
        if record.arxiv_id or record.doi or (record.title and record.authors):
            return replace(record, abstract=abstract)
        if self._signs_of(abstract).is_abstract:
            return self._with_doubts_told(replace(record, abstract=self._without_notes(abstract)))
        self._leave_out(record.abstract)
        return None

    def without_closing(self, text: str) -> str:
        """For a pasted export, whose reader would take the words under it for more of its last field."""
        paragraphs = text.rstrip().split("\n\n")
        while len(paragraphs) > 1 and not _OF_AN_EXPORT.search(paragraphs[-1]):
            if self._signs_of(paragraphs[-1]).is_abstract:
                break
            self._leave_out(paragraphs.pop())
        return "\n\n".join(paragraphs) + "\n"

    def _with_doubts_told(self, record: Record) -> Record:
        has_id = bool(record.arxiv_id or record.doi)
        if record.title and not _is_title_of(record.title, record.abstract, is_linked=has_id):
            self.remarks.append(Remark("it stands above an abstract, but does not read as its title", record.title))
            record = replace(record, title="")
        signs = wording.signs_in(record.abstract)
        if not (signs.is_beyond_doubt or (signs.is_abstract and record.title)):
            self.remarks.append(Remark("it is likely an abstract", record.abstract, is_unsure=True, is_kept=True))
        if record.title and not has_id and wording.share_within(record.title, record.abstract) < SURE_TITLE_SHARE:
            self.remarks.append(Remark("it is likely a title", record.title, is_unsure=True, is_kept=True))
        return record

    def _abstracts(self, blocks: list[Block]) -> dict[int, str]:
        """By their places, without any sentence that the sender put in."""
        signs = {place: self._signs_of(block.text) for place, block in enumerate(blocks) if block.is_prose}
        places = {place for place, own in signs.items() if own.is_abstract or _is_in_record(blocks, place, own)}
        for place in [*signs, *reversed(signs)]:
            beside = [each for each in (place - 1, place + 1) if each in places and place not in places]
            if any(_goes_with(blocks, place, signs[place], other) for other in beside):
                places.add(place)
        return {place: self._without_notes(blocks[place].text) for place in sorted(places)}

    def _signs_of(self, text: str) -> Signs:
        """Of the text without its notes. Where it has any, the rest must leave less doubt."""
        rest = "".join(each for each in wording.sentences(text) if not wording.is_personal(each, self.names))
        if size(rest) < (1 - MAX_PERSONAL_SHARE) * size(text):
            return Signs(length=0, evidence=0, doubt=1)
        signs = wording.signs_in(rest)
        return signs._replace(doubt=2 * signs.doubt) if rest != text else signs

    def _without_notes(self, text: str) -> str:
        kept, sentences = [], wording.sentences(text)
        for place, sentence in enumerate(sentences):
            is_sign_off = (
                0 < place == len(sentences) - 1
                and ends_sentence(sentences[place - 1].rstrip())
                and _is_sign_off(sentence)
            )
            if is_sign_off or wording.is_personal(sentence, self.names):
                self.remarks.append(Remark("it stands in an abstract, but reads as a note", sentence, is_unsure=True))
            else:
                kept.append(sentence)
        return "".join(kept).rstrip()

    def _is_letters_own(self, block: Block) -> bool:
        """Of one that is no abstract. The sender may be among a paper's authors, but not in a signature's link."""
        if block.is_link_line:
            return any(name.lower() in block.text.lower() for name in self.names if len(name) > 4)
        return block.is_prose or (not block.is_byline and wording.is_personal(block.text, self.names))

    def _leave_out(self, text: str) -> None:
        if wording.signs_in(text).may_be_abstract:
            self.remarks.append(Remark("it may be an abstract, but that is not sure", text, is_unsure=True))
        elif any(map(str.isalnum, text)):
            self.remarks.append(Remark("it does not read as an abstract", text))


def published(record: Record) -> Record | None:
    """With public links only, and cleaned as the dump that `add` stores will be."""
    cleaned = fields.record({"abstract": record.abstract, "title": links.with_public_links(record.title)}, None)
    if not isinstance(cleaned, Record):
        return None
    return replace(
        record,
        line=None,  # a body's lines are not the file's
        abstract=cleaned.abstract,
        title=cleaned.title,
        title_is_guess=False,
        authors=_without_links(record.authors),
        keywords=_without_links(record.keywords),
        categories=_without_links(record.categories),
        venue=links.with_public_links(record.venue).strip(),
        doi=links.public_doi(record.doi),
        url=links.public(record.url),
        pdf_url=links.public(record.pdf_url),
        code_url=links.public(record.code_url),
        project_url=links.public(record.project_url),
    )


def _without_links(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, (links.with_public_links(text).strip() for text in texts)))


def _is_in_record(blocks: list[Block], place: int, signs: Signs) -> bool:
    """Whether a label, or a title that is about it, vouches for a text that could not stand alone."""
    block = blocks[place]
    if block.label == "abstract":
        return signs.doubt <= max(signs.evidence, 1) and signs.length > 0
    above = reversed(blocks[max(place - MAX_HEAD_BLOCKS, 0) : place])
    head = list(takewhile(lambda each: not each.is_prose, above))
    titles = [
        each for each in head if size(each.words) > 2 and _is_title_of(each.words, block.text, least=MIN_VOUCHING_SHARE)
    ]
    if not titles or signs.length < wording.MIN_WORDS:
        return False
    below = [each for each in blocks[place + 1 : place + 2] if each.is_link_line]
    is_cited = any(each.addresses or each.is_byline for each in [*head, *below])
    if signs.length < wording.FULL_WORDS:
        return signs.evidence >= (2 if is_cited else 4) and not signs.doubt
    return signs.evidence >= 2 + 3 * signs.doubt


def _goes_with(blocks: list[Block], place: int, signs: Signs, other: int) -> bool:
    """Whether a paragraph is one more of the abstract beside it."""
    block = blocks[place]
    if signs.doubt or not signs.length:
        return False
    if other < place and signs.length < wording.MIN_WORDS and "code" in labels.by_kind(block.addresses):
        return True
    least = 2 if blocks[max(place, other)].is_attached else 4
    return signs.evidence >= least and wording.share_within(block.words, blocks[other].text) >= MIN_TITLE_SHARE


def _next_abstract(abstracts: dict[int, str], place: int) -> str:
    """With the paragraphs right under it."""
    near = dropwhile(lambda each: each not in abstracts, range(place, place + MAX_HEAD_BLOCKS))
    return " ".join(abstracts[each] for each in takewhile(abstracts.__contains__, near))


def _as_record_line(block: Block, abstract: str, is_in_head: bool) -> str:
    """A short line as the readers should see it, or "" if it is no part of a record. `abstract` is the next one."""
    if block.text.strip() == "--":
        return _RULE
    if block.is_markup or block.label not in ("", "other"):
        return block.text
    is_linked = size(block.words) > 3 and bool(block.addresses)
    if abstract and _is_title_of(block.words, abstract, is_linked):
        linked = _LINK_AFTER_TITLE.fullmatch(block.text.replace("\n", " ").strip())
        return linked.expand(r"\g<mark>[\g<title>](\g<link>)") if linked else block.text
    if block.is_link_line:
        return "\n".join(block.addresses)
    is_heading = block.text.startswith("#")  # it parts two papers, even where it is dropped later as no title
    return block.text if abstract and (is_heading or (is_in_head and labels.people(block.words))) else ""


def _is_title_of(title: str, abstract: str, is_linked: bool = False, least: float = MIN_TITLE_SHARE) -> bool:
    """A title is about its abstract. One word in common shows that only where the title leads to a paper."""
    own = wording.telling_words(title)
    shared = len(own & wording.telling_words(abstract))
    is_about = shared >= 1 if is_linked else shared >= max(least * len(own), min(len(own), 2), 1)
    return is_about and not title.endswith((",", ":"))


def _is_sign_off(words: str) -> bool:
    """A few plain words after the last full stop."""
    last = Block(words, is_attached=True)
    has_use = bool(last.addresses or last.label) or last.is_markup or any(sign in words for sign in "|:/\\0123456789")
    return size(words) < 8 and not has_use and not ends_sentence(words) and not words.endswith("?")

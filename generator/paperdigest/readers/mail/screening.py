"""Keep of a mail only what reads as an abstract or belongs to a paper's record."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from paperdigest.model import Record
from paperdigest.readers import fields, labels
from paperdigest.readers.mail import links, wording
from paperdigest.readers.mail.blocks import Block, blocks_of
from paperdigest.readers.mail.passages import Passages
from paperdigest.readers.mail.wording import Signs
from paperdigest.readers.text_pieces import size

MAX_HEAD_BLOCKS = 10  # between a title and its abstract
MAX_PERSONAL_SHARE = 0.35  # of a paragraph's words; past it the rest is a letter's too
# The share of a title's words that its abstract must have, and the share that lets a title vouch for a text.
MIN_TITLE_SHARE, MIN_VOUCHING_SHARE = 0.25, 0.4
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

    def passages(self, text: str, keeps_short_lines: bool) -> list[str]:
        """Free text without a letter's own words, in passages that are each read alone."""
        blocks = blocks_of(links.with_public_links(text))
        abstracts = self._abstracts(blocks)
        passages = Passages()
        for place, block in enumerate(blocks):
            following = next((abstracts[n] for n in range(place, place + MAX_HEAD_BLOCKS) if n in abstracts), "")
            if place in abstracts:
                passages.add_abstract(replace(block, text=abstracts[place]))
            elif block.is_link_line and passages.has_left_out_owner_of(block):
                self._leave_out(block.text)
            elif kept := self._record_line(block, following, keeps_short_lines):
                passages.add_line(replace(block, text=kept))
            else:
                self._leave_out(block.text)
                passages.leave_out(block)
        return passages.texts()

    def from_free_text(self, record: Record) -> Record:
        """A line that only happened to stand above an abstract is no title."""
        if record.title and not _is_title_of(record.title, record.abstract):
            self.remarks.append(Remark("it stands above an abstract, but does not read as its title", record.title))
            record = replace(record, title="", authors=record.authors if record.arxiv_id or record.doi else ())
        signs = wording.signs_in(record.abstract)
        if not (signs.is_beyond_doubt or (signs.is_abstract and record.title)):
            self.remarks.append(Remark("it is likely an abstract", record.abstract, is_unsure=True, is_kept=True))
        return record

    def from_fields(self, record: Record) -> Record | None:
        """A format's `description` or `text` may hold anything, so only a citation's fields vouch for it."""
        abstract = links.with_public_links(record.abstract)
        is_cited = record.arxiv_id or record.doi or (record.title and record.authors)
        if is_cited:
            return replace(record, abstract=self._without_personal(abstract) or abstract)
        if wording.signs_in(abstract).is_abstract and (kept := self._without_personal(abstract)):
            return self.from_free_text(replace(record, abstract=kept))
        self._leave_out(record.abstract)
        return None

    def _abstracts(self, blocks: list[Block]) -> dict[int, str]:
        """By their places, without any sentence that the sender put in."""
        signs = {place: self._signs_of(block) for place, block in enumerate(blocks) if block.is_prose}
        places = {place for place, own in signs.items() if own.is_abstract or _is_in_record(blocks, place, own)}
        for place in [*signs, *reversed(signs)]:
            beside = [each for each in (place - 1, place + 1) if each in places and place not in places]
            if any(_goes_with(blocks, place, signs[place], other) for other in beside):
                places.add(place)
        return {place: self._without_personal(blocks[place].text) for place in sorted(places)}

    def _signs_of(self, block: Block) -> Signs:
        """A note in an abstract counts less against it than a letter's sentences do against the letter."""
        rest = "".join(each for each in wording.sentences(block.text) if not wording.is_personal(each, self.names))
        signs = wording.signs_in(rest)
        if size(rest) < (1 - MAX_PERSONAL_SHARE) * size(block.text):
            return Signs(length=0, evidence=0, doubt=1)
        return signs._replace(doubt=2 * signs.doubt) if rest != block.text else signs

    def _without_personal(self, text: str) -> str:
        kept = []
        for sentence in wording.sentences(text):
            if wording.is_personal(sentence, self.names):
                self.remarks.append(Remark("it is part of an abstract, but reads as a note", sentence, is_unsure=True))
            else:
                kept.append(sentence)
        return "".join(kept).rstrip()

    def _record_line(self, block: Block, abstract: str, keeps_short_lines: bool) -> str:
        """As the readers should see it, or "" if it is no part of a record. `abstract` is the next one below."""
        if not block.is_link_line and (block.is_prose or self._is_personal(block)):
            return ""
        is_markup = not any(map(str.isalnum, block.text)) or block.text.lstrip().startswith(("|", "<d", "</", "<s"))
        if block.text.strip() == "--":
            return _RULE
        if is_markup or block.label or keeps_short_lines:
            return block.text
        if abstract and _is_title_of(block.words, abstract):
            linked = _LINK_AFTER_TITLE.fullmatch(block.text.replace("\n", " ").strip())
            return linked.expand(r"\g<mark>[\g<title>](\g<link>)") if linked else block.text
        if block.is_link_line:
            return "\n".join(block.addresses)
        is_title_like = size(block.words) < labels.MIN_PROSE_WORDS and not block.words.endswith((",", ":"))
        return block.text if abstract and (is_title_like or labels.people(block.words)) else ""

    def _is_personal(self, block: Block) -> bool:
        """The sender may be among a paper's authors."""
        return not _is_byline(block) and wording.is_personal(block.text, self.names)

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
        each for each in head if size(each.words) > 2 and _is_title_of(each.words, block.text, MIN_VOUCHING_SHARE)
    ]
    if not titles or signs.length < wording.MIN_WORDS:
        return False
    below = [each for each in blocks[place + 1 : place + 2] if each.is_link_line]
    is_cited = any(each.addresses or _is_byline(each) for each in [*head, *below])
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


def _is_byline(block: Block) -> bool:
    return block.label == "authors" or len(labels.people(block.words)) > 1


def _is_title_of(title: str, abstract: str, least: float = MIN_TITLE_SHARE) -> bool:
    return not title.endswith((",", ":")) and wording.share_within(title, abstract) >= least

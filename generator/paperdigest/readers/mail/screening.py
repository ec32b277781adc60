"""Keep of a mail only what reads as an abstract or belongs to a paper's record."""

import re
from dataclasses import replace
from typing import NamedTuple

from paperdigest.model import Record
from paperdigest.readers import fields
from paperdigest.readers.mail import links, roles, wording
from paperdigest.readers.mail.blocks import Block, blocks_of, ends_sentence
from paperdigest.readers.mail.passages import Passages
from paperdigest.readers.mail.wording import Signs
from paperdigest.readers.text_pieces import size

MAX_PERSONAL_SHARE = 0.35  # of a paragraph's words; past it the rest is a letter's too
SURE_TITLE_SHARE = 0.6  # of a title's words in its abstract; under it `add` shows the title
MIN_SCREENED_SHARE = 0.8  # and not all, since readers mend broken words
_OF_AN_EXPORT = re.compile(
    r"^(?:[A-Z][A-Z0-9]{1,4} *[-:]|%\w |E[RF]\b|[A-Z]{2} [A-Z0-9])|[\\{}\t]|</|\",", re.MULTILINE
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
        blocks = roles.with_open_titles(blocks_of(links.with_public_links(text)))
        abstracts = self._abstracts(blocks)
        self._abstract_words = wording.telling_words(" ".join(abstracts.values()))
        passages = Passages()
        for place, block in enumerate(blocks):
            following = roles.next_abstract(abstracts, place)
            if place in abstracts:
                passages.add_abstract(replace(block, text=abstracts[place]))
            elif passages.has_left_out_owner_of(block):
                self._leave_out(block.text)
            elif self._is_letters_own(block):
                self._leave_out(block.text)
                passages.leave_out(block, following)
            elif is_copied_page and (following or block.is_attached or block.label):  # its reader knows its lines
                passages.add_line(block)
            elif line := roles.as_record_line(block, following, passages.is_in_head, passages.is_in_paper):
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
        if record.title and not roles.is_title_of(record.title, record.abstract, is_linked=has_id):
            self.remarks.append(Remark("it stands above an abstract, but does not read as its title", record.title))
            record = replace(record, title="")
        signs = wording.signs_in(record.abstract)
        is_vouched_for = record.title and (has_id or not signs.doubt)  # a memo has a heading too
        if not (signs.is_beyond_doubt or (signs.is_abstract and is_vouched_for)):
            self.remarks.append(Remark("it is likely an abstract", record.abstract, is_unsure=True, is_kept=True))
        if record.title and not has_id and wording.share_within(record.title, record.abstract) < SURE_TITLE_SHARE:
            self.remarks.append(Remark("it is likely a title", record.title, is_unsure=True, is_kept=True))
        return record

    def _abstracts(self, blocks: list[Block]) -> dict[int, str]:
        """By their places, without any sentence that the sender put in."""
        signs = {place: self._signs_of(block.text) for place, block in enumerate(blocks) if block.is_prose}
        places = {place for place, own in signs.items() if own.is_abstract or roles.is_in_record(blocks, place, own)}
        for place in [*signs, *reversed(signs)]:
            beside = [each for each in (place - 1, place + 1) if each in places and place not in places]
            if any(roles.goes_with(blocks, place, signs[place], other) for other in beside):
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
                and roles.is_sign_off(sentence)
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

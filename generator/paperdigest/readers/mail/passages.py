"""Put the blocks that stay together again, so that no gap gives a paper another's text, title or link."""

from dataclasses import replace
from itertools import takewhile

from paperdigest.readers.mail import links, wording
from paperdigest.readers.mail.blocks import MAX_HEAD_BLOCKS, Block
from paperdigest.readers.text_pieces import size

_LONG_WORDS, _CLEAR_TITLE_SHARE = 50, 0.5


class Passages:
    def __init__(self) -> None:
        self._passages: list[list[Block]] = [[]]
        self._is_under_abstract = False
        self._left_out: Block | None = None  # since the last block that stayed

    def add_abstract(self, block: Block) -> None:
        if self._is_under_abstract and self._left_out:
            self._passages.append([])
        self._add(block, stands_apart=False)
        self._is_under_abstract = True

    @property
    def is_in_head(self) -> bool:
        """Whether a line such as a title has come since the last abstract."""
        return bool(self._passages[-1]) and not self._is_under_abstract

    @property
    def is_in_paper(self) -> bool:
        return self.is_in_head or (self._is_under_abstract and not self._left_out)

    def add_line(self, block: Block) -> None:
        """A blank line keeps it from being read as more of the abstract or the title above it."""
        if self._is_under_abstract:
            opens_paper = block.label == "title" or block.text.lstrip().startswith(("<det", "<sum"))
            self._is_under_abstract = not opens_paper and bool(block.label or _is_bare_link(block) or block.is_markup)
            belongs_to_it = _is_bare_link(block) or block.is_markup or block.label == "authors"
            self._add(block, stands_apart=not belongs_to_it)
        else:
            is_unlabelled_byline = block.is_byline and not block.label
            self._add(block, stands_apart=is_unlabelled_byline or (_is_bare_link(block) and not self._ends_in_link()))

    def leave_out(self, block: Block, next_abstract: str) -> None:
        """If it may be a paper, the lines above it are its own, unless one of them is the next abstract's title."""
        if _may_be_paper(block) and block.label != "short":
            head = takewhile(lambda each: not each.is_prose, reversed(self._passages[-1][-MAX_HEAD_BLOCKS:]))
            if not any(wording.share_within(each.words, next_abstract) >= _CLEAR_TITLE_SHARE for each in head):
                self._passages.append([])
        elif self._is_under_abstract and block.text.lstrip().startswith(("#", "**")):  # it opens another paper
            self._passages.append([])
            self._is_under_abstract = False
        self._left_out = block

    def has_left_out_owner_of(self, link: Block) -> bool:
        """A note that ends in a colon only leads to its link."""
        above = self._left_out
        if not above or above.text.endswith(":") or not _is_bare_link(link):
            return False
        is_note = above.is_prose or not self.is_in_head
        return (link.is_attached and is_note) or _may_be_paper(above)

    def texts(self) -> list[str]:
        return [
            "".join(("\n" if block.is_attached else "\n\n") + block.text for block in blocks).strip("\n")
            for blocks in self._passages
            if blocks
        ]

    def _add(self, block: Block, stands_apart: bool) -> None:
        is_attached = block.is_attached and not stands_apart and (not self._left_out or self._left_out.is_attached)
        self._passages[-1].append(replace(block, is_attached=is_attached))
        self._left_out = None

    def _ends_in_link(self) -> bool:
        return bool(self._passages[-1]) and _is_bare_link(self._passages[-1][-1])


def _is_bare_link(block: Block) -> bool:
    return bool(links.ADDRESS.match(block.text.lstrip(" <(")))


def _may_be_paper(block: Block) -> bool:
    return size(block.words) > _LONG_WORDS or wording.signs_in(block.text).may_be_abstract

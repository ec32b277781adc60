"""Put the blocks that stay together again, so that no gap gives a paper another's text, title or link."""

from dataclasses import replace

from paperdigest.readers.mail import links, wording
from paperdigest.readers.mail.blocks import Block
from paperdigest.readers.text_pieces import size

_LONG_WORDS = 50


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

    def add_line(self, block: Block) -> None:
        """A blank line keeps it from being read as more of the abstract or the title above it."""
        if self._is_under_abstract:
            self._is_under_abstract = bool(block.label) or block.is_link_line or block.text.lstrip()[0] in "|<"
            self._add(block, stands_apart=not self._is_under_abstract)
        else:
            self._add(block, stands_apart=_is_bare_link(block) and not self._ends_in_link())

    def leave_out(self, block: Block) -> None:
        if _may_be_paper(block):  # any title above it is its own
            self._passages.append([])
        self._left_out = block

    def has_left_out_owner_of(self, link: Block) -> bool:
        """A note that ends in a colon only leads to its link."""
        above = self._left_out
        if not above or not above.is_prose or above.text.endswith(":") or not _is_bare_link(link):
            return False
        return link.is_attached or _may_be_paper(above)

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

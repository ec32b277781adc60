"""A digest as the fold over its issues leaves it: light enough to hold whole, with each paper's text a call away."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from paperdigest.model import Dump, Entry, Genre, Interest, Source, WrittenCard

OTHER = "Other papers"


class Chip(NamedTuple):
    name: str
    kind: str
    path: str  # "" for a tag without a page

    def __reduce__(self) -> tuple[Callable[..., "Chip"], tuple[str, ...]]:
        """Every issue in the cache has its own copy, and they come back as one."""
        return _the_chip, tuple(self)


@cache
def _the_chip(name: str, kind: str, path: str) -> Chip:
    return Chip(name, kind, path)


class Claim(NamedTuple):
    """A paper's own sentence that names a dataset."""

    dataset: str  # its key
    markdown: str
    has_figure: bool


class Listing(NamedTuple):
    """What a paper's own issue settled for good."""

    id: str
    issue: str
    group: str
    topic: Chip
    tags: tuple[Chip, ...]
    named: tuple[Chip, ...]
    listed_in: tuple[Chip, ...]
    related: tuple[str, ...]
    interest: Interest | None
    genre: Genre
    story: str
    is_revision: bool
    reason: str  # why it is a pick, if it is one
    stamp: str = ""


class Brief(NamedTuple):
    """What lists show of a paper. A later record replaces it, and that is the one way in which the past changes."""

    title: str
    is_derived: bool
    summary: str
    summary_markdown: str
    note: str
    pick: bool | None
    authors: tuple[str, ...]  # the first few
    has_code: bool
    size: int  # of its card, in bytes
    queries: tuple[str, ...]  # the names of those that it matches
    claims: tuple[Claim, ...]
    problems: tuple[str, ...]
    is_unwritten: bool
    analysis_key: str
    search_stamp: str
    stamp: str


class Story(NamedTuple):
    name: str
    derived_name: str  # before the publisher's corrections
    tag: Chip
    members: tuple[str, ...]  # the most central first
    earlier: int  # papers of earlier issues under its tag


class Shown(NamedTuple):
    listing: Listing
    brief: Brief
    aliases: tuple[str, ...]
    sources: tuple[Source, ...]
    is_archived: bool


class LeftOut(NamedTuple):
    ids: tuple[str, ...]
    sources: tuple[Source, ...]
    reason: str
    arxiv_id: str


class Tags(NamedTuple):
    """All by a tag's key, but for `keys` and `other_addresses`."""

    keys: dict[str, str]  # by the key of any spelling
    chips: dict[str, Chip]  # each with its address, whether or not it has a page
    listed: dict[str, list[str]]  # ids, oldest first
    with_page: list[str]
    other_addresses: dict[str, str]  # keys, by the path of another spelling


@dataclass(frozen=True)
class Digest:
    """Everything that a site is made from. Dumps and papers are oldest first."""

    dumps: list[Dump]
    papers: dict[str, Shown]
    entry: Callable[[str], Entry]
    left_out: list[LeftOut]
    tags: Tags
    stories: dict[str, list[Story]]  # by issue, the leading ones first
    picks: dict[str, list[str]]  # by issue
    written: dict[str, WrittenCard]
    groups: dict[str, str]  # topic → its group, in the order of topics.yml
    warnings: list[str]
    cautions: list[str]
    archived_dumps: frozenset[str]  # older than the issues that are kept in full
    is_example: bool
    introductions: dict[str, str]  # Markdown, by issue

    def entries(self) -> Iterator[Entry]:
        return map(self.entry, self.papers)

"""A paper as the site and the export show it."""

import json
import pickle
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from paperdigest.analysis import findings
from paperdigest.analysis.language.phrases import key_of
from paperdigest.catalogue import addresses, issues
from paperdigest.catalogue.database import Database
from paperdigest.catalogue.issues import Issue
from paperdigest.model import Analysis, Genre, Interest, Prose, Record, Source, Tag, TagLink, WrittenCard


class Claim(NamedTuple):
    """A paper's own sentence that names a dataset."""

    dataset: str  # its key
    markdown: str
    has_figure: bool


class FullText(NamedTuple):
    """The part of a published paper that no list shows and no question is asked of."""

    record: Record
    text_id: str
    prose: Prose
    analysis: Analysis
    written: WrittenCard
    has_headline_line: bool  # `write` has seen it, though it may have kept the rules' headline
    own_summary: str  # this and the next two are the publisher's
    note: str
    pick: bool | None


@dataclass(frozen=True, eq=False)
class PublishedPaper:
    """The columns that lists show are at hand. The rest is read from the catalogue when it is asked for."""

    _database: Database
    id: str
    issue: Issue  # in which it was first shown
    serial: int  # its place in the order of arrival, by which a returning reader sees what is new
    title: str
    title_is_derived: bool
    summary: str
    summary_markdown: str
    note: str  # the publisher's
    pick: bool | None  # what the publisher said
    pick_reason: str  # if its own issue picked it
    group: str  # of its topic
    section: str  # of its issue
    topic: TagLink
    genre: Genre
    story: str
    interest: Interest | None
    is_revision: bool
    is_archived: bool  # in none of the issues that are kept in full
    is_unwritten: bool  # so that `write` could give it a better headline
    has_code: bool
    card_bytes: int
    published: str
    upvotes: int
    model: str  # the chat model that wrote
    by_model: str  # these of `title`, `summary` and `finding`, between spaces
    _tags: str  # this and the next as JSON
    _named: str

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PublishedPaper) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def path(self) -> str:
        return addresses.paper(self.id)

    @property
    def is_pick(self) -> bool:
        return bool(self.pick_reason)

    @cached_property
    def aliases(self) -> tuple[str, ...]:
        return tuple(json.loads(self._latest("aliases")))

    @cached_property
    def first_authors(self) -> tuple[str, ...]:
        return tuple(json.loads(self._latest("first_authors")))

    @cached_property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(Claim(*claim) for claim in json.loads(self._latest("claims")))

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        rows = self._database.rows("SELECT dump, line FROM appearances WHERE paper = ? ORDER BY rowid", self.id)
        return tuple(Source(*row) for row in rows)

    @cached_property
    def issues(self) -> tuple[Issue, ...]:
        """Those that show it, so not one that left it out before a later record let it in."""
        query = f"""
            SELECT {issues.COLUMNS} FROM issues
            WHERE position IN (SELECT issue FROM appearances WHERE paper = ?) AND position >= ? ORDER BY position
        """
        rows = self._database.rows(query, self.id, self.issue.position)
        return tuple(issues.issue_from_columns(*row) for row in rows)

    @cached_property
    def tags(self) -> tuple[TagLink, ...]:
        return _links(self._tags)

    @cached_property
    def named(self) -> tuple[TagLink, ...]:
        """Datasets and models."""
        return _links(self._named)

    @cached_property
    def listed_in(self) -> tuple[TagLink, ...]:
        """The tags whose pages listed it when its own issue appeared."""
        query = """
            SELECT name, kind, path FROM tagged JOIN tags ON entry = linked_as WHERE paper = ? ORDER BY tagged.rowid
        """
        return tuple(TagLink(*row) for row in self._database.rows(query, self.id))

    @cached_property
    def related(self) -> tuple[str, ...]:
        """Ids, the closest first. Archived papers have no links, to them or from them."""
        query = "SELECT other FROM related WHERE paper = ? AND other NOT IN archived_papers ORDER BY rank"
        return () if self.is_archived else tuple(self._database.column(query, self.id))

    @property
    def vocabulary(self) -> set[str]:
        """Its telling phrases and words, and its tags, which explain why another paper links to it."""
        query = "SELECT vocabulary FROM full_texts WHERE paper = ? ORDER BY step DESC LIMIT 1"
        return {*json.loads(self._database.value(query, self.id)), *(tag.name for tag in self.tags + self.named)}

    @cached_property
    def full_text(self) -> FullText:
        query = "SELECT pickled FROM full_texts WHERE paper = ? ORDER BY step DESC LIMIT 1"
        full_text: FullText = pickle.loads(self._database.value(query, self.id))
        return full_text

    @property
    def record(self) -> Record:
        return self.full_text.record

    @property
    def text_id(self) -> str:
        return self.full_text.text_id

    @property
    def prose(self) -> Prose:
        return self.full_text.prose

    @property
    def written(self) -> WrittenCard:
        return self.full_text.written

    @property
    def own_summary(self) -> str:
        return self.full_text.own_summary

    @cached_property
    def analysis(self) -> Analysis:
        """That of its latest text, but with the topic, tags and genre that its own issue settled."""
        tags, named = tuple(map(_as_tag, self.tags)), tuple(map(_as_tag, self.named))
        return replace(self.full_text.analysis, topic=self.topic.name, tags=tags, named=named, genre=self.genre)

    @property
    def result(self) -> str:
        span = self.full_text.analysis.result
        return self.written.found or (self.prose.text[slice(*span)] if span else "")

    @property
    def finding(self) -> str:
        """Its result, without words that only announce it."""
        return self.written.found or findings.without_announcement(self.result)

    @property
    def code_url(self) -> str:
        return self.full_text.analysis.code_url

    def _latest(self, column: str) -> str:
        return str(self._database.value(f"SELECT {column} FROM latest_texts WHERE paper = ?", self.id))


def _links(column: str) -> tuple[TagLink, ...]:
    return tuple(TagLink(*link) for link in json.loads(column))


def _as_tag(link: TagLink) -> Tag:
    return Tag(key_of(link.name), link.name, link.kind)  # type: ignore[arg-type]

"""Each paper's tokens for search. They are kept, since a paper moves to a larger part of the index three times."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from paperdigest.catalogue.database import Database

_LATEST = "documents.paper = papers.id AND documents.step = (SELECT max(step) FROM documents WHERE paper = papers.id)"


class Document(NamedTuple):
    id: str
    title: str
    line: str  # of tokens
    labels: str  # more tokens, for filters and for names that come first


class IndexEntry(NamedTuple):
    id: str
    title: str
    issue: str
    since: str  # the key of the last step that changed its document


class Documents:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, documents: Iterable[Document]) -> None:
        """A mere repeat adds no row, and so leaves the search index as it is."""
        rows = (
            {"paper": each.id, "title": each.title, "line": each.line, "labels": each.labels}
            for each in documents
            if each != self._latest(each.id)
        )
        self.database.insert("documents", rows)

    def each(self, ids: Sequence[str]) -> Iterator[Document]:
        return filter(None, map(self._latest, ids))

    def index_entries(self) -> list[IndexEntry]:
        """Of the papers that are not archived."""
        query = f"""
            SELECT id, title, issues.name, steps.key FROM papers CROSS JOIN documents ON {_LATEST}
            CROSS JOIN issues ON issues.position = papers.issue CROSS JOIN steps ON steps.step = documents.step
            WHERE id NOT IN archived_papers ORDER BY papers.position
        """
        return [IndexEntry(*row) for row in self.database.rows(query)]

    def _latest(self, id: str) -> Document | None:
        query = "SELECT paper, title, line, labels FROM documents WHERE paper = ? ORDER BY step DESC LIMIT 1"
        rows = self.database.rows(query, id)
        return Document(*rows[0]) if rows else None

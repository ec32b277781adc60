"""Tags, their spellings, and which papers have each."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from paperdigest.analysis.similarity.related import REACH
from paperdigest.analysis.tagging import synonyms
from paperdigest.catalogue.database import Database
from paperdigest.model import Tag, TagLink

MIN_PAPERS = 2  # for a page
_ALL_ISSUES = range(2**62)
_SIZE = "(SELECT count(*) FROM tagged WHERE tagged.tag = tags.key)"


class KnownTag(NamedTuple):
    """A tag has its address from the start, whether or not it has a page."""

    entry: int
    key: str
    name: str
    kind: str
    path: str

    @property
    def link(self) -> TagLink:
        return TagLink(self.name, self.kind, self.path)

    def link_with(self, papers: int) -> TagLink:
        """Without its path, if so many papers earn it no page."""
        return self.link if self.earns_page(papers) else TagLink(self.name, self.kind, "")

    def earns_page(self, papers: int) -> bool:
        if self.kind == "topic":
            return papers > 0
        return papers >= MIN_PAPERS and not synonyms.is_vague(self.key)


class Tagging(NamedTuple):
    tag: str
    paper: str
    issue: int  # the paper's
    linked_as: int | None


_COLUMNS = ", ".join(f"tags.{name}" for name in KnownTag._fields)


class Tags:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, tag: Tag, path: str) -> KnownTag:
        self.database.insert("tags", [{"key": tag.key, "name": tag.name, "kind": tag.kind, "path": path}])
        self.add_spelling(tag.key, tag.key)
        return KnownTag(self.database.value("SELECT max(entry) FROM tags"), *tag, path)

    def add_spelling(self, spelling: str, key: str) -> None:
        self.database.insert("spellings", [{"spelling": spelling, "tag": key}])

    def add_other_address(self, path: str, key: str) -> None:
        self.database.insert("other_addresses", [{"path": path, "tag": key}])

    def add_papers(self, taggings: Iterable[Tagging]) -> None:
        self.database.insert("tagged", (each._asdict() for each in taggings))

    def add_mentions(self, keys_by_paper: dict[str, str]) -> None:
        self.database.insert("mentions", ({"paper": id, "keys": keys} for id, keys in keys_by_paper.items()))

    def papers_tagged(self, key: str, issues: range = _ALL_ISSUES) -> list[str]:
        """The one answer to "who is on this?", for the issues at those positions. Archived papers are left out."""
        query = """
            SELECT paper FROM tagged WHERE tag = ? AND issue >= ? AND issue < ? AND paper NOT IN archived_papers
            ORDER BY rowid
        """
        return self.database.column(query, key, issues.start, issues.stop)

    def with_key(self, key: str) -> KnownTag | None:
        rows = self.database.rows(f"SELECT {_COLUMNS} FROM latest_tags AS tags WHERE key = ?", key)
        return KnownTag(*rows[0]) if rows else None

    def with_spelling(self, spelling: str) -> KnownTag | None:
        return self.spelled([spelling]).get(spelling)

    def entered_in_this_step(self) -> list[KnownTag]:
        rows = self.database.rows(f"SELECT {_COLUMNS} FROM tags WHERE step = ?", self.database.step)
        return [KnownTag(*row) for row in rows]

    def spelled(self, spellings: Iterable[str]) -> dict[str, KnownTag]:
        """The tag of each of these keys that is a tag's own, or that of one of its other spellings."""
        query = f"""
            SELECT spelling, {_COLUMNS} FROM json_each(?) CROSS JOIN spellings ON spelling = value
            CROSS JOIN latest_tags AS tags ON tags.key = tag ORDER BY spellings.rowid
        """
        return {spelling: KnownTag(*tag) for spelling, *tag in self.database.rows(query, list(spellings))}

    def sizes(self, keys: Iterable[str]) -> dict[str, int]:
        """With the archived papers."""
        query = "SELECT value, (SELECT count(*) FROM tagged WHERE tag = value) FROM json_each(?)"
        return dict(self.database.rows(query, list(keys)))

    def shared(self) -> dict[KnownTag, int]:
        """Topics, and the tags that several papers have, in the order in which they arose. Each has its size."""
        query = f"""
            SELECT {_COLUMNS}, {_SIZE} AS size FROM latest_tags AS tags WHERE kind = 'topic' OR size >= ?
            ORDER BY (SELECT min(entry) FROM tags AS own WHERE own.key = tags.key)
        """
        return {KnownTag(*tag): size for *tag, size in self.database.rows(query, MIN_PAPERS)}

    def is_taken(self, path: str) -> bool:
        return bool(self.database.rows("SELECT entry FROM tags WHERE path = ?", path))

    def other_addresses(self) -> dict[str, str]:
        """Keys, by the path that another spelling would have."""
        return dict(self.database.rows("SELECT path, tag FROM other_addresses ORDER BY rowid"))

    def linked_by(self, ids: list[str]) -> Counter[TagLink]:
        """How many of these papers have each tag in `listed_in`."""
        query = """
            SELECT name, kind, tags.path, count(*) FROM json_each(?) CROSS JOIN tagged ON paper = value
            CROSS JOIN tags ON entry = linked_as GROUP BY entry ORDER BY min(tagged.rowid)
        """
        return Counter({TagLink(*link): count for *link, count in self.database.rows(query, ids)})

    def papers_linking(self, link: TagLink, ids: list[str]) -> list[str]:
        """Those of these papers that have the tag in `listed_in`."""
        query = """
            SELECT paper FROM json_each(?) AS wanted CROSS JOIN tagged ON paper = value
            WHERE linked_as IN (SELECT entry FROM tags WHERE path = ?) ORDER BY wanted.key
        """
        return self.database.column(query, ids, link.path)

    def recent_mentions(self, keys: set[str]) -> list[Tagging]:
        """Of these phrases, by the papers of the steps that a new paper is compared with."""
        query = """
            SELECT paper, issue, keys FROM mentions CROSS JOIN papers ON id = paper
            WHERE mentions.step >= coalesce((SELECT step FROM mentions ORDER BY step DESC LIMIT 1 OFFSET ?), 0)
            ORDER BY mentions.step, mentions.rowid
        """
        rows = self.database.rows(query, REACH - 1) if keys else []
        return [
            Tagging(key, paper, issue, None)
            for paper, issue, mentioned in rows
            for key in sorted(keys.intersection(mentioned.split()))
        ]

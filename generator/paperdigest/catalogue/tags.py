"""Tags, their spellings, and which papers have each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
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
    is_dwelt_on: bool  # by the paper's title or text
    is_shown: bool  # as its topic, or among its tags


class Support(NamedTuple):
    papers: int
    dwelling: int
    showing: int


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

    def spellings_of_this_step(self) -> list[str]:
        return self.database.column("SELECT spelling FROM spellings WHERE step = ?", self.database.step)

    def spelled(self, spellings: Iterable[str]) -> dict[str, KnownTag]:
        """The tag of each of these keys that is a tag's own, or that of one of its other spellings."""
        query = f"""
            SELECT spelling, {_COLUMNS} FROM json_each(?) CROSS JOIN spellings ON spelling = value
            CROSS JOIN latest_tags AS tags ON tags.key = tag ORDER BY spellings.rowid
        """
        return {spelling: KnownTag(*tag) for spelling, *tag in self.database.rows(query, list(spellings))}

    def keys_of(self, ids: Iterable[str]) -> dict[str, set[str]]:
        """The tags of each of these papers."""
        found = defaultdict(set)
        for id, key in self.database.rows(
            "SELECT paper, tag FROM json_each(?) CROSS JOIN tagged ON paper = value", list(ids)
        ):
            found[id].add(key)
        return dict(found)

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

    def of_issues(self, issues: range, least: int) -> dict[KnownTag, Support]:
        """The tags that at least so many papers of those issues have, as they stood at the last of those issues."""
        query = f"""
            WITH last (step) AS (SELECT max(step) FROM issues WHERE position < ?2),
            counted AS (
                SELECT tag, count(*) AS papers, sum(is_dwelt_on) AS dwelling, sum(is_shown) AS showing
                FROM papers CROSS JOIN tagged ON paper = id
                WHERE papers.issue >= ?1 AND papers.issue < ?2 AND tagged.step <= (SELECT step FROM last)
                GROUP BY tag HAVING count(*) >= ?3
            )
            SELECT {_COLUMNS}, papers, dwelling, showing FROM counted CROSS JOIN tags
            ON entry = (SELECT max(entry) FROM tags AS own WHERE key = tag AND step <= (SELECT step FROM last))
            ORDER BY tag
        """
        rows = self.database.rows(query, issues.start, issues.stop, least)
        return {KnownTag(*tag): Support(papers, dwelling, showing) for *tag, papers, dwelling, showing in rows}

    def links_within(self, key: str, ids: list[str]) -> tuple[int, int]:
        """Of these papers' related links: how many lead to a paper with the tag, and how many there are."""
        query = """
            SELECT coalesce(sum(EXISTS (SELECT * FROM tagged WHERE tagged.paper = other AND tag = ?)), 0), count(*)
            FROM json_each(?) CROSS JOIN related ON related.paper = value
        """
        ((within, links),) = self.database.rows(query, key, ids)
        return within, links

    def evidence(self, key: str, ids: list[str]) -> dict[str, int]:
        """From 0 to 6, how clearly each of these papers is on the tag: by its words, its tags and its related links."""
        query = """
            SELECT paper, 2 * is_dwelt_on + is_shown + min(3, (
                SELECT count(*) FROM related CROSS JOIN tagged AS others ON others.paper = other AND others.tag = ?1
                WHERE related.paper = tagged.paper
            ))
            FROM json_each(?2) CROSS JOIN tagged ON paper = value AND tag = ?1
        """
        return dict(self.database.rows(query, key, ids))

    def recent_mentions(self, tag_of: Mapping[str, str]) -> list[Tagging]:
        """Of these spellings, by the papers of the steps that a new paper is compared with."""
        query = """
            SELECT paper, issue, keys FROM mentions CROSS JOIN papers ON id = paper
            WHERE mentions.step >= coalesce((SELECT step FROM mentions ORDER BY step DESC LIMIT 1 OFFSET ?), 0)
            ORDER BY mentions.step, mentions.rowid
        """
        rows = self.database.rows(query, REACH - 1) if tag_of else []
        return [
            Tagging(key, paper, issue, linked_as=None, is_dwelt_on=True, is_shown=False)
            for paper, issue, mentioned in rows
            for key in sorted({tag_of[spelling] for spelling in tag_of.keys() & mentioned.split()})
        ]

"""Related links, and the vectors by which new papers find them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from paperdigest.analysis.similarity import related
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.catalogue.database import Database
from paperdigest.model import TagLink


class LaterLink(NamedTuple):
    paper: str
    later: str  # the paper of a later issue that links to it
    rank: int  # on that paper's page


class Related:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, links: Mapping[str, Sequence[str]], vectors: Chunk) -> None:
        """For the new papers, in one order."""
        rows = (
            {"paper": id, "other": other, "rank": rank}
            for id, others in links.items()
            for rank, other in enumerate(others)
        )
        self.database.insert("related", rows)
        names = ("paper", "terms", "keywords", "fitted", "general", "semantic")
        self.database.insert("vectors", (dict(zip(names, row, strict=True)) for row in zip_longest(links, *vectors)))

    def recent_vectors(self) -> tuple[list[str], Chunk]:
        """The ids and vectors of the papers that a new one is compared with."""
        query = "SELECT paper, terms, keywords, fitted, general, semantic FROM vectors ORDER BY rowid DESC LIMIT ?"
        rows = self.database.rows(query, related.REACH)[::-1]
        if not rows:
            return [], related.chunk_of([])
        ids, terms, keywords, fitted, general, semantic = zip(*rows, strict=True)
        return list(ids), Chunk(terms, keywords, fitted, general, semantic if any(semantic) else ())

    def leading_links_to(self, ids: list[str]) -> list[int]:
        """For each, how many papers have it among their first related ones."""
        query = "SELECT (SELECT count(*) FROM related WHERE other = value AND rank < ?) FROM json_each(?) ORDER BY key"
        return self.database.column(query, related.LEADING, ids)

    def to_changed_papers(self) -> dict[str, list[str]]:
        """The links to papers that appeared again or are archived, by the paper that links, if that is not archived.

        Any other paper is still as it was when the link was made.
        """
        query = """
            SELECT paper, other FROM related
            WHERE other IN (SELECT paper FROM appearances WHERE NOT is_first UNION SELECT paper FROM archived_papers)
                AND paper NOT IN archived_papers
            ORDER BY rowid
        """
        links = defaultdict(list)
        for paper, other in self.database.rows(query):
            links[paper].append(other)
        return dict(links)

    def topics_linked_from(self, ids: list[str]) -> dict[TagLink, int]:
        """How many of these papers' links lead to each, archived or not. The topic that is reached first is first."""
        query = """
            SELECT topic, topic_path, count(*) FROM json_each(?) AS wanted
            CROSS JOIN related ON paper = value CROSS JOIN papers ON papers.id = other
            WHERE topic != '' GROUP BY topic, topic_path ORDER BY min(wanted.key * ? + rank)
        """
        rows = self.database.rows(query, ids, related.MAX_RELATED)
        return {TagLink(name, "topic", path): links for name, path, links in rows}

    def last_step_linking_to(self, ids: list[str]) -> str:
        """Its key, or nothing if no paper links to any of these."""
        query = """
            SELECT steps.key FROM related JOIN steps USING (step)
            WHERE related.rowid = (SELECT max(link.rowid) FROM json_each(?) CROSS JOIN related AS link ON other = value)
        """
        return self.database.value(query, ids) or ""

    def later_links_to(self, ids: list[str]) -> list[LaterLink]:
        """From papers that are not archived, the oldest first."""
        query = """
            SELECT other, paper, (
                SELECT count(*) FROM related AS closer
                WHERE closer.paper = related.paper AND closer.rank < related.rank AND other NOT IN archived_papers
            )
            FROM json_each(?) CROSS JOIN papers ON papers.id = value CROSS JOIN related ON other = papers.id
            WHERE related.step > papers.step AND paper NOT IN archived_papers ORDER BY related.rowid
        """
        return [LaterLink(*row) for row in self.database.rows(query, ids)]

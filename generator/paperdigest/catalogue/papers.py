"""The papers that are shown."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from paperdigest.catalogue import issues
from paperdigest.catalogue.database import Database
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.model import Genre, Interest, TagLink
from paperdigest.runtime.batches import cut

_AT_ONCE = 200
_WANTED = "json_each(?) AS wanted CROSS JOIN papers ON papers.id = wanted.value"  # CROSS keeps the order of the search
_WITH_TEXT = "CROSS JOIN latest_texts AS texts ON texts.paper = papers.id"
_COLUMNS = {
    "id": "papers.id",
    **{name: name for name in "serial title summary summary_markdown note genre story card_bytes".split()},
    **{name: name for name in "topic topic_path interest pick published upvotes model by_model".split()},
    "group": "topic_group",
    "section": "coalesce((SELECT name FROM sections WHERE paper = papers.id), topic_group)",
    "_tags": "tags",
    "_named": "named",
    "pick_reason": "coalesce((SELECT reason FROM picks WHERE issue = papers.issue AND paper = papers.id), '')",
}
_FLAGS = {
    **{name: name for name in "title_is_derived is_revision is_unwritten has_code".split()},
    "is_archived": "papers.id IN archived_papers",
}


class Papers:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(
        self,
        id: str,
        *,
        issue: issues.Issue,
        group: str,
        topic: TagLink,
        tags: list[TagLink],
        named: list[TagLink],
        genre: Genre,
        story: str,
        interest: Interest | None,
        is_revision: bool,
    ) -> None:
        row = {
            "id": id,
            "issue": issue.position,
            "topic_group": group,
            "topic": topic.name,
            "topic_path": topic.path,
            "tags": json.dumps(tags),
            "named": json.dumps(named),
            "genre": genre,
            "story": story,
            "interest": json.dumps(interest) if interest else None,
            "is_revision": is_revision,
        }
        self.database.insert("papers", [row])

    def add_sections(self, names: Mapping[str, str]) -> None:
        self.database.insert("sections", ({"paper": id, "name": name} for id, name in names.items()))

    def get(self, ids: Iterable[str]) -> list[PublishedPaper]:
        """In the order given, and without any that is not shown."""
        query = f"""
            SELECT {", ".join(_COLUMNS.values())}, {", ".join(_FLAGS.values())}, {issues.COLUMNS}
            FROM {_WANTED} {_WITH_TEXT} CROSS JOIN issues ON issues.position = papers.issue ORDER BY wanted.key
        """
        return [self._from_row(row) for row in self.database.rows(query, list(ids))]

    def each(self, ids: Sequence[str]) -> Iterator[PublishedPaper]:
        """Like `get`, for more papers than are to be held at once."""
        for some in cut(ids, _AT_ONCE):
            yield from self.get(some)

    def all(self) -> list[str]:
        return self.database.column("SELECT id FROM papers ORDER BY position")

    def count_in(self, issues: range) -> int:
        """Those that were first shown in the issues at these positions."""
        query = "SELECT count(*) FROM papers WHERE issue >= ? AND issue < ?"
        return int(self.database.value(query, issues.start, issues.stop))

    def genres(self) -> list[str]:
        return self.database.column("SELECT DISTINCT genre FROM papers WHERE id NOT IN archived_papers ORDER BY genre")

    def interests_met(self, least: float) -> list[str]:
        """The names of those that some paper is closest to, with at least this score."""
        query = "SELECT DISTINCT json_extract(interest, '$[1]') FROM papers WHERE json_extract(interest, '$[0]') >= ?"
        return self.database.column(query, least)

    def untitled(self) -> list[str]:
        return self._where("title_is_derived")

    def unwritten(self) -> list[str]:
        return self._where("is_unwritten")

    def count_unwritten_and_untitled(self) -> tuple[int, int]:
        ((unwritten, untitled),) = self.database.rows(
            "SELECT total(is_unwritten), total(title_is_derived) FROM latest_texts"
        )
        return int(unwritten), int(untitled)

    def with_code(self, ids: list[str]) -> list[str]:
        return self.database.column(f"SELECT papers.id FROM {_WANTED} {_WITH_TEXT} WHERE has_code", ids)

    def earliest_date(self, ids: list[str]) -> str:
        """Of publication, or nothing if no dump gives one."""
        query = f"SELECT min(published) FROM {_WANTED} {_WITH_TEXT} WHERE published != ''"
        return self.database.value(query, ids) or ""

    def any_has_code(self) -> bool:
        return bool(self.database.rows("SELECT paper FROM latest_texts WHERE has_code LIMIT 1"))

    def with_note(self, ids: list[str]) -> list[str]:
        return self.database.column(f"SELECT papers.id FROM {_WANTED} {_WITH_TEXT} WHERE note != ''", ids)

    def with_derived_title(self, ids: list[str]) -> list[str]:
        return self.database.column(f"SELECT papers.id FROM {_WANTED} {_WITH_TEXT} WHERE title_is_derived", ids)

    def matching(self, query_name: str) -> list[str]:
        """Without the archived."""
        query = """
            SELECT paper FROM matches CROSS JOIN latest_texts USING (paper, step) CROSS JOIN papers ON id = paper
            WHERE query = ? AND paper NOT IN archived_papers ORDER BY position
        """
        return self.database.column(query, query_name)

    def topics_of(self, ids: list[str]) -> list[TagLink]:
        """Of those that have one."""
        query = f"SELECT topic, topic_path FROM {_WANTED} WHERE topic != '' ORDER BY wanted.key"
        return [TagLink(name, "topic", path) for name, path in self.database.rows(query, ids)]

    def newest_dated(self, ids: list[str], count: int) -> dict[str, int]:
        """Each with its issue's position: the latest first, and there its picks. Undated issues' are left out."""
        query = f"""
            SELECT papers.id, issue FROM {_WANTED} CROSS JOIN issues ON issues.position = issue WHERE date IS NOT NULL
            ORDER BY papers.issue DESC,
                EXISTS (SELECT * FROM picks WHERE issue = papers.issue AND paper = papers.id) DESC,
                papers.position DESC
            LIMIT ?
        """
        return dict(self.database.rows(query, ids, count))

    def serials(self) -> dict[str, int]:
        """Of those that are not archived."""
        return dict(self.database.rows("SELECT paper, serial FROM latest_texts WHERE paper NOT IN archived_papers"))

    def owners_of_aliases(self) -> dict[str, str]:
        query = "SELECT value, paper FROM latest_texts, json_each(aliases) WHERE aliases != '[]'"
        return dict(self.database.rows(query))

    def versions(self) -> dict[str, str]:
        """For each paper, shown or left out, a text that changes whenever anything that is known of it may have."""
        keys = dict(self.database.rows("SELECT step, key FROM steps"))
        appearances = self.database.rows("SELECT paper, step FROM appearances ORDER BY rowid")
        versions = {id: keys[step] for id, step in appearances}  # the last counts
        for id in self.database.column("SELECT paper FROM archived_papers"):
            versions[id] += " archived"
        return versions

    def _where(self, condition: str) -> list[str]:
        return self.database.column(f"SELECT id FROM papers {_WITH_TEXT} WHERE {condition} ORDER BY position")

    def _from_row(self, row: Sequence[Any]) -> PublishedPaper:
        values = iter(row)
        fields: dict[str, Any] = {name: next(values) for name in _COLUMNS}
        fields |= {name: bool(next(values)) for name in _FLAGS}
        fields["issue"] = issues.issue_from_columns(*values)
        fields["topic"] = TagLink(fields["topic"], "topic", fields.pop("topic_path"))
        fields["interest"] = Interest(*json.loads(fields["interest"])) if fields["interest"] else None
        fields["pick"] = None if fields["pick"] is None else bool(fields["pick"])
        return PublishedPaper(self.database, **fields)

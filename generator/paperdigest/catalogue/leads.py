"""The subjects that an issue or a week opens with. A lead's papers are its tag's: `tags.papers_tagged`."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from paperdigest.catalogue.database import Database
from paperdigest.catalogue.issues import Issue
from paperdigest.model import TagLink

Period = Literal["issue", "week"]


class Lead(NamedTuple):
    key: str  # of its tag
    name: str
    tag: TagLink
    earlier: int  # papers of earlier issues under its tag
    comparison: str  # with the usual, in words, where there is a past
    examples: list[str]  # two papers that differ
    stories: list[str]  # the names of those that lie within it


class Leads:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, issue: Issue, period: Period, leads: Iterable[Lead]) -> None:
        """A week's are those of its issues up to this one."""
        rows = (
            lead._asdict()
            | {"tag": json.dumps(lead.tag), "examples": json.dumps(lead.examples), "stories": json.dumps(lead.stories)}
            | {"issue": issue.position, "period": period}
            for lead in leads
        )
        self.database.insert("leads", rows)

    def of(self, issue: Issue, period: Period = "issue") -> list[Lead]:
        query = f"SELECT {', '.join(Lead._fields)} FROM leads WHERE issue = ? AND period = ? ORDER BY rowid"
        return [
            Lead(key, name, TagLink(*json.loads(tag)), earlier, comparison, json.loads(examples), json.loads(stories))
            for key, name, tag, earlier, comparison, examples, stories in self.database.rows(
                query, issue.position, period
            )
        ]

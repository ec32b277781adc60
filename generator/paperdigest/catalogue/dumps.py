"""Dumps, and what became of each of their records."""

import datetime
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import NamedTuple

from paperdigest.catalogue.database import Database
from paperdigest.catalogue.issues import Issue
from paperdigest.model import Dump, Notice, Paper, Source

_OUTCOME = "CASE WHEN papers.id IS NULL THEN 'left out' WHEN is_first THEN 'new' ELSE 'repeat' END"


class Appearance(NamedTuple):
    paper: str
    line: int | None
    outcome: str


class LeftOut(NamedTuple):
    ids: list[str]  # its own first
    reason: str
    arxiv_id: str


class Problem(NamedTuple):
    """Markup that could not be shown as meant, at the first place where its paper appeared."""

    source: Source
    text: str


class Dumps:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, dumps: Iterable[Dump]) -> None:
        rows = (
            {
                "name": dump.name,
                "issue": dump.issue,
                "format": dump.format,
                "date": dump.date.isoformat() if dump.date else None,
                "date_source": dump.date_source,
                "size": dump.size,
                "notices": json.dumps(list(map(astuple, dump.notices))),
            }
            for dump in dumps
        )
        self.database.insert("dumps", rows)

    def add_appearances(self, papers: Iterable[Paper], issue_of_dump: Mapping[str, Issue]) -> None:
        """Only in those dumps."""
        rows = (
            {"paper": paper.id, "issue": issue_of_dump[dump].position, "dump": dump, "line": line, "is_first": n == 0}
            | {"is_new_version": dump in paper.revised_in}
            for paper in papers
            for n, (dump, line) in enumerate(paper.sources)
            if dump in issue_of_dump
        )
        self.database.insert("appearances", rows)

    def leave_out(self, paper: Paper, reason: str) -> None:
        row = {
            "paper": paper.id,
            "aliases": json.dumps(paper.aliases),
            "reason": reason,
            "arxiv_id": paper.record.arxiv_id,
        }
        self.database.insert("left_out", [row])

    def all(self) -> list[Dump]:
        """Without their records."""
        dumps = []
        query = "SELECT name, format, notices, date, date_source, size FROM dumps ORDER BY rowid"
        for name, format, notices, date, date_source, size in self.database.rows(query):
            told = tuple(Notice(*notice) for notice in json.loads(notices))
            day = datetime.date.fromisoformat(date) if date else None
            dumps.append(Dump(name, format, (), told, day, date_source, size))
        return dumps

    def names_in(self, issue: Issue) -> list[str]:
        """Of those that hold a paper."""
        return self.database.column("SELECT name FROM dumps WHERE issue = ? AND size ORDER BY rowid", issue.name)

    def appearances(self, dump: str) -> list[Appearance]:
        query = f"""
            SELECT paper, line, {_OUTCOME} FROM appearances LEFT JOIN papers ON papers.id = paper
            WHERE dump = ? ORDER BY papers.position, appearances.rowid
        """
        return [Appearance(*row) for row in self.database.rows(query, dump)]

    def outcomes(self, dump: str) -> Counter[str]:
        query = f"""
            SELECT {_OUTCOME} AS outcome, count(*) FROM appearances LEFT JOIN papers ON papers.id = paper
            WHERE dump = ? GROUP BY outcome
        """
        return Counter(dict(self.database.rows(query, dump)))

    def left_out(self) -> dict[str, LeftOut]:
        """By id. A later record may have let a paper in after all, and then it is not here."""
        query = """
            SELECT paper, aliases, reason, arxiv_id FROM left_out
            WHERE paper NOT IN (SELECT id FROM papers) ORDER BY rowid
        """
        return {
            id: LeftOut([id, *json.loads(aliases)], reason, arxiv_id)
            for id, aliases, reason, arxiv_id in self.database.rows(query)
        }

    def problems(self) -> list[Problem]:
        query = """
            SELECT dump, line, problem FROM problems
            CROSS JOIN latest_texts USING (paper, step)
            CROSS JOIN appearances ON appearances.paper = problems.paper AND is_first
            CROSS JOIN papers ON papers.id = problems.paper
            ORDER BY papers.position, problems.rowid
        """
        return [Problem(Source(dump, line), text) for dump, line, text in self.database.rows(query)]

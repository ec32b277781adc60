"""A receipt for each dump: what became of every block."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.catalogue.dumps import Appearance, LeftOut
from paperdigest.catalogue.issues import Issue
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.model import Dump
from paperdigest.render.page import ListPage, Page, PageSet, in_order, newest_first
from paperdigest.render.site import Site
from paperdigest.runtime.batches import cut

ROWS_A_PAGE, DUMPS_A_PAGE = 600, 200
_ORDER = ("note", "set aside", "left out", "repeat", "new")


class Row(NamedTuple):
    outcome: str
    line: int | None
    text: str
    path: str = ""
    first_seen: str = ""  # the dump that a repeat was first in


class _Receipt(NamedTuple):
    dump: Dump
    issue: Issue | None
    problems: list[Row]


def page_sets(site: Site) -> Iterator[PageSet]:
    dumps, issues = site.catalogue.dumps, {issue.name: issue for issue in site.catalogue.issues.all()}
    problems = defaultdict(list)
    for source, text in dumps.problems():
        problems[source.dump].append(Row("note", source.line, text))
    receipts = [_Receipt(dump, issues.get(dump.issue), problems[dump.name]) for dump in dumps.all()]
    left_out = dumps.left_out()

    def version_of(receipt: _Receipt) -> object:
        return receipt, site.version_of_issue(receipt.issue) if receipt.issue else ""

    for receipt in receipts:
        yield PageSet(("receipt", version_of(receipt)), partial(_pages, site, receipt, left_out))
    for part in newest_first("dumps/index.md", receipts, DUMPS_A_PAGE):
        yield PageSet((part.path, part.previous, list(map(version_of, part.items))), partial(_index, site, part))


def _pages(site: Site, receipt: _Receipt, left_out: dict[str, LeftOut]) -> Iterator[Page]:
    appearances = site.catalogue.dumps.appearances(receipt.dump.name)
    shown = site.papers(each.paper for each in appearances)
    rows = [*_notices(receipt), *_rows(appearances, shown, left_out)]
    rows.sort(key=lambda row: (_ORDER.index(row.outcome), row.line or 0))
    papers = " ".join([addresses.url(row.path).removeprefix("papers/")[:-1] for row in rows if row.path][-5:])
    totals = _totals(site, receipt)
    for part in in_order(addresses.dump(receipt.dump.name), cut(rows, ROWS_A_PAGE)):
        yield Page(
            part.path,
            "dump.md.j2",
            {"dump": totals, "part": part, "papers": shown},
            papers="" if part.number else papers,
        )


def _index(site: Site, part: ListPage[_Receipt]) -> Iterator[Page]:
    yield Page(part.path, "dumps.md.j2", {"part": part.showing([_totals(site, receipt) for receipt in part.items])})


def _totals(site: Site, receipt: _Receipt) -> dict[str, object]:
    dump = receipt.dump
    outcomes = site.catalogue.dumps.outcomes(dump.name)
    outcomes.update(row.outcome for row in _notices(receipt))
    return {
        "name": dump.name,
        "format": dump.format,
        "date": dump.date,
        "date_source": dump.date_source,
        "issue": receipt.issue,
        "blocks": dump.size + len(dump.set_aside),
        "outcomes": {outcome: outcomes[outcome] for outcome in _ORDER},
    }


def _notices(receipt: _Receipt) -> Iterator[Row]:
    for notice in receipt.dump.notices:
        text = f"{notice.reason}: “{notice.excerpt}”" if notice.excerpt else notice.reason
        yield Row("set aside" if notice.kind == "aside" else "note", notice.line, text)
    yield from receipt.problems


def _rows(appearances: list[Appearance], shown: list[PublishedPaper], left_out: dict[str, LeftOut]) -> Iterator[Row]:
    papers = {paper.id: paper for paper in shown}
    for id, line, outcome in appearances:
        if paper := papers.get(id):
            path = addresses.output(paper.path) if paper.is_archived else paper.path
            yield Row(outcome, line, paper.title, path, paper.sources[0].dump if outcome == "repeat" else "")
        else:
            yield Row(outcome, line, left_out[id].reason)

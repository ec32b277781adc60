"""A receipt for each dump: what became of every block."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.render.page import Page, cut, in_order, newest_first
from paperdigest.render.views import Site

ROWS_A_PAGE, DUMPS_A_PAGE = 600, 200
_ORDER = ("note", "set aside", "left out", "repeat", "new")


class Row(NamedTuple):
    outcome: str
    line: int | None
    text: str
    path: str = ""
    first_seen: str = ""  # the dump that a repeat was first in


def pages(site: Site) -> Iterator[Page]:
    rows = _rows(site)
    issues = {issue.name.name: issue.name for issue in site.issues}
    listed = []
    for dump in site.digest.dumps:
        own = sorted(rows[dump.name], key=lambda row: (_ORDER.index(row.outcome), row.line or 0))
        outcomes = Counter(row.outcome for row in own)
        receipt = {
            "name": dump.name,
            "format": dump.format,
            "date": dump.date,
            "date_source": dump.date_source,
            "issue": issues.get(dump.issue),
            "blocks": len(dump.lines) + len(dump.set_aside),
            "outcomes": {outcome: outcomes[outcome] for outcome in _ORDER},
        }
        listed.append(receipt)
        papers = " ".join([addresses.url(row.path).removeprefix("papers/")[:-1] for row in own if row.path][-5:])
        for part in in_order(addresses.dump(dump.name), cut(own, ROWS_A_PAGE)):
            yield Page(part.path, "dump.md.j2", {"dump": receipt, "part": part}, papers="" if part.number else papers)
    for index in newest_first("dumps/index.md", listed, DUMPS_A_PAGE):
        yield Page(index.path, "dumps.md.j2", {"part": index})


def _rows(site: Site) -> dict[str, list[Row]]:
    rows = defaultdict(list)
    for dump in site.digest.dumps:
        for notice in dump.notices:
            text = f"{notice.reason}: “{notice.excerpt}”" if notice.excerpt else notice.reason
            rows[dump.name].append(Row("set aside" if notice.kind == "aside" else "note", notice.line, text))
    for absent in site.digest.left_out:
        for source in absent.sources:
            rows[source.dump].append(Row("left out", source.line, absent.reason))
    for card in site.cards.values():
        first, *repeats = card.sources
        path = addresses.output(card.path) if card.is_archived else card.path
        rows[first.dump].append(Row("new", first.line, card.title, path))
        rows[first.dump] += [Row("note", first.line, problem) for problem in card.brief.problems]
        for source in repeats:
            rows[source.dump].append(Row("repeat", source.line, card.title, path, first.dump))
    return rows

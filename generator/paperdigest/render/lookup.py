"""The pages that work in the browser, and the data that their scripts load."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from paperdigest.catalogue import addresses
from paperdigest.render import search_index
from paperdigest.render.page import Page
from paperdigest.render.views import Site


def pages(site: Site, index: Sequence[search_index.Part]) -> Iterator[Page]:
    for name in ("search", "similar", "compare", "reading_list", "catch_up"):
        yield Page(f"{name.replace('_', '-')}.md", f"{name}.md.j2", {})
    topics = {chip.name for chip, cards in site.tagged.items() if chip.kind == "topic" and cards}
    issues = [
        {
            "name": issue.name.name,
            "label": issue.name.label,
            "dated": bool(issue.name.date),
            "url": addresses.url(issue.name.path),
            "dumps": [dump.name for dump in issue.dumps],
            "first": min((card.serial for card in issue.new), default=0),
            "last": max((card.serial for card in issue.new), default=0),
        }
        for issue in site.current_issues
    ]
    shown_topics = [[topic, group] for topic, group in site.digest.groups.items() if topic in topics]
    yield Page("data/digest.json", "data.json.j2", {"data": {"issues": issues, "topics": shown_topics}})
    yield Page("data/search/index.json", "data.json.j2", {"data": _contents(site, index)})
    yield Page("data/search/common.txt", "lines.txt.j2", {"text": "\n".join(search_index.common_words())})


def _contents(site: Site, index: Sequence[search_index.Part]) -> dict[str, object]:
    """`issues` are the runs of papers in the order of the index, so the filter by date loads nothing."""
    return {
        "parts": [{"folder": part.folder, "size": len(part.ids)} for part in index],
        "issues": [[name, len(list(run))] for name, run in groupby(card.listing.issue for card in site.current)],
        "functionWords": search_index.function_words(),
    }

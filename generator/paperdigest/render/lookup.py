"""The pages that work in the browser, and the data that their scripts load."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from paperdigest.render import addresses, words
from paperdigest.render.card import Card
from paperdigest.render.page import Page
from paperdigest.render.views import Site

# Pagefind needs about 110 KB of memory and over a millisecond a paper, and cannot add to an index.
# So the index is cut into parts, and a new day makes only the last, small one again.
PAPERS_AN_INDEX, PAPERS_A_STEP = 2500, 500


def pages(site: Site) -> Iterator[Page]:
    for name in ("search", "reading_list", "similar"):
        yield Page(f"{name.replace('_', '-')}.md", f"{name}.md.j2", {})
    yield Page("catch-up.md", "catch_up.md.j2", {})
    yield from words.pages(site.current)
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
    parts = search_parts(site.current)
    data = {
        "issues": issues,
        "topics": [[topic, group] for topic, group in site.digest.groups.items() if topic in topics],
        "indexes": [search_folder(number) for number in range(len(parts))],
        "indexed": [len(part) for part in parts],
        "wordFiles": [words.file_count(len(segment)) for segment in words.segments(site.current)],
    }
    yield Page("data/digest.json", "data.json.j2", {"data": data})


def search_parts(cards: Sequence[Card]) -> list[Sequence[Card]]:
    """The last one is never full, since it also holds the publisher's pages and would have to give them up."""
    sealed = len(cards) - len(cards) % PAPERS_AN_INDEX
    stepped = len(cards) - len(cards) % PAPERS_AN_INDEX % PAPERS_A_STEP
    starts = sorted({*range(0, sealed, PAPERS_AN_INDEX), sealed, stepped}) if cards else []
    return [cards[start:end] for start, end in pairwise([*starts, len(cards)])]


def search_folder(number: int) -> str:
    return f"pagefind/more-{number}/" if number else "pagefind/"

"""The pages that work in the browser, and the data that their scripts load."""

from collections.abc import Iterator, Sequence

from paperdigest.render import addresses
from paperdigest.render.page import Page, cut
from paperdigest.render.views import Card, Site

PAPERS_A_WORD_FILE = 2500
# Pagefind needs about 110 KB of memory and over a millisecond a paper, and cannot add to an index.
# So the index is cut into parts, and a new day makes only the last one again.
PAPERS_AN_INDEX = 2500


def pages(site: Site) -> Iterator[Page]:
    yield Page("search.md", "search.md.j2", {})
    yield Page("reading-list.md", "reading_list.md.j2", {})
    yield Page("similar.md", "similar.md.j2", {})
    current = site.current
    word_files = {f"data/words-{number}.txt": cards for number, cards in enumerate(cut(current, PAPERS_A_WORD_FILE))}
    yield from (Page(path, "words.txt.j2", {"papers": cards}) for path, cards in word_files.items())
    topics = {card.topic.name for card in current}
    issues = [
        {
            "name": issue.name.name,
            "label": issue.name.label,
            "dated": bool(issue.name.date),
            "url": addresses.url(issue.name.path),
            "dumps": [dump.name for dump in issue.dumps],
        }
        for issue in site.current_issues
    ]
    data = {
        "issues": issues,
        "topics": [[topic, group] for topic, group in site.digest.groups.items() if topic in topics],
        "indexes": [search_folder(number) for number in range(len(search_parts(current)))],
        "words": list(word_files),
    }
    yield Page("data/digest.json", "data.json.j2", {"data": data})


def search_parts(cards: Sequence[Card]) -> list[Sequence[Card]]:
    return cut(cards, PAPERS_AN_INDEX)


def search_folder(number: int) -> str:
    return f"pagefind/more-{number}/" if number else "pagefind/"

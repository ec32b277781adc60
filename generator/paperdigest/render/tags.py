"""A page for each tag and topic, and their indexes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.digest import Chip
from paperdigest.render.card import Card, IssueName
from paperdigest.render.page import Page, cut, in_order, newest_first, sample
from paperdigest.render.views import Site

PAPERS_A_PAGE, TAGS_A_PAGE = 50, 2000
MIN_TREND_ISSUES, MAX_TREND_ISSUES, MAX_NEIGHBOURS = 3, 30, 6
_KIND_ORDER = ("topic", "phrase", "dataset", "model")


class Share(NamedTuple):
    issue: IssueName
    papers: int
    percent: float


def pages(site: Site, queries: list[tuple[Chip, int]]) -> Iterator[Page]:
    for tag, cards in site.tagged.items():
        for part in newest_first(tag.path, cards, PAPERS_A_PAGE):
            context: dict[str, object] = {"tag": tag, "part": part, "total": 0 if part.number else len(cards)}
            is_topic_front = tag.kind == "topic" and not part.number
            if is_topic_front:
                context |= {
                    "group": site.digest.groups[tag.name],
                    "neighbours": _neighbours(site, tag),
                    "trend": _trend(site, cards),
                }
            yield Page(
                part.path,
                "topic.md.j2" if is_topic_front else "tag.md.j2",
                context,
                name="" if part.number else tag.name,
                papers=sample(cards) if is_topic_front else "",
            )

    counted = sorted(((tag, len(cards)) for tag, cards in site.tagged.items() if cards), key=_index_order)
    for listed in in_order("tags/index.md", cut(counted, TAGS_A_PAGE)):
        yield Page(listed.path, "tags.md.j2", {"part": listed})
    by_group = defaultdict(list)
    for tag, count in sorted(counted, key=lambda item: -item[1]):
        if tag.kind == "topic":
            by_group[site.digest.groups[tag.name]].append((tag, count))
    groups = [(group, by_group[group]) for group in dict.fromkeys(site.digest.groups.values()) if by_group[group]]
    if queries:
        groups.insert(0, ("Followed by this digest", queries))
    yield Page("topics/index.md", "topics.md.j2", {"groups": groups})


def _index_order(item: tuple[Chip, int]) -> tuple[int, str]:
    return _KIND_ORDER.index(item[0].kind), item[0].name.casefold()


def _neighbours(site: Site, topic: Chip) -> list[Chip]:
    """The topics that this one's related links lead to most, allowing for their size."""
    reached = Counter(site.cards[id].topic for card in site.tagged[topic][-500:] for id in card.listing.related)
    others = [other for other in reached if other.path and other != topic and site.tagged.get(other)]
    return sorted(others, key=lambda other: -reached[other] / len(site.tagged[other]) ** 0.5)[:MAX_NEIGHBOURS]


def _trend(site: Site, cards: list[Card]) -> list[Share]:
    dated = [issue for issue in site.current_issues if issue.name.date and issue.new][-MAX_TREND_ISSUES:]
    counts = Counter([card.listing.issue for card in cards])
    shares = [
        Share(issue.name, counts[issue.name.name], round(100 * counts[issue.name.name] / len(issue.new), 1))
        for issue in dated
    ]
    return shares if len(shares) >= MIN_TREND_ISSUES else []

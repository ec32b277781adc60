"""A page for each tag and topic, and their indexes."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from paperdigest.catalogue.issues import Issue, positions
from paperdigest.catalogue.tags import KnownTag
from paperdigest.model import TagLink
from paperdigest.render import queries
from paperdigest.render.page import (
    PAPERS_A_PAGE,
    ListPage,
    Page,
    PageSet,
    in_order,
    list_of_papers,
    newest_first,
    sample,
    single,
)
from paperdigest.render.site import Site
from paperdigest.runtime.batches import cut

TAGS_A_PAGE = 2000
MIN_TREND_ISSUES, MAX_TREND_ISSUES, MAX_NEIGHBOURS, PAPERS_FOR_NEIGHBOURS = 3, 30, 6, 500
_KIND_ORDER = ("topic", "phrase", "dataset", "model")


class Share(NamedTuple):
    issue: Issue
    papers: int
    percent: float


def page_sets(site: Site) -> Iterator[PageSet]:
    for tag, ids in site.tag_pages.items():
        for part in newest_first(tag.path, ids, PAPERS_A_PAGE):
            if part.number:
                yield list_of_papers(site, part, "tag.md.j2", {"tag": tag.link, "total": 0})
            elif tag.kind == "topic":  # whose trend and neighbours move with every issue
                yield PageSet((part.path, site.version), partial(_topic_front, site, tag, part))
            else:
                yield list_of_papers(site, part, "tag.md.j2", {"tag": tag.link, "total": len(ids)}, tag.name)
    counted = sorted(((tag.link, len(ids)) for tag, ids in site.tag_pages.items() if ids), key=_index_order)
    for listed in in_order("tags/index.md", cut(counted, TAGS_A_PAGE)):
        yield single(Page(listed.path, "tags.md.j2", {"part": listed}))
    yield single(Page("topics/index.md", "topics.md.j2", {"groups": _topics_by_group(site, counted)}))


def _index_order(item: tuple[TagLink, int]) -> tuple[int, str]:
    tag, _ = item
    return _KIND_ORDER.index(tag.kind), tag.name.casefold()


def _topics_by_group(site: Site, counted: list[tuple[TagLink, int]]) -> list[tuple[str, list[tuple[TagLink, int]]]]:
    group_of, by_group = site.catalogue.topics.groups(), defaultdict(list)
    for tag, count in sorted(counted, key=lambda item: -item[1]):
        if tag.kind == "topic":
            by_group[group_of[tag.name]].append((tag, count))
    groups = [(group, by_group[group]) for group in dict.fromkeys(group_of.values()) if by_group[group]]
    if followed := [(query.tag, len(query.papers)) for query in queries.named_queries(site)]:
        groups.insert(0, ("Followed by this digest", followed))
    return groups


def _topic_front(site: Site, topic: KnownTag, part: ListPage[str]) -> Iterator[Page]:
    ids = site.tag_pages[topic]
    context = {
        "tag": topic.link,
        "part": part.showing(site.papers(part.items)),
        "total": len(ids),
        "group": site.catalogue.topics.groups()[topic.name],
        "neighbours": _neighbours(site, topic),
        "trend": _trend(site, topic),
    }
    yield Page(part.path, "topic.md.j2", context, name=topic.name, papers=sample(ids))


def _neighbours(site: Site, topic: KnownTag) -> list[TagLink]:
    """The topics that this one's related links lead to most, allowing for their size."""
    reached = site.catalogue.related.topics_linked_from(site.tag_pages[topic][-PAPERS_FOR_NEIGHBOURS:])
    sizes = {other.link: len(ids) for other, ids in site.topic_pages.items() if ids and other != topic}
    others = [other for other in reached if other in sizes]
    return sorted(others, key=lambda other: -reached[other] / sizes[other] ** 0.5)[:MAX_NEIGHBOURS]


def _trend(site: Site, topic: KnownTag) -> list[Share]:
    shares: list[Share] = []
    for issue in reversed(site.current_issues):
        if issue.date and (total := site.catalogue.papers.count_in(positions([issue]))):
            own = len(site.catalogue.tags.papers_tagged(topic.key, positions([issue])))
            shares.insert(0, Share(issue, own, round(100 * own / total, 1)))
        if len(shares) == MAX_TREND_ISSUES:
            break
    return shares if len(shares) >= MIN_TREND_ISSUES else []

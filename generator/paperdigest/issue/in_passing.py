"""Tags that a paper has only in passing. Where a tag's papers link to one another, a paper's own links show that."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from paperdigest.analysis.language.phrases import key_of
from paperdigest.catalogue.tags import KnownTag, Tags
from paperdigest.model import Analysis

_MIN_LINKED, _LINKED_TO_A_LONER = 2, 8  # papers of a tag that holds together
_LARGE = 10  # papers of a tag, from which one can expect most of its links to stay within it


class ToTag(NamedTuple):
    analysis: Analysis
    issue: int
    related: Sequence[str] = ()
    sure: Collection[str] = ()  # the keys of tags that its story or the publisher gave it


class Signs(NamedTuple):
    is_dwelt_on: bool
    is_shown: bool


Listings = Mapping[str, Mapping[KnownTag, Signs]]


def find(
    papers: Mapping[str, ToTag], listings: Listings, known: Mapping[str, KnownTag], tags: Tags
) -> list[tuple[str, KnownTag]]:
    """A paper keeps its topic, what is sure, and at least one tag that it shows."""
    links = _links_within(papers, listings, tags)
    sizes = Counter(tags.sizes({tag.key for tag in links}))
    doubtful = defaultdict(list)
    for tag, own in links.items():
        linked = sum(1 for count in own.values() if count)
        if tag.kind in ("topic", "phrase") and linked >= max(_MIN_LINKED, _LINKED_TO_A_LONER * (len(own) - linked)):
            is_large = sizes[tag.key] + len(own) >= _LARGE
            for id, count in own.items():
                if count < _links_needed(papers[id], listings[id][tag], is_large):
                    doubtful[id].append(tag)
    found = []
    for id, own_doubtful in doubtful.items():
        analysis = papers[id].analysis
        kept = [known.get(key) for key in (key_of(analysis.topic), *papers[id].sure)]
        shown = [known[tag.key] for tag in analysis.tags]
        if all(tag in own_doubtful for tag in shown):
            kept += shown[:1]
        found += [(id, tag) for tag in own_doubtful if tag not in kept]
    return found


def _links_within(papers: Mapping[str, ToTag], listings: Listings, tags: Tags) -> dict[KnownTag, dict[str, int]]:
    """For each tag and each of its papers that has related ones: how many of those have the tag too."""
    keys_of = tags.keys_of({other for paper in papers.values() for other in paper.related})
    keys_of |= {id: {tag.key for tag in own} for id, own in listings.items()}
    links: dict[KnownTag, dict[str, int]] = defaultdict(dict)
    for id, paper in papers.items():
        if paper.related:
            around = Counter(key for other in paper.related for key in keys_of.get(other, ()))
            for tag in listings[id]:
                links[tag][id] = around[tag.key]
    return links


def _links_needed(paper: ToTag, signs: Signs, is_large: bool) -> int:
    if signs.is_dwelt_on:
        return 0 if signs.is_shown else 1
    return len(paper.related) // 2 + 1 if is_large else 1

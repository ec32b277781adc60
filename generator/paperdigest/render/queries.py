"""A page for each query that the publisher names."""

from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.model import TagLink
from paperdigest.render.page import PAPERS_A_PAGE, PageSet, list_of_papers, newest_first
from paperdigest.render.site import Site


class Query(NamedTuple):
    tag: TagLink
    text: str
    papers: list[str]


def named_queries(site: Site) -> list[Query]:
    by_path = {addresses.query(name): (name, text) for name, text in site.settings.queries}
    return [
        Query(TagLink(name, "query", path), text, site.catalogue.papers.matching(name))
        for path, (name, text) in by_path.items()
    ]


def page_sets(site: Site) -> Iterator[PageSet]:
    for tag, text, ids in named_queries(site):
        for part in newest_first(tag.path, ids, PAPERS_A_PAGE):
            context = {"tag": tag, "query": text, "total": 0 if part.number else len(ids)}
            yield list_of_papers(site, part, "query.md.j2", context, text)

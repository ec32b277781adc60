"""Papers in; pages out. A page is planned cheaply here, and its text is made only if the last build lacks it."""

from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.render import (
    feeds,
    issues,
    lookup,
    moved,
    papers,
    queries,
    receipts,
    search_index,
    sitemap,
    tags,
    weeks,
)
from paperdigest.render.page import Page
from paperdigest.render.views import Site
from paperdigest.store.ledger import Line


class Plan(NamedTuple):
    site: Site
    pages: list[Page]
    index_parts: list[search_index.Part]
    new_lines: list[Line]  # for the ledger


def plan(site: Site, own_pages: list[search_index.OwnText], site_url: str, now: str) -> Plan:
    """`own_pages` are the publisher's, for the sitemap and the search index."""
    index = search_index.parts(site.current, own_pages)
    by_week, named, grown = weeks.all_weeks(site), queries.named(site), list(feeds.growth(site, now))
    lists = [
        *issues.pages(site),
        *tags.pages(site, [(query.tag, len(query.cards)) for query in named]),
        *receipts.pages(site),
        *weeks.pages(site, by_week),
        *queries.pages(named),
        *moved.other_spellings(site),
    ]
    pages = [*lists, *papers.pages(site), *feeds.pages(site, by_week, named, grown), *lookup.pages(site, index)]
    urls = {addresses.url(page.path) for page in pages if page.path.endswith(".md")} | {page.url for page in own_pages}
    pages += [*moved.pages(site, lists, named), *sitemap.pages(sorted(urls) if site_url else [])]
    return Plan(site, pages, index, [*moved.new_lines(site, lists), *grown])

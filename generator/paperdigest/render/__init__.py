"""Papers in; pages out. A page is planned cheaply here, and its text is made only if the last build lacks it."""

from typing import NamedTuple

from paperdigest.render import addresses, feeds, issues, lookup, moved, papers, queries, receipts, sitemap, tags, weeks
from paperdigest.render.page import Page
from paperdigest.render.views import Site
from paperdigest.store.ledger import Line


class Plan(NamedTuple):
    site: Site
    pages: list[Page]
    new_lines: list[Line]  # for the ledger


def plan(site: Site, own_urls: list[str], site_url: str, now: str) -> Plan:
    """`own_urls` are those of the publisher's pages, for the sitemap."""
    by_week, named, grown = weeks.all_weeks(site), queries.named(site), list(feeds.growth(site, now))
    lists = [
        *issues.pages(site),
        *tags.pages(site, [(query.tag, len(query.cards)) for query in named]),
        *receipts.pages(site),
        *weeks.pages(site, by_week),
        *queries.pages(named),
        *moved.other_spellings(site),
    ]
    pages = [*lists, *papers.pages(site), *feeds.pages(site, by_week, named, grown), *lookup.pages(site)]
    urls = {*own_urls, *(addresses.url(page.path) for page in pages if page.path.endswith(".md"))}
    pages += [*moved.pages(site, lists, named), *sitemap.pages(sorted(urls) if site_url else [])]
    return Plan(site, pages, [*moved.new_lines(site, lists), *grown])

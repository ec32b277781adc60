"""Papers in; pages out. A page is planned cheaply here, and its text is made only if the last build lacks it."""

from typing import NamedTuple

from paperdigest.model import Digest
from paperdigest.render import addresses, feeds, issues, lookup, papers, receipts, sitemap, tags
from paperdigest.render.page import Page
from paperdigest.render.views import Site, site_of


class Plan(NamedTuple):
    site: Site
    pages: list[Page]


def plan(digest: Digest, own_urls: list[str], site_url: str) -> Plan:
    """`own_urls` are those of the publisher's pages, for the sitemap."""
    site = site_of(digest)
    parts = (issues.pages, papers.pages, tags.pages, receipts.pages, feeds.pages, lookup.pages)
    pages = [page for part in parts for page in part(site)]
    urls = {*own_urls, *(addresses.url(page.path) for page in pages if page.path.endswith(".md"))}
    return Plan(site, [*pages, *sitemap.pages(sorted(urls) if site_url else [])])

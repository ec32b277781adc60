"""Papers in; pages out. A page is planned cheaply here, and its text is made only if the last build lacks it."""

from paperdigest.model import Digest
from paperdigest.render import feeds, issues, lookup, papers, receipts, tags
from paperdigest.render.page import Page
from paperdigest.render.views import Site, site_of


def plan(digest: Digest) -> tuple[Site, list[Page]]:
    site = site_of(digest)
    parts = (issues.pages, papers.pages, tags.pages, receipts.pages, feeds.pages, lookup.pages)
    return site, [page for part in parts for page in part(site)]

"""The sitemap. MkDocs' own would hold today's date, and only the pages that this build made."""

from collections.abc import Iterator

from paperdigest.render.page import Page, PageSet, single
from paperdigest.runtime.batches import cut

MAX_URLS = 40_000  # the protocol allows 50,000 in one file


def page_sets(urls: list[str]) -> Iterator[PageSet]:
    return map(single, _pages(urls))


def _pages(urls: list[str]) -> Iterator[Page]:
    parts = {f"sitemap-{number}.xml": part for number, part in enumerate(cut(sorted(urls), MAX_URLS), start=1)}
    if len(parts) > 1:
        yield from (Page(path, "sitemap.xml.j2", {"urls": part, "is_index": False}) for path, part in parts.items())
    yield Page(
        "sitemap.xml", "sitemap.xml.j2", {"urls": sorted(parts if len(parts) > 1 else urls), "is_index": len(parts) > 1}
    )

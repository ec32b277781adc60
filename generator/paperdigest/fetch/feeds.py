"""Any RSS or Atom feed."""

import datetime
import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import urljoin

from paperdigest.fetch.client import Client
from paperdigest.fetch.source import Batches, Items, Source, short_hash
from paperdigest.readers import feed
from paperdigest.settings import Fetch

MAX_PAGES = 5  # a paged feed may lead on through its whole archive


def sources(settings: Fetch, client: Client, today: datetime.date) -> Iterator[Source]:
    for url in settings.feeds:
        host = "-".join(re.findall(r"[a-z]+", url.lower().partition("//")[2].partition("/")[0].rpartition("@")[2]))
        name = "-".join(filter(None, ["feed", host[:40], short_hash(url)]))
        yield Source(f"the feed {url}", name, "feed", partial(_fetch, url, client, today))


def _fetch(url: str, client: Client, today: datetime.date, days: list[datetime.date]) -> Batches:
    items: Items = []
    asked: set[str] = set()
    while url not in asked and len(asked) < MAX_PAGES:
        asked.add(url)
        page, following = client.get(url, _page)
        items += page
        # A feed may lead on only within its own host.
        if following and urljoin(urljoin(url, following), "/") == urljoin(url, "/"):
            url = urljoin(url, following)
    yield today, items


def _page(text: str) -> tuple[Items, str]:
    parsed = feed.parse(text)
    following = next((link.get("href", "") for link in parsed.feed.get("links", []) if link.get("rel") == "next"), "")
    return list(feed.entries(parsed, text)), following

"""arXiv's API. Unlike the daily feed, it can be asked about days that were missed."""

import datetime
from collections.abc import Iterator
from functools import partial

from paperdigest.errors import DigestError
from paperdigest.fetch.client import Client, TryAgain
from paperdigest.fetch.source import Batches, Items, Source, short_hash, within_reach
from paperdigest.model import Notice
from paperdigest.readers import feed
from paperdigest.settings import Fetch

PAGE_SIZE = 500  # the API allows 2,000
MAX_RESULTS = 30_000  # the API's limit for one query
DAYS_A_QUERY = 7  # which keeps a catch-up well under that


def sources(settings: Fetch, client: Client, today: datetime.date) -> Iterator[Source]:
    if categories := settings.arxiv_categories:
        # An archive such as `cs` or `astro-ph` stands for all of its categories.
        query = " OR ".join(f"cat:{each}" + "*" * ("." not in each and "*" not in each) for each in categories)
        yield Source(
            f"arXiv {', '.join(categories)}", "arxiv", "arxiv", partial(_fetch, query, settings, client, today)
        )
    for query in settings.arxiv_queries:
        name = f"arxiv-query-{short_hash(query)}"
        yield Source(f"the arXiv query {query}", name, "arxiv", partial(_fetch, query, settings, client, today))


def _fetch(query: str, settings: Fetch, client: Client, today: datetime.date, days: list[datetime.date]) -> Batches:
    # A paper shows up days after it was submitted, so each fetch goes back over the last one's final days.
    since = (days[-1] if days else today) - datetime.timedelta(settings.overlap_days)
    start = within_reach(since, today, max(settings.catch_up_days, settings.overlap_days))
    items: Items = []
    while start <= today:
        end = min(start + datetime.timedelta(DAYS_A_QUERY - 1), today)
        items += _all_pages(f"({query}) AND submittedDate:[{start:%Y%m%d}0000 TO {end:%Y%m%d}2359]", settings, client)
        start = end + datetime.timedelta(1)
    yield today, items


def _all_pages(query: str, settings: Fetch, client: Client) -> Items:
    items: Items = []
    while True:
        # Oldest first, so that papers which arrive meanwhile do not shift the pages.
        asked: dict[str, str | int] = {"search_query": query, "start": len(items), "max_results": PAGE_SIZE}
        asked |= {"sortBy": "submittedDate", "sortOrder": "ascending"}
        page, total = client.get(settings.arxiv_endpoint, partial(_page, expects_more=bool(items)), asked)
        items += page
        if errors := [item for item in page if isinstance(item, Notice) and item.reason == feed.ARXIV_ERROR]:
            raise DigestError(f"arXiv refused the query ({errors[0].excerpt})", "Check this source in mkdocs.yml.")
        if total > MAX_RESULTS:
            raise DigestError(f"the query matches {total:,} papers, more than arXiv serves", "Narrow it.")
        if len(items) >= total:
            return items


def _page(text: str, expects_more: bool) -> tuple[Items, int]:
    parsed = feed.parse(text)
    items, stated = list(feed.entries(parsed, text)), parsed.feed.get("opensearch_totalresults", "")
    total = int(stated) if stated.isdecimal() else 0
    if not items and (total or expects_more):
        raise TryAgain("arXiv sent an empty page in the middle of its results")
    return items, total

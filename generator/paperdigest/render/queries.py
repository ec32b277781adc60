"""A page for each query that the publisher names."""

from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.catalogue import addresses
from paperdigest.digest import Chip
from paperdigest.render.card import Card
from paperdigest.render.page import Page, newest_first
from paperdigest.render.tags import PAPERS_A_PAGE
from paperdigest.render.views import Site


class Query(NamedTuple):
    tag: Chip
    text: str
    cards: list[Card]


def named(site: Site) -> list[Query]:
    by_path = {addresses.query(name): (name, text) for name, text in site.settings.queries}
    return [
        Query(Chip(name, "query", path), text, [card for card in site.current if name in card.brief.queries])
        for path, (name, text) in by_path.items()
    ]


def pages(queries: list[Query]) -> Iterator[Page]:
    for tag, text, cards in queries:
        for part in newest_first(tag.path, cards, PAPERS_A_PAGE):
            context = {"tag": tag, "query": text, "part": part, "total": 0 if part.number else len(cards)}
            yield Page(part.path, "query.md.j2", context, name=text)

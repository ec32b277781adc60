"""A page for each query that the publisher names."""

from collections.abc import Iterator
from typing import NamedTuple

from paperdigest.render import addresses, matching
from paperdigest.render.card import Card
from paperdigest.render.catalogue import Chip
from paperdigest.render.page import Page, newest_first
from paperdigest.render.tags import PAPERS_A_PAGE
from paperdigest.render.views import Site


class Query(NamedTuple):
    tag: Chip
    text: str
    cards: list[Card]


def of(site: Site) -> list[Query]:
    named = {addresses.query(name): (name, text, matching.matcher(text)) for name, text in site.settings.queries}
    found = [Query(Chip(name, "query", path), text, []) for path, (name, text, _) in named.items()]
    for card in site.current if named else ():
        words = matching.searchable(" ".join([card.title, card.entry.prose.text, *card.record.authors]))
        for query, (_, _, matches) in zip(found, named.values(), strict=True):
            query.cards.extend([card] * matches(words))
    return found


def pages(queries: list[Query]) -> Iterator[Page]:
    for tag, text, cards in queries:
        for part in newest_first(tag.path, cards, PAPERS_A_PAGE):
            context = {"tag": tag, "query": text, "part": part, "total": 0 if part.number else len(cards)}
            yield Page(part.path, "query.md.j2", context, name=text)

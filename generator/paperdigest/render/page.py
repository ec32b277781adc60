"""A planned page, and long lists as several pages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from paperdigest.catalogue import addresses
from paperdigest.render.card import Card

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page:
    """Its text is made again only when its context changes, so a template sees nothing else."""

    path: str
    template: str
    context: Mapping[str, object]
    name: str = ""  # this and `papers` go into the ledger, to find where the page has moved
    papers: str = ""


def sample(cards: Sequence[Card]) -> str:
    return " ".join(card.id for card in cards[:: len(cards) // 5 + 1])


class ListPage(NamedTuple, Generic[Item]):
    path: str
    items: Sequence[Item]
    number: int  # 0 on the list's front page
    previous: str
    next: str


def in_order(path: str, parts: Sequence[Sequence[Item]]) -> list[ListPage[Item]]:
    paths = ["", path, *(addresses.numbered(path, number) for number in range(2, len(parts) + 1)), ""]
    return [
        ListPage(paths[index + 1], items, index + 1 if index else 0, paths[index], paths[index + 2])
        for index, items in enumerate(parts or [[]])
    ]


def cut(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def newest_first(path: str, oldest_first: Sequence[Item], size: int) -> Iterator[ListPage[Item]]:
    """Pages are numbered from the oldest, so that a new day changes the front page alone. That is never nearly bare."""
    sealed = max(len(oldest_first) - size // 3, 0) // size
    paths = ["", *(addresses.numbered(path, number) for number in range(1, sealed + 1)), path, ""]
    for index in range(sealed + 1):
        is_front = index == sealed
        items = oldest_first[index * size : None if is_front else (index + 1) * size]
        yield ListPage(paths[index + 1], items[::-1], 0 if is_front else index + 1, paths[index + 2], paths[index])

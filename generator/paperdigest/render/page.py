"""A planned page, and long lists as several pages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from paperdigest.cache import stamp
from paperdigest.render import addresses

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page:
    path: str
    template: str
    context: Mapping[str, object]

    @cached_property
    def key(self) -> str:
        """The same for as long as everything that the template can see is."""
        return stamp(self.template, self.context)


class Part(NamedTuple, Generic[Item]):
    path: str
    items: Sequence[Item]
    number: int  # 0 on the list's front page
    previous: str
    next: str


def in_order(path: str, parts: Sequence[Sequence[Item]]) -> list[Part[Item]]:
    paths = ["", path, *(addresses.under(path, f"page/{number}.md") for number in range(2, len(parts) + 1)), ""]
    return [
        Part(paths[index + 1], items, index and index + 1, paths[index], paths[index + 2])
        for index, items in enumerate(parts or [[]])
    ]


def cut(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def newest_first(path: str, oldest_first: Sequence[Item], size: int) -> Iterator[Part[Item]]:
    """Pages are numbered from the oldest, so that a new day changes the front page alone."""
    sealed = max(len(oldest_first) // size - 1, 0)
    paths = ["", *(addresses.under(path, f"page/{number}.md") for number in range(1, sealed + 1)), path, ""]
    for index in range(sealed + 1):
        is_front = index == sealed
        items = oldest_first[index * size : None if is_front else (index + 1) * size]
        yield Part(paths[index + 1], items[::-1], 0 if is_front else index + 1, paths[index + 2], paths[index])

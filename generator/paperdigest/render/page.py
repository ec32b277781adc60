"""Pages, the sets in which they are made, and long lists as several pages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from paperdigest.catalogue import addresses
from paperdigest.render.site import Site

PAPERS_A_PAGE = 50
Item = TypeVar("Item")
Other = TypeVar("Other")


class Page(NamedTuple):
    path: str
    template: str
    context: Mapping[str, object]
    name: str = ""  # this and `papers` go into the ledger, to find where the page has moved
    papers: str = ""


class DataFile(NamedTuple):
    path: str
    data: bytes


class PageSet(NamedTuple):
    """Its pages are planned and written again only when `depends_on` changes, which no two sets may share."""

    depends_on: object
    plan: Callable[[], Iterable[Page | DataFile]]


class ListPage(NamedTuple, Generic[Item]):
    path: str
    items: Sequence[Item]
    number: int  # 0 on the list's front page
    previous: str
    next: str

    def showing(self, items: Sequence[Other]) -> "ListPage[Other]":
        return ListPage(self.path, items, self.number, self.previous, self.next)


def single(page: Page) -> PageSet:
    """For a page whose context is plain data, and cheap."""
    return PageSet(page, lambda: [page])


def list_of_papers(
    site: Site, part: ListPage[str], template: str, context: Mapping[str, object], name: str = ""
) -> PageSet:
    """`part` holds ids, and the template gets their papers. `context` is plain data."""

    def plan() -> Iterator[Page]:
        yield Page(part.path, template, {**context, "part": part.showing(site.papers(part.items))}, name)

    return PageSet((part.path, part.previous, part.next, context, site.version_of(part.items)), plan)


def sample(ids: Sequence[str]) -> str:
    return " ".join(ids[:: len(ids) // 5 + 1])


def in_order(path: str, parts: Sequence[Sequence[Item]]) -> list[ListPage[Item]]:
    paths = ["", path, *(addresses.numbered(path, number) for number in range(2, len(parts) + 1)), ""]
    return [
        ListPage(paths[index + 1], items, index + 1 if index else 0, paths[index], paths[index + 2])
        for index, items in enumerate(parts or [[]])
    ]


def newest_first(path: str, oldest_first: Sequence[Item], size: int) -> Iterator[ListPage[Item]]:
    """Pages are numbered from the oldest, so that a new day changes the front page alone. That is never nearly bare."""
    sealed = max(len(oldest_first) - size // 3, 0) // size
    paths = ["", *(addresses.numbered(path, number) for number in range(1, sealed + 1)), path, ""]
    for index in range(sealed + 1):
        is_front = index == sealed
        items = oldest_first[index * size : None if is_front else (index + 1) * size]
        yield ListPage(paths[index + 1], items[::-1], 0 if is_front else index + 1, paths[index + 2], paths[index])

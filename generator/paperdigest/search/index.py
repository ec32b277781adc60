"""The search index: for each token, the papers that have it, and where. `index.js` reads these files.

A part of the index is a folder. Its papers are numbered from 0, and its tokens stand in order in many small files, so
that a search loads little more than its own words:

- `starts.txt` has a line for each file, with the letters at which it starts.
- `<n>.txt` has a line for each token, such as `dragon 3ca`: for each paper how many others come between it and the
  one before, if any, and a letter for the token's weight in it.
- `<n>-places-<k>.txt` have, for each of those letters in turn, the token's places in that paper, such as `4,31 7`.
  Only phrases need them.
- `ids-<n>.txt` has the papers' ids in order, or the address of a page of the publisher's.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

import markdown
from bs4 import BeautifulSoup

from paperdigest.analysis import models
from paperdigest.analysis.language.text import FUNCTION_WORDS
from paperdigest.catalogue.documents import Document
from paperdigest.catalogue.published import PublishedPaper
from paperdigest.runtime.batches import cut
from paperdigest.search import tokens

# A search loads a file for each word from each part, so parts are few. The newer are smaller, so that a day is quick.
PART_SIZES = (10_000, 2500, 500)
BYTES_A_FILE, PLACES_A_FILE, IDS_A_FILE, COMMON_WORDS = 4000, 1500, 100, 3000
_WEIGHTS = b"abcdefghij"  # from nearly none to the most; finer steps would only cost bytes
# BM25, with its usual constants. The usual length is fixed, so that a paper's weights depend on it alone.
_SATURATION, _LENGTH_SHARE, _USUAL_LENGTH = 1.2, 0.75, 220
_DEFINED_ACRONYM = re.compile(r"\(([A-Z]\w{0,4}[A-Z])s?\)")
_ASKING_WORDS = "i me my you paper papers up out make get give take thing things something anything".split()
Item = TypeVar("Item")


class OwnText(NamedTuple):
    """A page of the publisher's."""

    url: str
    title: str
    text: str

    @property
    def id(self) -> str:
        return f"/{self.url}"


@dataclass(slots=True)
class _Line:
    next_paper: int = 0
    weights: bytearray = field(default_factory=bytearray)
    places: bytearray = field(default_factory=bytearray)


def own_text(url: str, title: str, source: str) -> OwnText:
    return OwnText(url, title, BeautifulSoup(markdown.markdown(source), "html.parser").get_text())


def of_paper(paper: PublishedPaper) -> Document:
    labels = [("genre", paper.genre), ("n", paper.analysis.name)]
    labels += [("d", acronym) for acronym in _DEFINED_ACRONYM.findall(paper.prose.text)]
    labels += [("topic", tag.name) for tag in (paper.topic, *paper.listed_in) if tag.kind == "topic"]
    if paper.has_code:
        labels.append(("code", "yes"))
    own = " ".join(tokens.exact(kind, value) for kind, value in labels if value)
    return Document(paper.id, paper.title, tokens.of_paper(paper), own)


def of_own_page(page: OwnText) -> Document:
    return Document(page.id, page.title, tokens.searchable([page.title, page.text]), "")


def cut_into_parts(papers: list[Item]) -> list[list[Item]]:
    """The last may be empty."""
    largest, *smaller = PART_SIZES
    starts = list(range(0, len(papers) + 1, largest))
    for size in smaller:
        starts.append(len(papers) - (len(papers) - starts[-1]) % size)
    sealed = [papers[start:end] for start, end in pairwise(starts) if start < end]
    return [*sealed, papers[starts[-1] :]]


def files(documents: Iterable[Document]) -> Iterator[tuple[str, bytes]]:
    """Those of one part, by name."""
    ids: list[str] = []
    lines: dict[str, _Line] = defaultdict(_Line)
    for document in documents:
        _enter(document, len(ids), lines)
        ids.append(document.id)
    groups = _in_files(lines)
    for number, group in enumerate(groups):
        yield f"{number}.txt", b"\n".join(token.encode() + b" " + lines[token].weights for token in group)
        places = b"".join(lines[token].places for token in group).split()
        for piece, own in enumerate(cut(places, PLACES_A_FILE)):
            yield f"{number}-places-{piece}.txt", b" ".join(own)
    starts = [_shortest_start(group[0], before[-1]) for before, group in pairwise(groups)]
    yield "starts.txt", "\n".join(["", *starts]).encode()
    for number, some in enumerate(cut(ids, IDS_A_FILE)):
        yield f"ids-{number}.txt", "\n".join(some).encode()


def function_words() -> list[str]:
    """They count towards "every word", but say nothing of what is close."""
    return sorted(word for word in (*FUNCTION_WORDS, *_ASKING_WORDS) if word.isalpha())


def common_words() -> list[str]:
    """The commonest first. By these a pasted abstract is cut down to its telling words before any is looked up."""
    return [word for word in models.table("grammar")["vocabulary"] if word.isalpha()][:COMMON_WORDS]


def _enter(document: Document, number: int, lines: dict[str, _Line]) -> None:
    in_order, in_title = document.line.split(), set(tokens.tokens(document.title))
    places: dict[str, list[bytes]] = defaultdict(list)
    for place, token in enumerate([*in_order, *document.labels.split()]):
        places[token].append(b"%d" % place)
    length = round(len(in_order), -1)
    for token, own in places.items():
        line = lines[token]
        if number > line.next_paper:
            line.weights += b"%d" % (number - line.next_paper)
        uses = len(own) + 1 if token in in_title else len(own)
        line.weights.append(_weight(uses, length))
        line.places += b",".join(own) + b" "
        line.next_paper = number + 1


def _in_files(lines: dict[str, _Line]) -> list[list[str]]:
    """Tokens in the order of JavaScript's strings. A common word gets a file to itself."""
    groups: list[list[str]] = [[]]
    size = 0
    for token in sorted(lines, key=lambda token: token.encode("utf-16-be")):
        own_size = len(token) + len(lines[token].weights)
        if size and size + own_size > BYTES_A_FILE:
            groups.append([])
            size = 0
        groups[-1].append(token)
        size += own_size
    return groups


def _shortest_start(token: str, before: str) -> str:
    return next(token[:end] for end in range(1, len(token) + 1) if not before.startswith(token[:end]))


@cache
def _weight(uses: int, length: int) -> int:
    damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * length / _USUAL_LENGTH)
    return _WEIGHTS[int(len(_WEIGHTS) * uses / (uses + damping))]

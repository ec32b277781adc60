"""The files that "Find similar" loads: for each telling word, the papers that it says most about.

`closest.js` needs only the files of its own words, so a search stays small however many papers there are.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import itemgetter
from string import ascii_lowercase

from paperdigest.analysis import models
from paperdigest.render import matching
from paperdigest.render.card import Card
from paperdigest.render.page import Page

WORDS_A_PAPER, PAPERS_A_WORD, PAPERS_A_FILE, COMMON_WORDS = 16, 150, 150, 3000


def file_count(papers: int) -> int:
    return 1 << (papers // PAPERS_A_FILE).bit_length()


def pages(cards: Sequence[Card]) -> Iterator[Page]:
    """A line is a word, and then each paper's id after a letter for the word's rank in that paper."""
    found: dict[str, list[str]] = defaultdict(list)
    for card in reversed(cards):
        for rank, word in zip(ascii_lowercase[:WORDS_A_PAPER], card.entry.analysis.words, strict=False):
            found[_stem(word)].append(rank + card.id)
    files: list[list[str]] = [[] for _ in range(file_count(len(cards)))]
    for stem, papers in sorted(found.items()):
        best = sorted(papers, key=itemgetter(0))[:PAPERS_A_WORD]
        files[_hash(stem) % len(files)].append(" ".join([stem, *best]))
    files.append([word for word in models.table("grammar")["vocabulary"] if word.isalpha()][:COMMON_WORDS])
    for name, lines in zip([*range(len(files) - 1), "common"], files, strict=True):
        yield Page(f"data/words/{name}.txt", "lines.txt.j2", {"text": "\n".join(lines)})


def _hash(stem: str) -> int:
    return reduce(lambda total, letter: (total * 31 + ord(letter)) % 65521, stem, 0)


@cache
def _stem(word: str) -> str:
    return re.sub(r"(?<=.{3})(?:ies|y|es|e|ing|ed|(?<!s)s)$", "", matching.searchable(word).replace(" ", ""))

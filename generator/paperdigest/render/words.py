"""The files that "Find similar" loads: for each telling word, the papers that it says most about.

`closest.js` needs only the files of its own words, so a search stays small however many papers there are.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import itemgetter
from string import ascii_lowercase

from paperdigest.analysis import models
from paperdigest.model import Analysis
from paperdigest.render import matching
from paperdigest.render.card import Card
from paperdigest.render.page import Page
from paperdigest.store.stamps import stamp

WORDS_A_PAPER, PAPERS_A_WORD, PAPERS_A_FILE, COMMON_WORDS = 16, 150, 150, 3000


PAPERS_A_STEP = 2500  # the files of all but the latest papers are made again only when so many have come


def of_paper(analysis: Analysis) -> str:
    return " ".join(filter(None, map(_stem, analysis.words[:WORDS_A_PAPER])))


def segments(cards: Sequence[Card]) -> list[Sequence[Card]]:
    sealed = len(cards) - len(cards) % PAPERS_A_STEP
    return [each for each in (cards[:sealed], cards[sealed:]) if each]


def file_count(papers: int) -> int:
    return 1 << (papers // PAPERS_A_FILE).bit_length()


class _Segment:
    """Its files are worked out when the first of them is rendered."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self.cache_key = stamp([(card.id, card.brief.words) for card in cards])

    @cached_property
    def files(self) -> list[str]:
        """A line is a word, and then each paper's id after a letter for the word's rank in that paper."""
        found: dict[str, list[str]] = defaultdict(list)
        for card in reversed(self.cards):
            for rank, stem in zip(ascii_lowercase, card.brief.words.split(), strict=False):
                found[stem].append(rank + card.id)
        files: list[list[str]] = [[] for _ in range(file_count(len(self.cards)))]
        for stem, papers in sorted(found.items()):
            best = sorted(papers, key=itemgetter(0))[:PAPERS_A_WORD]
            files[_hash(stem) % len(files)].append(" ".join([stem, *best]))
        return ["\n".join(lines) for lines in files]


def pages(cards: Sequence[Card]) -> Iterator[Page]:
    for place, segment in enumerate(map(_Segment, segments(cards))):
        for number in range(file_count(len(segment.cards))):
            yield Page(f"data/words/{place}_{number}.txt", "words.txt.j2", {"segment": segment, "number": number})
    common = [word for word in models.table("grammar")["vocabulary"] if word.isalpha()][:COMMON_WORDS]
    yield Page("data/words/common.txt", "lines.txt.j2", {"text": "\n".join(common)})


def _hash(stem: str) -> int:
    return reduce(lambda total, letter: (total * 31 + ord(letter)) % 65521, stem, 0)


def _stem(word: str) -> str:
    return "".join(matching.tokens(word))

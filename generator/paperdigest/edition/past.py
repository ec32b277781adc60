"""The catalogue: what the issues so far have settled, and the questions that a new one asks of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from paperdigest.analysis.similarity import related
from paperdigest.analysis.similarity.related import Chunk
from paperdigest.analysis.tagging.subjects import OwnTopics, Vote
from paperdigest.analysis.tagging.topics import Topics
from paperdigest.digest import Brief, Listing, Story
from paperdigest.edition.tagbook import TagBook, TagChanges


class Absence(NamedTuple):
    reason: str
    arxiv_id: str


class Edition(NamedTuple):
    """All that one batch adds. It is light, since every build replays every edition."""

    listings: list[Listing]
    briefs: dict[str, Brief]  # also of the papers seen again
    left_out: dict[str, Absence]
    stories: dict[str, list[Story]]  # by issue
    picks: dict[str, list[str]]
    tags: TagChanges
    votes: list[Vote]
    cache_keys: list[str]  # of costly results that it was made from


class Trace(NamedTuple):
    """The heavy part of an edition, which only the batches soon after it load."""

    vectors: Chunk
    mentions: str  # a line for each paper: the keys of its phrases that could one day be tags, and last its id


class Past:
    def __init__(self, topics: Topics) -> None:
        self.listings: dict[str, Listing] = {}
        self.briefs: dict[str, Brief] = {}
        self.left_out: dict[str, Absence] = {}
        self.stories: dict[str, list[Story]] = {}
        self.picks: dict[str, list[str]] = {}
        self.book = TagBook()
        self.own_topics = OwnTopics(topics.groups)
        self.leading_links = Counter[str]()  # how often each paper is among another's first related papers
        self.traces: list[Trace] = []  # of the latest batches

    def replay(self, edition: Edition) -> None:
        self.own_topics.count(edition.votes)
        self.book.apply(edition.tags)
        self.add_papers(edition)

    def add_papers(self, edition: Edition) -> None:
        self.listings |= {listing.id: listing for listing in edition.listings}
        self.briefs |= edition.briefs
        self.left_out |= edition.left_out
        self.stories |= edition.stories
        self.picks |= edition.picks
        self.leading_links.update(id for listing in edition.listings for id in listing.related[: related.LEADING])

    def remember(self, trace: Trace) -> None:
        self.traces.append(trace)
        del self.traces[: out_of_reach([len(each.vectors.terms) for each in self.traces])]

    def recent(self) -> tuple[list[str], Chunk]:
        """The ids and vectors of the papers that a new one is compared with."""
        vectors = related.joined([trace.vectors for trace in self.traces]).part(-related.REACH, None)
        return list(self.listings)[len(self.listings) - len(vectors.terms) :], vectors

    def mentioning(self, keys: set[str]) -> dict[str, list[str]]:
        """The ids of the recent papers that dwelt on each, oldest first."""
        found = defaultdict(list)
        for trace in self.traces if keys else ():
            for line in trace.mentions.splitlines():
                *mentioned, id = line.split()
                for key in keys.intersection(mentioned):
                    found[key].append(id)
        return found


def out_of_reach(sizes: Sequence[int]) -> int:
    """How many of the oldest batches, of these sizes, the next one does not look at."""
    papers = 0
    for number in reversed(range(len(sizes))):
        papers += sizes[number]
        if papers >= related.REACH:
            return number
    return 0

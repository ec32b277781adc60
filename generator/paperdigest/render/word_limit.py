"""An issue opens with at most 600 words. Headlines and findings are cut no more than that needs."""

from collections.abc import Sequence
from typing import NamedTuple

from paperdigest.catalogue.published import PublishedPaper
from paperdigest.render.paper_attributes import stands_for
from paperdigest.render.subjects import LeadView

MAX_WORDS = 600
_OF_HEADINGS, _BESIDE_A_LEAD = 4, 6  # such as its count


class Lengths(NamedTuple):
    """In words, after which each is cut."""

    finding: int
    example: int
    pick: int
    story: int = 24
    label: int = 9


_LONGEST_FIRST = [
    Lengths(finding=45, example=24, pick=24),
    Lengths(finding=45, example=16, pick=16),
    *(Lengths(finding, example=13, pick=14) for finding in range(45, 8, -2)),
    Lengths(finding=8, example=9, pick=11, story=18, label=6),
]


def lengths(leads: Sequence[LeadView], picks: Sequence[PublishedPaper]) -> Lengths:
    return next((each for each in _LONGEST_FIRST if _words(leads, picks, each) <= MAX_WORDS), _LONGEST_FIRST[-1])


def _words(leads: Sequence[LeadView], picks: Sequence[PublishedPaper], most: Lengths) -> int:
    total = _OF_HEADINGS
    for lead in leads:
        total += _BESIDE_A_LEAD + len(" ".join([lead.name, lead.comparison, *lead.stories]).split())
        if lead.written.story:
            total += _cut(lead.written.story, most.story)
        else:
            total += sum(_cut(paper.title, most.example) for paper in lead.cards[:2])
    for paper in picks:
        total += _cut(paper.title, most.pick) + _cut(stands_for(paper), most.label) + _cut(paper.finding, most.finding)
    return total


def _cut(text: str, most: int) -> int:
    return min(len(text.split()), most)
